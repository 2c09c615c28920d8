use std::fs;

use serde_json::json;

use crate::rig::Rig;

#[tokio::test]
async fn skills_are_saved_listed_and_deleted_and_a_broken_one_is_named() {
    let rig = Rig::without_keyring();
    let file = rig.keyring.home().join("SKILL.md");
    fs::write(&file, "\u{feff}---\r\nname: report\r\ndescription: Sums up.\r\n---\r\nBe brief.\r\n").unwrap();
    rig.run(&["skills", "save", file.to_str().unwrap()]).await.exits(0);
    assert!(rig.listing(&["skills"], "name").await.contains(&json!("report")));
    rig.run(&["skills", "show", "report"]).await.exits(0).says("Be brief.");

    fs::write(rig.home.join("skills/report/SKILL.md"), "---\nname: report\ntools: [\n---\n").unwrap();
    rig.run(&["skills"]).await.exits(0).says("Skipped report. Line 3");
    rig.run(&["skills", "delete", "report"]).await.exits(0);
    rig.run(&["skills", "run", "report", "go"]).await.exits(2).says("There is no skill");
}

#[tokio::test]
async fn a_run_asks_waits_for_review_and_is_applied_only_after_a_yes() {
    let (mut rig, node) = Rig::with_node().await;
    let model = rig.start_model();
    model.will_call("ask_user", json!({ "question": "How often?", "options": "Never|Daily" }));
    model.will_say(r#"{"setting": "name", "value": "Loft"}"#);
    let mut run = rig.start_on_terminal(&["skills", "run", "node-settings", "change", "the", "updates"]);
    assert!(run.expect("Choose 1 to 2").await.contains("How often?"));
    run.send("1\n");
    run.finish().await.exits(0).says("Loft").says("Nothing has changed yet");

    let id = rig.listing(&["skills", "runs"], "id").await[0].as_str().unwrap().to_owned();
    rig.run(&["skills", "apply", &id]).await.exits(4);
    assert_eq!(node.writes(), []);
    let edited = r#"[{"setting": "update_schedule", "value": "auto_apply"}]"#;
    let mut apply = rig.start_on_terminal(&["skills", "apply", &id, edited]);
    assert!(apply.expect("[y/N]").await.contains("auto_apply"));
    apply.send("y\n");
    apply.finish().await.exits(0);
    assert_eq!((node.writes().len(), rig.listing(&["skills", "runs"], "id").await.len()), (1, 0));
}
