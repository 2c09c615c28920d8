//! Every view of the chat and quick-ask windows, under axe-core. `make soak` also pictures them.

use std::fs;

use serde_json::{Value, json};
use skerry_store::{Home, Preference, Store};
use skerry_testkit::{
    BOATHOUSE, Failure, NORTH_PIER, Script, ScriptedModel, SimApp, SimItem, SimModel, landscape,
    real_documents,
};

use crate::{
    confirming::DONE,
    harness::{Rig, Tour, Window},
    purchases::everyday,
    quick_ask::{ask_for_it, opened},
};

const MARKDOWN: &str = "## The radiator\n\nTop the boiler up to **1.5 bar**, then:\n\n\
    1. Bleed the highest radiator.\n2. Read the `pressure` again.\n\n\
    | Floor | Pressure |\n|---|---|\n| Upstairs | 1.2 bar |\n\n```sh\nskerry ask \"disk space\"\n```";

async fn all_open() -> Rig {
    let rig = Rig::granting(&["--all"]).await;
    rig.node.edit_app("searxng", SimApp::start);
    rig.node.edit_app("jellyfin", |jellyfin| {
        jellyfin.stderr.push("Error: listen tcp 0.0.0.0:8096: bind: address already in use".to_owned());
        jellyfin.crash(1);
    });
    rig
}

/// Opens a tab or section of the panel, and waits for `shown` in it and for its pictures.
async fn visit(chat: &Window<'_>, place: &str, shown: &str) {
    chat.click(place, "").await;
    chat.wait_for_text("#panel-view", shown).await;
    chat.wait_until("return !document.querySelector('[data-art=awaited]')", Value::Null).await;
}

#[tokio::test]
async fn empty_closed_and_offline_views() {
    let rig = Rig::granting(&[]).await;
    let app = rig.launch().await;
    let (chat, mut tour) = (app.chat().await, Tour::default());
    chat.wait_for(".suggestions button").await;
    tour.stop(&chat, "welcome").await;

    chat.press("ctrl+slash").await;
    chat.wait_for("dialog kbd").await;
    tour.stop(&chat, "shortcuts").await;
    chat.press("Escape").await;
    chat.click(".switcher", "").await;
    chat.wait_for("[role=menu]").await;
    tour.stop_without_resizing(&chat, "node-menu").await;
    chat.press("Escape").await;

    chat.say("disk space").await;
    chat.wait_for("[data-card=closed]").await;
    chat.say("write me a poem").await;
    chat.press("ctrl+1").await;
    chat.wait_for_text("#panel-view", "Apps is closed").await;
    tour.stop(&chat, "closed").await;
    visit(&chat, "#tab-films", "Media is closed").await;
    chat.press("ctrl+t").await;
    chat.wait_for_text("[role=note]", "temporary").await;
    tour.stop(&chat, "closed-media-and-temporary").await;

    app.end_with("TERM").await;
    rig.desk.skerry(&["grant", "apps", "system", "notes", "search"]);
    rig.desk.skerry(&["grant", "media", "--node", "This computer"]);
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.press("ctrl+1").await;
    chat.wait_for("[data-app=lnd]").await;
    for (tab, shown) in [
        ("notes", "No notes yet"),
        ("activity", "Nothing has been changed"),
        ("music", "No albums yet"),
        ("podcasts", "No podcasts yet"),
        ("news", "What is happening?"),
    ] {
        visit(&chat, &format!("#tab-{tab}"), shown).await;
        tour.stop(&chat, &format!("empty-{tab}")).await;
    }

    chat.say("disk space").await;
    chat.wait_for("[data-card=figures]").await;
    rig.node.go_down();
    chat.wait_for_text("[role=alert]", "is offline").await;
    chat.say("disk space").await;
    chat.wait_for("[data-card] .last-known").await;
    visit(&chat, "#tab-apps", "Last known").await;
    tour.stop(&chat, "offline").await;

    rig.desk.skerry(&["revoke", "system"]);
    chat.wait_for(".withheld").await;
    chat.press("ctrl+m").await;
    chat.say("show my apps").await;
    chat.wait_for("[data-card=other_mode]").await;
    visit(&chat, "#tab-nodes", "Offline").await;
    tour.stop(&chat, "withheld-and-other-mode").await;
}

#[tokio::test]
async fn every_card_and_quick_ask() {
    let mut rig = all_open().await;
    real_documents().iter().for_each(|(name, bytes)| rig.node.put_file(&format!("Documents/{name}"), bytes));
    rig.node.put_file("Documents/fan.txt", "The fan is 80 mm wide.\nReplace it in spring.");
    let model = rig.start_model();
    let app = rig.launch().await;
    let (chat, mut tour) = (app.chat().await, Tour::default());

    for (request, card) in [
        ("system status", "figures"),
        ("cpu history", "chart"),
        ("show my apps", "apps"),
        ("what is using the most memory?", "table"),
        ("show the lnd logs", "log"),
        ("why is jellyfin not working?", "diagnosis"),
        ("read Documents/fan.txt", "document"),
        ("show my recent payments", "list"),
        ("read the manual page modes", "manual"),
        ("open lnd", "link"),
    ] {
        chat.press("ctrl+n").await;
        chat.say(request).await;
        chat.wait_for(&format!("[data-card={card}] h3")).await;
        tour.stop(&chat, &format!("card-{card}")).await;
    }

    model.will_call("files_search", json!({ "query": "radiator" }));
    model.will_say(MARKDOWN);
    chat.press("ctrl+n").await;
    chat.say("the upstairs radiator stays cold, what should I do according to my papers?").await;
    chat.wait_for("[data-role=reply] table").await;
    tour.stop(&chat, "model-reply").await;
    chat.click("[data-card=passages] button", "boiler.pdf").await;
    chat.wait_for("dialog mark").await;
    tour.stop(&chat, "passage").await;
    chat.press("Escape").await;

    let options = "Free some space|Check for updates";
    model.will(Script::http_error(500, "The model ran out of memory"));
    model.will_call("ask_user", json!({ "question": "What first?", "kind": "several", "options": options }));
    chat.press("ctrl+n").await;
    chat.say("help me look after things").await;
    chat.wait_for("[data-role=error]").await;
    chat.say("help me look after things, please").await;
    chat.click("[data-kind=several] button", "Free some space").await;
    chat.fill("textarea[aria-label=Message]", "restart ").await;
    chat.wait_for("[role=option]").await;
    tour.stop(&chat, "error-question-completion").await;
    chat.fill("[aria-label=Sidebar] [role=searchbox]", "radiator").await;
    chat.wait_for("nav mark").await;
    chat.click("button[aria-haspopup]", "Mode: Auto").await;
    chat.wait_for("[role=menu]").await;
    tour.stop_without_resizing(&chat, "search-and-modes").await;

    ask_for_it(&rig);
    let quick = opened(&rig, &app).await;
    tour.stop_without_resizing(&quick, "quick-empty").await;
    quick.say("system status").await;
    quick.wait_for("[data-role=reply]").await;
    tour.stop(&quick, "quick-answer").await;
    rig.node.go_down();
    quick.wait_for_text("[role=alert]", "is offline").await;
    tour.stop(&quick, "quick-offline").await;
}

#[tokio::test]
async fn every_panel_and_the_player() {
    let rig = all_open().await;
    rig.node.stock_library();
    rig.node.peer_shares(NORTH_PIER, SimItem::new("Music/Wax cylinder.wma", "no decoder. ".repeat(999)));
    rig.desk.skerry(&["music", "scan"]);
    let app = rig.launch().await;
    let (chat, mut tour) = (app.chat().await, Tour::default());
    let note = json!({ "id": null, "title": "Fan", "text": "It is 80 mm wide.", "redact": false });
    everyday(&chat, json!({ "type": "save_note", "node": null, "draft": note })).await;

    chat.say("is everything ok?").await;
    chat.wait_for("[data-role=reply]").await;
    chat.say("set dns to quad9").await;
    let question = app.confirmation("DNS").await;
    question.wait_for("#approve:enabled").await;
    tour.stop_without_resizing(&question, "confirm-setting").await;
    question.approve().await;
    chat.wait_for(DONE).await;
    app.wait_until_only_chat_is_open().await;
    chat.press("ctrl+1").await;
    chat.wait_for("[data-app=lnd]").await;
    tour.stop(&chat, "apps").await;

    for (view, place, shown) in [
        ("app-log", "[data-app=jellyfin] [aria-label^=Log]", "already in use"),
        ("nodes", "#tab-nodes", "running"),
        ("notes", "#tab-notes", "80 mm"),
        ("note", "[data-item=Fan]", "Saved"),
        ("note-versions", "[aria-label='Earlier versions']", "has not been changed"),
        ("activity", "#tab-activity", "quad9"),
        ("films", "#tab-films", "Eight Knots"),
        ("film", "[data-item='Eight Knots'] .main", "Where"),
        ("podcasts", "#tab-podcasts", "Mesh radio"),
        ("images", "#tab-images", "Last ferry"),
        ("files", "#tab-files", "Coastal pilot"),
        ("folders", "#section-folders", "Films"),
        ("albums", "#tab-music", "Slack Water"),
        ("artists", "#section-artists", "The Breakwaters"),
        ("artist", "[data-item='The Breakwaters'] .main", "Spring Tide"),
        ("album", ".detail-page [data-item='Spring Tide'] .main", "Causeway"),
    ] {
        visit(&chat, place, shown).await;
        tour.stop(&chat, view).await;
    }

    chat.click("[data-item=Causeway] .main", "").await;
    chat.click("[aria-label=Player] button[aria-label=Pause]", "").await;
    visit(&chat, "#tab-news", "What is happening?").await;
    visit(&chat, ".topics button", "an overview").await;
    chat.click("[aria-label=Player] button", "Queue").await;
    chat.wait_for("dialog [aria-current=true]").await;
    tour.stop(&chat, "news-and-queue").await;
    chat.click("dialog button", "Save as playlist").await;
    chat.fill("input[aria-label='New playlist']", "Tides").await;
    tour.stop(&chat, "playlist-picker").await;
    chat.press("Return").await;
    visit(&chat, "#tab-music", "Music").await;
    visit(&chat, "#section-playlists", "Tides").await;
    visit(&chat, "[data-item=Tides] .main", "Causeway").await;
    tour.stop(&chat, "playlist").await;
    chat.click(".detail-page button", "Rename the playlist").await;
    chat.wait_for(".detail-page input[aria-label=Name]:focus").await;
    tour.stop(&chat, "playlist-rename").await;
    chat.press("Escape").await;

    chat.say("play Wax cylinder").await;
    chat.wait_for("[aria-label=Player] [role=alert]").await;
    visit(&chat, "#tab-music", "Music").await;
    visit(&chat, "#section-songs", "Ebb").await;
    tour.stop(&chat, "songs-and-failed-player").await;

    visit(&chat, "#tab-images", "Last ferry").await;
    chat.click("[data-item='Last ferry'] .main", "").await;
    chat.wait_for("dialog img").await;
    tour.stop(&chat, "lightbox-image").await;
    chat.press("Escape").await;
    chat.say("play Salt Road").await;
    chat.wait_for(".cue").await;
    chat.press("space").await;
    tour.stop(&chat, "lightbox-film").await;
}

#[tokio::test]
async fn the_model_picker_and_a_move_to_the_cloud() {
    let mut rig = Rig::granting(&["system"]).await;
    let (local, cloud) = (rig.start_model(), ScriptedModel::start());
    cloud.set_models([SimModel::chat("heron-large")]);
    rig.desk.skerry(&[
        "model",
        "add",
        "openai",
        "--model",
        "heron-large",
        "--url",
        &format!("{}/v1", cloud.url()),
    ]);
    let app = rig.launch().await;
    let (chat, mut tour) = (app.chat().await, Tour::default());

    local.will_say("Low at six.");
    chat.say("write a line about the tide").await;
    chat.wait_for_text("[data-role=reply]", "Low at six.").await;
    chat.click("button", "Model: Automatic").await;
    chat.wait_for_text("[role=menu]", "heron-large").await;
    tour.stop_without_resizing(&chat, "model-picker").await;
    chat.press("Escape").await;

    local.go_down();
    chat.say("and one about gulls").await;
    let question = app.confirmation("Send this chat to a model that is not local?").await;
    tour.stop_without_resizing(&question, "confirm-cloud").await;
    question.press("Escape").await;
    app.wait_until_only_chat_is_open().await;
    chat.wait_for_text("[role=alert]", "Nothing was sent to heron-large").await;
    tour.stop(&chat, "cloud-declined").await;
}

#[tokio::test]
async fn a_trimmed_chat_and_help_mode() {
    let mut rig = Rig::granting(&[]).await;
    let model = rig.start_model();
    model.will_say(&"Qz qz qz qz. ".repeat(450));
    model.will_always(Script::new().say("Noted."));
    rig.desk.skerry(&["model", "limits", "--context", "4096"]);
    let app = rig.launch().await;
    let (chat, mut tour) = (app.chat().await, Tour::default());

    chat.say("compare pruned and archival nodes, and tell me which is wiser").await;
    chat.wait_for_text("button", "% of context").await;
    chat.say("and in short?").await;
    chat.wait_for_text(".trim-line", "no longer sees").await;
    chat.wait_for_text("[data-role=reply]", "Noted.").await;
    tour.stop(&chat, "trimmed").await;

    chat.press("ctrl+n").await;
    chat.wait_for(".suggestions button").await;
    chat.click("button[aria-haspopup]", "Mode: Auto").await;
    chat.click("[role=menuitemradio]", "Help").await;
    chat.wait_for_text(".suggestions button", "How do modes work?").await;
    tour.stop(&chat, "help-mode").await;
}

#[tokio::test]
async fn a_night_away_a_failed_write_and_a_secret_in_a_note() {
    let rig = Rig::granting(&["apps", "system", "notes"]).await;
    rig.node.edit_system(|system| system.alerts.push(("ram_usage", "Memory usage is 96%".to_owned(), 97)));
    rig.node.fail_silently("lnd", Failure::LeftDown);
    let store = Store::open(&Home::at(rig.desk.data_folder()).unwrap()).unwrap();
    store.set_preference(Preference::PRESENT_AT, Some(skerry_store::now() - 8 * 3_600_000)).unwrap();
    let app = rig.launch().await;
    let (chat, mut tour) = (app.chat().await, Tour::default());
    chat.wait_for_text("[data-card=away]", "Memory").await;
    tour.stop(&chat, "away").await;

    chat.say("restart lnd").await;
    app.confirmation("Restart LND?").await.approve().await;
    chat.wait_for("[data-card=receipt][data-state=failed]").await;
    app.wait_until_only_chat_is_open().await;
    tour.stop(&chat, "receipt-failed").await;

    chat.press("ctrl+3").await;
    chat.click("aside button", "New note").await;
    chat.fill("input[aria-label=Title]", "Router").await;
    chat.fill("textarea[aria-label=Text]", "Behind the desk, password=Xk29fLq0Zr7w").await;
    chat.click("aside button", "Save").await;
    chat.wait_for_text("aside [role=alert]", "looks like a secret").await;
    tour.stop(&chat, "note-secret").await;
}

#[tokio::test]
async fn a_skill_asks_and_shows_its_result() {
    let mut rig = Rig::granting(&[]).await;
    let model = rig.start_model();
    model.will_call("ask_user", json!({ "question": "Which theme?", "options": "Dark|Light" }));
    model.will_say(r#"{"theme": "light", "disk_percent": 80}"#);
    let app = rig.launch().await;
    let (chat, mut tour) = (app.chat().await, Tour::default());

    chat.say("/preferences change the look and warn me at 80%").await;
    chat.wait_for_text("dialog [aria-label=Question]", "Which theme?").await;
    tour.stop(&chat, "skill-question").await;
    chat.click("dialog [aria-label=Question] button", "Light").await;
    chat.wait_for("dialog [name=disk_percent]").await;
    tour.stop(&chat, "skill-result").await;
    chat.press("Escape").await;
    chat.wait_until("return !document.querySelector('dialog')", Value::Null).await;
    chat.wait_for("[aria-label='Skill runs'] .nav-item").await;
    tour.stop(&chat, "skill-runs").await;
}

#[tokio::test]
async fn a_priced_picture_a_saved_file_and_a_film_that_does_not_play() {
    let rig = Rig::granting(&["media"]).await;
    rig.node.peer_shares(BOATHOUSE, SimItem::new("Dawn.png", landscape("dawn", 640, 420)).priced(2100));
    rig.node.peer_shares(NORTH_PIER, SimItem::new("Films/Old reel.mp4", "no decoder. ".repeat(999)));
    let folder = rig.desk.keyring.home().join("Kept");
    fs::create_dir(&folder).unwrap();
    let app = rig.launch().await;
    let (chat, mut tour) = (app.chat().await, Tour::default());
    everyday(&chat, json!({ "type": "refresh_content", "node": null, "force": true })).await;

    chat.press("ctrl+8").await;
    visit(&chat, "[data-item]:has([data-price=locked]) .main", "Buy for 2,100 sats").await;
    tour.stop(&chat, "priced-image").await;

    chat.say("play Old reel").await;
    chat.wait_for_text("dialog [role=status]", "Unsupported format").await;
    tour.stop(&chat, "lightbox-failed").await;
    chat.click("dialog [role=status] button", "Save").await;
    rig.choose_in_dialog("Choose a folder for Old reel.mp4", &folder).await;
    chat.click("dialog button", "Close").await;
    chat.wait_for("[aria-label=Saving] [data-state=saved]").await;
    tour.stop(&chat, "saved").await;
}

#[tokio::test]
async fn the_check_finds_faults_that_are_planted() {
    let rig = Rig::granting(&[]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    let plant = "const faint = document.querySelector('h1');
        faint.after(document.createElement('button'));
        Object.assign(faint.style, { color: '#eee', cursor: 'pointer' })";
    chat.wait_for("h1").await;
    chat.run(plant, Value::Null).await;

    let faults = chat.accessibility_faults().await;

    let rules: Vec<_> = faults.iter().filter_map(|fault| fault.split(':').next()).collect();
    assert_eq!(rules, ["button-name", "color-contrast", "pointer-only"]);
}
