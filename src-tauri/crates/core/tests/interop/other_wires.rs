//! Skerry's clients for OpenAI's and Claude's APIs, against Ollama's own rendering of them.

use skerry_protocol::Entered;

use super::*;

#[tokio::test]
async fn each_streams_a_turn_and_runs_a_tool() {
    for provider in [Provider::Openai, Provider::Claude] {
        let rig = Rig::beside(None, RealOllama::start());
        let (url, key) = (Some(rig.server.url()), Some(Entered::new("unchecked")));
        let server = ModelServer { url, key, ..ModelServer::new(provider) };
        rig.door.add_model(server, RealOllama::MODEL.into()).await.unwrap();

        let by = Author::Model {
            provider: provider.name().into(),
            model: RealOllama::MODEL.into(),
            local: false,
            cost: None,
        };
        assert_eq!(rig.streamed_turn().await, by);
        rig.server.coach();
        rig.assert_a_tool_is_called().await;
    }
}
