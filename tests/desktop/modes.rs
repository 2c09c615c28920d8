//! Modes, the manual, the context meter and read-ahead, in the real windows.

use skerry_testkit::Script;

use crate::harness::Rig;

#[tokio::test]
async fn help_mode_shows_the_manual_and_offers_auto_for_the_rest() {
    let rig = Rig::granting(&["system"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.click("button[aria-haspopup]", "Mode: Auto").await;
    chat.wait_for_text("[role=menu]", "Research").await;
    chat.screenshot("mode-menu").await;
    chat.click("[role=menuitemradio]", "Help").await;
    chat.wait_for_text("h1", "Skerry").await;
    chat.screenshot("help-mode").await;
    chat.click(".suggestions button", "How do modes work?").await;
    chat.wait_for_text("[data-card=list]", "Changing the mode").await;
    chat.screenshot("manual-search").await;
    chat.click("[data-card=list] button", "Changing the mode").await;
    chat.click("[data-card=manual] a", "grants").await;
    chat.wait_for_text("[data-card=manual] h3", "Security").await;
    chat.screenshot("manual-page").await;

    rig.desk.screen.xdotool(&["windowsize", &chat.id().await, "800", "600"]);
    chat.say("dark mode").await;
    chat.wait_for_text("[data-role=reply]", "now dark").await;
    chat.say("disk space").await;
    chat.wait_for_text("[data-card=other_mode]", "Help mode").await;
    chat.screenshot("other-mode").await;
    assert_eq!(rig.node.count("system.disk-status"), 0);
    chat.click("[data-card=other_mode] button", "Auto").await;
    chat.wait_for_text("[data-card=figures]", "62").await;
    chat.wait_for_text("button[aria-haspopup]", "Mode: Auto").await;
}

#[tokio::test]
async fn a_draft_is_read_ahead_and_a_full_context_shows_where_it_was_cut() {
    let mut rig = Rig::granting(&[]).await;
    let model = rig.start_model();
    model.will_say(&"Qz qz qz qz. ".repeat(450));
    model.will_always(Script::new().say("Noted."));
    rig.desk.skerry(&["model", "limits", "--context", "4096"]);
    let app = rig.launch().await;
    let chat = app.chat().await;

    let question = "compare pruned and archival nodes, and tell me which is wiser";
    chat.fill("textarea[aria-label=Message]", question).await;
    let read = model.wait_for_read_ahead(question).await;
    chat.press("Return").await;
    chat.wait_for_text("button", "% of context").await;
    assert_eq!(model.chats()[0]["messages"], read["messages"]);

    chat.say("and in short?").await;
    chat.wait_for_text(".trim-line", "no longer sees").await;
    chat.wait_for_text("button", "trimmed").await;
    chat.screenshot("trimmed-chat").await;

    chat.click("button", "% of context").await;
    let settings = app.settings().await;
    // The catalog arrives above the limits, and moves them.
    settings.wait_for_text("[aria-label=Catalog]", "GB").await;
    settings.click("[aria-label='Context size'] button", "16K").await;
    settings.wait_for_text("[aria-label='Context size'] [aria-pressed=true]", "16K").await;
    settings.screenshot("limits").await;
    assert!(rig.desk.skerry(&["model", "limits"]).contains("16384"));
}
