//! The llama-server that Skerry starts.

use std::io::Read;

use skerry_protocol::LocalModelSettings;
use skerry_testkit::RealLlama;

use super::*;

/// With the model added, and the server stopped again.
pub async fn start() -> Rig<RealLlama> {
    let rig = Rig::beside(None, RealLlama::install());
    let settings = LocalModelSettings { program: Some(rig.server.program()), ..Default::default() };
    rig.door.set_local_model_settings(settings).await.unwrap();
    rig.door.add_model_file(rig.server.model_file()).await.unwrap();
    rig.door.unload_model().await.unwrap();
    rig
}

fn running(rig: &Rig<RealLlama>) -> Vec<bool> {
    rig.server.starts().into_iter().map(|process| process.is_running()).collect()
}

#[tokio::test]
async fn it_starts_on_demand_streams_a_turn_and_is_unloaded_when_idle() {
    let rig = start().await;
    let model = rig.door.model_status().await.unwrap().active.unwrap().model;
    assert_eq!((model.tools, model.context_tokens, running(&rig)), (true, Some(8192), vec![false]));

    let by = rig.streamed_turn().await;
    assert_eq!(
        by,
        Author::Model { provider: "llama-server".into(), model: "tiny".into(), local: true, cost: None }
    );
    assert_eq!(running(&rig), [false, true]);

    tokio::time::pause();
    tokio::time::sleep(LocalModelSettings::default().idle_time() + Duration::from_secs(1)).await;
    tokio::time::resume();
    rig.server.starts()[1].wait_until_gone().await;
}

#[tokio::test]
async fn a_call_by_its_model_runs_a_tool() {
    let rig = start().await;
    rig.server.coach();
    rig.assert_a_tool_is_called().await;
}

#[tokio::test]
async fn a_kill_in_the_middle_of_a_reply_fails_that_turn_and_the_next_one_restarts_it() {
    let rig = start().await;
    let mut turn = rig.ask(Place::NewChat, "Write a very long story about a lighthouse keeper.").await;
    until(&mut turn, |event| matches!(event, Event::Token { .. })).await;
    rig.server.starts()[1].kill();
    let ending = until(&mut turn, Event::ends_turn).await.pop();
    assert!(matches!(ending, Some(Event::Error { code: ErrorCode::Model, .. })), "{ending:?}");

    rig.streamed_turn().await;
    assert_eq!(running(&rig), [false, false, true]);
}

#[tokio::test]
async fn half_a_model_file_is_refused_in_the_servers_words() {
    let rig = start().await;
    let mut half = tempfile::NamedTempFile::new().unwrap();
    std::io::copy(&mut std::fs::File::open(rig.server.model_file()).unwrap().take(5_000_000), &mut half)
        .unwrap();

    let problem = rig.door.add_model_file(half.path().display().to_string()).await.unwrap_err();
    assert!(problem.message.contains("corrupted or incomplete"), "{problem}");
    assert_eq!(rig.door.model_status().await.unwrap().chain.len(), 1);
}
