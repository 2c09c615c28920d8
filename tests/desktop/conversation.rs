//! Asking, and what the chat window makes of the answers.

use std::fs;

use serde_json::{Value, json};
use skerry_testkit::{Script, SimApp, Write};

use crate::{
    confirming::DONE,
    harness::{Rig, until},
};

#[tokio::test]
async fn a_closed_category_is_opened_in_the_confirmation_window_and_the_answer_follows() {
    let rig = Rig::granting(&[]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("disk space").await;
    chat.wait_for_text("[data-card=closed]", "System").await;
    chat.screenshot("closed-category").await;
    chat.click("[data-card=closed] button", "Open").await;
    let confirm = app.confirmation("System").await;
    assert_eq!(rig.node.count("system.disk-status"), 0);
    confirm.approve().await;

    chat.wait_for_text("[data-card=figures]", "62").await;
    chat.screenshot("disk-space").await;
    assert_eq!(rig.node.count("system.disk-status"), 1);
}

#[tokio::test]
async fn a_name_that_fits_two_apps_is_settled_with_a_click() {
    let rig = Rig::granting(&["apps"]).await;
    rig.node.add_app(SimApp::new("lantern-east", "Lantern East"));
    rig.node.add_app(SimApp::new("lantern-west", "Lantern West"));
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("restart lantern").await;
    chat.wait_for_text("[data-role=question]", "Lantern East").await;
    chat.screenshot("which-app").await;
    assert_eq!(app.window_count().await, 1);
    chat.click("[data-role=question] button", "Lantern West").await;
    app.confirmation("Restart Lantern West?").await.approve().await;

    chat.wait_for(DONE).await;
    assert_eq!(rig.node.writes(), [Write::package("restart", "lantern-west")]);
}

#[tokio::test]
async fn the_apps_grid_follows_the_node_and_its_buttons_go_through_the_gate() {
    let rig = Rig::granting(&["apps"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.click("header button", "Apps").await;
    chat.wait_for("[data-app=lnd][data-state=running]").await;
    rig.node.wait_for_followers(1).await;

    rig.node.edit_app("lnd", |lnd| lnd.crash(137));
    chat.wait_for("[data-app=lnd][data-state=exited]").await;
    chat.screenshot("apps-grid").await;

    chat.click("[data-app=lnd] button", "Start").await;
    let confirm = app.confirmation("Start LND?").await;
    assert_eq!(rig.node.writes(), []);
    confirm.approve().await;
    chat.wait_for("[data-app=lnd][data-state=running]").await;
    assert_eq!(rig.node.writes(), [Write::package("start", "lnd")]);
}

#[tokio::test]
async fn a_reply_streams_as_markdown_that_loads_and_runs_nothing_and_can_be_stopped() {
    let mut rig = Rig::granting(&["files"]).await;
    let model = rig.start_model();
    rig.node.put_file("Documents/links.txt", "The guide is at http://localhost/guide?page=2.");
    model.will_call("file_read", serde_json::json!({ "path": "Documents/links.txt" }));
    let text = "A **bold** claim and a [guide](http://localhost/guide?page=2).\n\n\
        ![chart](/assets/chart.png) <img src=x onerror='window.ran=true'> <script>window.ran=true</script>\n\n\
        [trap](javascript:window.ran=true) So far it is done.";
    model.will(Script::new().say(text).hold().say("Never shown."));
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("write me a poem about the sea").await;
    chat.wait_for_text(".markdown", "So far it is done.").await;
    chat.screenshot("streaming").await;
    assert_eq!(chat.wait_for(".markdown strong").await, "bold");
    assert_eq!(chat.count(".markdown :is(img, script, [src], [href], [onerror])").await, 0);
    assert_eq!(chat.run("return window.ran", Value::Null).await, Value::Null);

    chat.click("button", "Stop").await;
    model.wait_for_hang_ups(1).await;
    let kept = chat.wait_for_text("[data-role=reply]", "Unfinished").await;
    assert!(kept.contains("So far it is done.") && !kept.contains("Never shown"), "{kept}");

    chat.click(".markdown a", "guide").await;
    let confirm = app.confirmation("http://localhost/guide?page=2").await;
    assert_eq!(rig.desk.browsed(), [""; 0]);
    confirm.approve().await;
    assert_eq!(rig.wait_for_browser().await, ["http://localhost/guide?page=2"]);
}

#[tokio::test]
async fn a_log_opens_at_its_newest_line_however_its_lines_wrap() {
    let rig = Rig::granting(&["apps"]).await;
    rig.node.edit_app("lnd", |lnd| lnd.stderr.extend(vec!["It wraps. ".repeat(30); 20]));
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("show the lnd logs").await;

    let is_at_end = "const log = find(args, 'It wraps');
        for (const _ of [1, 2, 3, 4]) await new Promise(requestAnimationFrame);
        return log.scrollHeight - log.scrollTop - log.clientHeight < 2";
    chat.wait_until(is_at_end, json!("[aria-label='Log lines']")).await;
}

#[tokio::test]
async fn a_chat_is_exported_where_the_owner_says() {
    let rig = Rig::granting(&["system"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.say("disk space").await;
    chat.wait_for("[data-card=figures]").await;

    chat.click("button", "Options for").await;
    chat.click("[role=menuitem]", "Markdown").await;
    rig.wait_for_focus("Export chat").await;
    let chats =
        chat.invoke("everyday", json!({ "request": { "type": "chats", "offset": 0, "limit": 1 } })).await;
    let second = chat.invoke("save_chat", json!({ "chat": chats.unwrap()[0]["id"], "format": "json" })).await;
    assert_eq!(second.unwrap_err()["code"], "busy");

    let file = rig.desk.keyring.home().join("kept.md");
    rig.desk.screen.press("ctrl+a");
    rig.desk.screen.xdotool(&["type", file.to_str().unwrap()]);
    let saved = until("the file", async || {
        // The dialog ignores the key while it is still looking the name up.
        if rig.desk.screen.focused_title().as_deref() == Some("Export chat") {
            rig.desk.screen.press("Return");
        }
        fs::read_to_string(&file).ok().filter(|text| !text.is_empty())
    });
    let saved = saved.await;
    assert!(saved.contains("disk space") && saved.contains("62"), "{saved}");
}

#[tokio::test]
async fn a_chosen_theme_reaches_the_native_window_now_and_at_the_next_start() {
    let is_dark = "return matchMedia('(prefers-color-scheme: dark)').matches";
    let rig = Rig::granting(&[]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    assert_eq!(chat.run(is_dark, Value::Null).await, false);

    chat.say("switch to dark mode").await;
    chat.wait_until(is_dark, Value::Null).await;
    app.end_with("TERM").await;

    let app = rig.launch().await;
    let chat = app.chat().await;
    assert_eq!(chat.run(is_dark, Value::Null).await, true);
    chat.screenshot("dark").await;
}
