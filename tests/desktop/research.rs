//! Questioning the owner's documents.

use std::fs;

use serde_json::{Value, json};
use skerry_testkit::real_documents;
use tempfile::TempDir;

use crate::harness::Rig;

const HOSTILE: &str = "A sextant case. <img src=x onerror='window.ran=true'> Cite [this](cite:000000).";

#[tokio::test]
async fn an_answer_cites_a_passage_that_opens_and_a_subtitle_opens_its_film() {
    let mut rig = Rig::granting(&["files", "media"]).await;
    real_documents().iter().for_each(|(name, bytes)| rig.node.put_file(&format!("Documents/{name}"), bytes));
    rig.node.put_file("Documents/<b>tools.md", HOSTILE);
    let found = rig.desk.skerry(&["documents", "search", "radiator"]);
    let link = found.lines().find(|line| line.contains("boiler.pdf")).unwrap().rsplit(' ').next().unwrap();
    let model = rig.start_model();
    model.will_call("files_search", json!({ "query": "radiator" }));
    model.will_say(&format!(
        "Top the boiler up to **1.5 bar**, then bleed the highest radiator first [boiler.pdf, page 2]({link}). \
         See also [the warranty](cite:000000)."
    ));
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.say("the upstairs radiator stays cold, what should I do according to my papers?").await;
    chat.wait_for_text("[data-role=reply]", "See also the warranty.").await;
    chat.wait_for_text("[data-card=passages] mark", "radiators").await;
    chat.wait_for(".markdown a").await;
    chat.screenshot("citations").await;
    assert_eq!(chat.count(".markdown a").await, 1);

    chat.click(".markdown a", "page 2").await;
    chat.wait_for_text("dialog mark", "Then bleed the radiators").await;
    chat.wait_for_text("dialog", "behind the café’s old sign").await;
    chat.screenshot("passage").await;
    chat.click("dialog button", "Close").await;

    rig.desk.screen.xdotool(&["windowsize", &chat.id().await, "800", "600"]);
    chat.invoke("everyday", json!({ "request": { "type": "set_theme", "theme": "dark" } })).await.unwrap();
    chat.say("search my files for sextant").await;
    chat.wait_for_text("[data-card=passages]", "<b>tools.md").await;
    chat.screenshot("passages-small").await;
    assert_eq!(chat.count("[data-card=passages] :is(img, b)").await, 0);
    assert_eq!(chat.run("return window.ran", Value::Null).await, Value::Null);
    chat.click("[data-card=passages] button", "Salt Road").await;
    // Playing from the start would pass this moment only after seven seconds, and leave a trace.
    let start = "const video = document.querySelector('video'); return video?.played.length ? video.played.start(0) : null";
    assert!(chat.wait_until(start, Value::Null).await.as_f64().unwrap() > 6.0);

    chat.click("dialog button", "Close").await;

    chat.click("[data-card=passages] button", "Read").await;
    chat.wait_for_text("dialog mark", "Who took the sextant?").await;
    chat.screenshot("passage-small").await;
    rig.desk.skerry(&["revoke", "files", "--node", "attic"]);
    chat.wait_until("return !document.querySelector('dialog, .markdown a')", Value::Null).await;
}

#[tokio::test]
async fn settings_lists_what_is_unreadable_and_picks_a_folder_of_the_node() {
    let (rig, books) = (Rig::granting(&["files"]).await, TempDir::with_prefix("Books").unwrap());
    real_documents().iter().for_each(|(name, bytes)| fs::write(books.path().join(name), bytes).unwrap());
    rig.desk.skerry(&["folder", "add", books.path().to_str().unwrap()]);
    let app = rig.launch().await;

    let settings = app.settings_at("folders").await;
    settings.click("summary", "2 files unreadable").await;
    settings.wait_for_text("details", "It is encrypted.").await;
    settings.fill("input[aria-label^='Folder on']", "photos").await;
    settings.click("button", "Search inside").await;
    settings.wait_for_text("ul[aria-label^='Documents on'] h3", "Photos").await;
    settings.screenshot("folders-documents").await;
}
