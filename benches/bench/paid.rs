//! The first token from a Routstr provider with a deposit open, against the same model unpaid.

use std::time::Instant;

use skerry_core::{Caller, Config, Core, Door, Home, Host, Secrets};
use skerry_protocol::{
    Access, Ask, Author, Category, Entered, Event, Input, Manage, ModelServer, PinnedProvider, Place,
    Provider, RoutstrChange,
};
use skerry_testkit::{ApiClient, Bazaar, RefusingAddress, ScriptedModel};

use crate::programs;
use crate::report::{Comparison, Samples};

/// The first makes the deposit, and is discarded.
const RUNS: usize = 22;

pub fn compare() -> Vec<Comparison> {
    eprintln!("Measuring a paid first token.");
    let bazaar = programs::folder().with_file_name("debug").join("skerry-bazaar");
    let (bazaar, nowhere) = (Bazaar::start(&bazaar), RefusingAddress::reserve());
    let folder = tempfile::tempdir().expect("a scratch folder is made");
    tokio::runtime::Runtime::new().expect("a runtime starts").block_on(async {
        let core = Core::open(Config {
            home: Home::at(folder.path()).expect("the data folder is made"),
            host: Host::CommandLine,
            secrets: Secrets::in_memory(),
            docker_host: Some(nowhere.docker_host()),
            ollama_host: Some(nowhere.url()),
        })
        .expect("the core opens");
        let owner = core.door(Caller::CommandLine);
        set_up(&owner, &bazaar).await.expect("both models are set up");

        let [mut paid, mut unpaid, mut bare] = <[Samples; 3]>::default();
        first_token(&owner, "routstr").await;
        for _ in 1..RUNS {
            paid.add(first_token(&owner, "routstr").await);
            let sent = owner.departures(1).await.expect("the record is read").departures[0].id;
            bare.add(bare_call(&bazaar, &owner.departure_body(sent).await.expect("it has the body")).await);
            unpaid.add(first_token(&owner, "openai").await);
        }
        core.close().await;
        let row = |name: &str, baseline| Comparison {
            name: name.to_owned(),
            unit: "ms",
            skerry: paid.clone(),
            baseline,
            target: Some(1.2),
        };
        vec![
            row("Paid first token, to a bare call", bare),
            row("Paid first token, to an unpaid turn", unpaid),
        ]
    })
}

async fn set_up(owner: &Door, bazaar: &Bazaar) -> skerry_protocol::Reply<()> {
    owner.set_access(None, Category::ALL.to_vec(), Access::Cloud).await?;
    let unpaid = ModelServer { url: Some(bazaar.its("unpaid")), ..ModelServer::new(Provider::Openai) };
    owner.add_model(unpaid, ScriptedModel::MODEL.into()).await?;
    owner.change_routstr(RoutstrChange::Relays { relays: vec![bazaar.its("relay")] }).await?;
    owner
        .change_routstr(RoutstrChange::Pin(PinnedProvider { address: bazaar.its("provider"), typed: true }))
        .await?;
    owner.change_routstr(RoutstrChange::Switch { on: true }).await?;
    owner.set_mint(bazaar.its("mint"), None).await?;
    owner.fund_by_token(Entered::new(bazaar.its("token"))).await?;
    owner.set_budget(1000).await.map(drop)
}

async fn first_token(owner: &Door, model: &str) -> f64 {
    let question = Input::Text { text: "Write a line on what fills a disk.".to_owned() };
    let ask = Ask { model: Some(model.to_owned()), ..Ask::new(Place::NewChat, question) };
    let (asked, mut took) = (Instant::now(), None);
    let mut turn = owner.ask(ask).await.expect("the turn begins");
    loop {
        match turn.next().await {
            Some(Event::Status { .. }) => {}
            Some(Event::Token { .. }) => took = took.or(Some(asked.elapsed())),
            Some(Event::Done { by: Author::Model { provider, .. }, notice: None, .. })
                if provider == model =>
            {
                return took.expect("the reply was streamed").as_secs_f64() * 1000.0;
            }
            other => panic!("{model} did not answer: {other:?}"),
        }
    }
}

async fn bare_call(bazaar: &Bazaar, body: &str) -> f64 {
    let body = serde_json::from_str(body).expect("a request is JSON");
    let request = ApiClient::new(&bazaar.its("unpaid"), None).post("/v1/chat/completions", &body);
    let asked = Instant::now();
    let first = request.send().await.expect("the model answers").chunk().await.expect("it streams");
    let took = asked.elapsed();
    assert!(String::from_utf8_lossy(&first.expect("it says something")).contains("Logs"));
    took.as_secs_f64() * 1000.0
}
