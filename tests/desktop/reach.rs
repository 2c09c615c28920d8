//! Settings that say where Skerry may look: a node's addresses, and this computer's folders.

use std::fs;

use serde_json::json;
use skerry_testkit::Audio;

use crate::harness::Rig;

#[tokio::test]
async fn addresses_are_added_and_put_in_order() {
    let rig = Rig::granting(&[]).await;
    let app = rig.launch().await;
    let settings = app.settings_at("nodes").await;
    let by_name = format!("https://localhost:{}", rig.node.address().port());

    settings.click("button", "Edit addresses").await;
    settings.click("button", "Add an address").await;
    settings.fill("input[aria-label='Address 2']", &by_name).await;
    settings.click("button", "Try it earlier").await;
    settings.screenshot("addresses").await;
    settings.click("button", "Save addresses").await;

    settings.wait_for_text("[aria-label=attic] li:first-child code", &by_name).await;
    settings.wait_for_text("[aria-label=attic] li:last-child code", &rig.node.url()).await;
}

#[tokio::test]
async fn a_folders_music_is_indexed_watched_and_found_from_the_chat() {
    let rig = Rig::granting(&[]).await;
    let folder = rig.desk.keyring.home().join("Music");
    fs::create_dir(&folder).unwrap();
    let put = |title: &str| {
        let audio =
            Audio::tagged(&format!("title={title}|artist=Ines Varga|album=Harbour|date=2019")).lasting(9);
        fs::write(folder.join(format!("{title}.flac")), audio.flac()).unwrap();
    };
    put("Low tide");
    fs::write(folder.join("broken.mp3"), "").unwrap();
    rig.desk.skerry(&["node", "use", "this-computer"]);
    let app = rig.launch().await;
    let settings = app.settings_at("folders").await;

    settings.fill("input[aria-label=Path]", folder.to_str().unwrap()).await;
    settings.press("Return").await;
    settings.wait_for_text("[aria-label=Folders] li", "1 track in 1 album").await;
    put("High tide");
    settings.wait_for_text("[aria-label=Folders] li", "2 tracks in 1 album").await;
    settings.click("summary", "1 file skipped").await;
    settings.wait_for_text("details", "broken.mp3").await;
    settings.screenshot("folders-music").await;
    settings.click("button", "Open Media").await;
    settings.wait_until("return !document.body.innerText.includes('Open Media')", json!(null)).await;

    let chat = app.chat().await;
    chat.focus().await;
    chat.say("search my music for varga").await;
    chat.wait_for_text("main", "Found 1 artist, 1 album and 2 songs").await;
    chat.screenshot("music-card").await;
}

#[tokio::test]
async fn a_folder_is_typed_removed_and_then_chosen_in_the_native_dialog() {
    let rig = Rig::granting(&[]).await;
    let folder = rig.desk.keyring.home().join("Papers");
    fs::create_dir(&folder).unwrap();
    let path = folder.to_str().unwrap();
    let app = rig.launch().await;
    let settings = app.settings_at("folders").await;

    settings.fill("input[aria-label=Path]", path).await;
    settings.press("Return").await;
    settings.wait_for_text("[aria-label=Folders] li", path).await;
    settings.screenshot("folders").await;
    settings.click("button", "Stop sharing Papers").await;
    settings.wait_for_text("main", "No folders yet").await;

    settings.click("button", "Choose").await;
    rig.choose_in_dialog("Choose a folder", &folder).await;
    settings.wait_for_text("[aria-label=Folders] li", path).await;
}
