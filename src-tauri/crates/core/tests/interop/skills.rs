//! A model too small to follow a schema by itself is held to it by each real server.

use skerry_protocol::{FieldValues, SkillOrigin, SkillProgress};

use super::*;

const SKILL: &str = "---\nname: mood\ndescription: Rates a sentence.\noutputs:\n  \
                     - { name: mood, type: choice, choices: [glum_7, merry_3] }\n  \
                     - { name: loud, type: switch }\n---\nRate the sentence.\n";

async fn assert_the_schema_is_kept<Server>(rig: Rig<Server>) {
    rig.door.save_skill(SKILL.into()).await.unwrap();
    let run = rig.door.start_skill_run(
        Some("mood".into()),
        SkillOrigin::default(),
        FieldValues::new(),
        "Hello!".into(),
    );
    let (run, started) = (run.await.unwrap(), std::time::Instant::now());
    let mut view = rig.door.skill_run(run.clone(), None).await.unwrap();
    while matches!(view.run.progress, SkillProgress::Working { .. }) && started.elapsed() < DEADLINE {
        view = rig.door.skill_run(run.clone(), Some(view.revision)).await.unwrap();
    }
    assert!(
        matches!(&view.rows[..], [row] if row["loud"].is_boolean() && row["mood"].is_string()),
        "{view:#?}"
    );
}

#[tokio::test]
async fn ollama_holds_a_result_to_its_schema() {
    assert_the_schema_is_kept(Rig::start()).await;
}

#[tokio::test]
async fn llama_server_holds_a_result_to_its_schema() {
    assert_the_schema_is_kept(llama_server::start().await).await;
}
