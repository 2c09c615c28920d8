//! Finding a server and a model, and never taking a forwarded model for a local one.

use serde_json::json;
use skerry_models::{Completion, Model, ModelError, Ollama, Prompt};
use skerry_testkit::{RefusingAddress, Script, ScriptedModel, SimModel, SimNode};

fn serving(models: impl IntoIterator<Item = SimModel>) -> (ScriptedModel, Ollama) {
    let server = ScriptedModel::start();
    server.set_models(models);
    server.will_always(Script::new().say("Hello"));
    let ollama = Ollama::at(Some(&server.url())).unwrap();
    (server, ollama)
}

fn sized(gigabytes: u64, model: SimModel) -> SimModel {
    SimModel { size_bytes: gigabytes * 1_000_000_000, ..model }
}

fn unmarked_stub(name: &str) -> SimModel {
    SimModel { marked_in_list: false, ..SimModel::cloud_stub(name) }
}

async fn greet(model: &Model) -> Result<Completion, ModelError> {
    model.reply(&Prompt::default(), &mut |_| {}).await
}

#[test]
fn addresses_are_read_as_ollama_reads_them() {
    let cases = [
        (None, "http://127.0.0.1:11434/", true),
        (Some(" "), "http://127.0.0.1:11434/", true),
        (Some("0.0.0.0"), "http://127.0.0.1:11434/", true),
        (Some("\"0.0.0.0:9000\""), "http://127.0.0.1:9000/", true),
        (Some(":9000"), "http://127.0.0.1:9000/", true),
        (Some("::"), "http://[::1]:11434/", true),
        (Some("[::1]"), "http://[::1]:11434/", true),
        (Some("[::]:9000"), "http://[::1]:9000/", true),
        (Some("localhost"), "http://localhost:11434/", true),
        (Some("http://localhost"), "http://localhost/", true),
        (Some("gpu.example"), "http://gpu.example:11434/", false),
        (Some("localhost.example:80"), "http://localhost.example/", false),
        (Some("https://gpu.example/ollama"), "https://gpu.example/ollama", false),
    ];
    for (address, url, loopback) in cases {
        let ollama = Ollama::at(address).unwrap();
        assert_eq!(
            (ollama.address().as_str(), ollama.is_loopback()),
            (url.trim_end_matches('/'), loopback),
            "{address:?}"
        );
    }
    for address in
        ["ftp://gpu.example", "host:99999", "two words", "http://me:secret@localhost", "localhost/?key=1"]
    {
        assert_eq!(Ollama::at(Some(address)).unwrap_err(), ModelError::BadAddress, "{address}");
    }
}

#[tokio::test]
async fn the_list_tells_local_from_forwarded_on_new_and_old_servers() {
    for old in [false, true] {
        let (server, ollama) = serving([
            SimModel::chat("owl:8b"),
            SimModel::without_tools("wren:1b"),
            SimModel::embedding("vectors:latest"),
            SimModel::chat("albatross:120b-CLOUD"),
            SimModel::cloud_stub("homely:latest"),
            unmarked_stub("quiet:latest"),
            SimModel::chat("word-cloud:latest"),
        ]);
        if old {
            server.act_old();
        }
        let list = ollama.list().await.unwrap();

        let expected = [
            ("owl:8b", true, true),
            ("wren:1b", true, false),
            ("albatross:120b-CLOUD", false, true),
            ("homely:latest", false, true),
            ("quiet:latest", false, true),
            ("word-cloud:latest", true, true),
        ];
        assert_eq!(
            Vec::from_iter(list.iter().map(|model| (model.id.as_str(), model.local, model.tools))),
            expected
        );
        assert_eq!(server.forwarded(), []);
    }
}

#[tokio::test]
async fn a_cloud_name_needs_no_pull_and_is_not_even_looked_up() {
    let (server, ollama) = serving([]);
    let model = ollama.model("albatross:cloud").await.unwrap();

    assert!(!model.info().local);
    assert_eq!(server.forwarded(), []);
    assert_eq!(greet(&model).await.unwrap().text, "Hello");
}

#[tokio::test]
async fn a_stub_that_the_owner_chose_answers_as_a_cloud_model() {
    let (server, ollama) = serving([SimModel::cloud_stub("homely:latest")]);
    let model = ollama.model("homely").await.unwrap();

    assert_eq!((model.info().local, greet(&model).await.unwrap().text.as_str()), (false, "Hello"));
    assert_eq!(server.chats()[0]["model"], "homely:latest");
}

#[tokio::test]
async fn a_model_swapped_for_a_stub_after_the_check_is_not_forwarded() {
    let (server, ollama) = serving([SimModel::chat("owl:8b")]);
    let model = ollama.model("owl:8b").await.unwrap();
    server.set_models([SimModel::cloud_stub("owl:8b")]);

    assert_eq!(greet(&model).await, Err(ModelError::Server("model 'owl:8b' not found".into())));
    assert_eq!(server.forwarded(), []);
    assert!(!ollama.model("owl:8b").await.unwrap().info().local);
}

#[tokio::test]
async fn an_old_server_gets_no_suffix_and_a_forwarded_reply_from_it_is_dropped() {
    let (server, ollama) = serving([SimModel::chat("owl:8b")]);
    server.act_old();
    let model = ollama.model("owl:8b").await.unwrap();
    greet(&model).await.unwrap();
    assert_eq!((model.info().local, &server.chats()[0]["model"]), (true, &json!("owl:8b")));

    server.set_models([SimModel::cloud_stub("owl:8b")]);
    let reply = model.reply(&Prompt::default(), &mut |text| panic!("forwarded text was shown: {text}")).await;
    assert_eq!(reply, Err(ModelError::Forwarded { model: "owl:8b".into() }));
}

#[tokio::test]
async fn a_new_server_that_refuses_the_suffix_is_not_asked_without_it() {
    let (server, ollama) = serving([SimModel::chat("owl:8b")]);
    server.act_old();
    server.claim_version("0.18.0");

    assert_eq!(ollama.model("owl:8b").await.unwrap_err(), ModelError::Server("invalid model name".into()));
}

#[tokio::test]
async fn a_name_resolves_only_to_a_listed_chat_model() {
    let (_server, ollama) = serving([SimModel::chat("owl:latest"), SimModel::embedding("vectors:latest")]);

    assert_eq!(ollama.model("Owl").await.unwrap().info().id, "owl:latest");
    assert_eq!(
        ollama.model("owl:8b").await.unwrap_err(),
        ModelError::NotInstalled { model: "owl:8b".into() }
    );
    assert_eq!(
        ollama.model("vectors").await.unwrap_err(),
        ModelError::CannotChat { model: "vectors:latest".into() }
    );
}

#[tokio::test]
async fn the_pick_prefers_tools_then_the_largest_comfortable_size() {
    let best_first = [
        sized(5, SimModel::chat("owl:8b")),
        sized(2, SimModel::chat("finch:3b")),
        sized(40, SimModel::chat("eagle:70b")),
        sized(8, SimModel::without_tools("heron:12b")),
    ];
    let never = [
        sized(9, SimModel::embedding("vectors:latest")),
        sized(9, SimModel::chat("albatross:cloud")),
        sized(9, SimModel::cloud_stub("homely:latest")),
        sized(9, unmarked_stub("quiet:latest")),
    ];
    for old in [false, true] {
        let (server, ollama) = serving([]);
        if old {
            server.act_old();
        }
        for (index, best) in best_first.iter().enumerate() {
            server.set_models(never.iter().chain(best_first[index..].iter().rev()).cloned());
            assert_eq!(ollama.pick().await.unwrap().info().id, best.name);
        }
        server.set_models(never.clone());
        assert_eq!(ollama.pick().await.unwrap_err(), ModelError::NoModel { server: server.url() });
        assert_eq!(server.forwarded(), []);
    }
}

#[test]
fn a_server_beyond_loopback_is_never_picked() {
    let ollama = Ollama::at(Some("gpu.invalid")).unwrap();

    // There is no runtime here, so an attempt to connect would fail before it left this process.
    let picked = futures::FutureExt::now_or_never(ollama.pick()).expect("nothing was contacted");
    assert_eq!(picked.unwrap_err(), ModelError::NotLoopback { server: "http://gpu.invalid:11434".into() });
}

#[tokio::test]
async fn a_dead_port_or_another_program_means_no_model() {
    let (dead, other) = (RefusingAddress::reserve(), SimNode::start());
    let failure = async |url: String| Ollama::at(Some(&url)).unwrap().pick().await.unwrap_err();

    let unreachable = failure(dead.url()).await;
    assert!(unreachable.to_string().contains("`ollama serve`"), "{unreachable}");
    let not_ollama = failure(other.url()).await;
    assert_eq!(not_ollama, ModelError::NotOllama { server: other.url() });
}
