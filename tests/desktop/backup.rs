//! Exporting, importing and scheduling in Settings.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::json;

use crate::harness::{Rig, Tour};

const SKILL: &str = "---\nname: haiku\ndescription: Answers in a haiku.\n---\nWrite three lines.\n";

/// From a computer that calls its node `cellar`.
fn backup_from_elsewhere(rig: &Rig, folder: &tempfile::TempDir) -> PathBuf {
    let elsewhere =
        skerry_testkit::Desk::new(Path::new(env!("CARGO_BIN_EXE_skerry-desktop")).parent().unwrap());
    elsewhere.add_node("cellar", &rig.node);
    let skills = elsewhere.data_folder().join("skills/haiku");
    fs::create_dir_all(&skills).unwrap();
    fs::write(skills.join("SKILL.md"), SKILL).unwrap();
    let file = folder.path().join("old.jsonl.gz");
    elsewhere.skerry(&["grant", "system"]);
    elsewhere.skerry(&["ask", "disk space"]);
    elsewhere.skerry(&["watch", "set", "--disk", "80"]);
    elsewhere.skerry(&["backup", "export", file.to_str().unwrap()]);
    file
}

#[tokio::test]
async fn tour_of_an_import_an_export_and_a_schedule() {
    let (rig, folder) = (Rig::granting(&["system"]).await, tempfile::TempDir::new().unwrap());
    let (file, drive) = (backup_from_elsewhere(&rig, &folder), folder.path().join("drive"));
    let (app, mut tour) = (rig.launch().await, Tour::default());
    let chat = app.chat().await;
    let settings = app.settings_at("backup").await;
    settings.wait_for("[aria-label=Schedule]").await;
    tour.stop(&settings, "backup-empty").await;

    settings.click("button", "Import…").await;
    rig.choose_in_dialog("Choose a backup", &file).await;
    settings.wait_for_text("h2", "Import 1 chat and 1 skill?").await;
    settings.tab_to("select", "").await;
    settings.press("End").await;
    settings.wait_for_text("label", "the access that you gave attic").await;
    settings.tab_to("summary", "haiku").await;
    settings.press("Return").await;
    settings.wait_for_text("pre", "Write three lines.").await;
    tour.stop(&settings, "backup-plan").await;
    settings.tab_to("button.primary", "Import").await;
    settings.press("Return").await;
    settings.wait_for_text("h2", "Added 1 chat and 1 skill").await;
    tour.stop(&settings, "backup-imported").await;
    settings.press("Escape").await;
    settings.wait_until("return document.activeElement.innerText.includes('Import…')", json!(null)).await;
    assert!(rig.desk.skerry(&["chats", "list", "--json"]).contains(r#""node":"attic""#));
    chat.wait_for_text("nav", "disk space").await;

    fs::create_dir(&drive).unwrap();
    for (button, shown) in [("Export…", "[role=status]"), ("Daily", "[aria-label=Schedule]")] {
        settings.click("button", button).await;
        rig.choose_in_dialog("Choose a folder", &drive).await;
        settings.wait_for_text(shown, "1 chat and 1 skill").await;
    }
    assert_eq!(drive.read_dir().unwrap().count(), 2);
    fs::remove_dir_all(&drive).unwrap();
    settings.click("button", "Back up now").await;
    settings.wait_for_text("[role=alert]", "Connect its drive").await;
    tour.stop(&settings, "backup-scheduled").await;
}
