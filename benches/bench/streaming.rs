//! A film through the desktop's media server, against downloading it straight from the node.

use std::time::Instant;

use serde_json::{Value, json};
use skerry_core::Home;
use skerry_protocol::{Everyday, MediaAddress, MediaRef, MediaUse, Remote};
use skerry_server::Client;
use skerry_testkit::{ApiClient, ApiResponse};
use tokio::runtime::Runtime;

use crate::{
    calling::sign_in,
    report::{Comparison, Samples},
    running::Running,
    setting::Setting,
};

const GIGABIT_IN_BYTES: f64 = 125e6;
/// A debug build only shows that this part works.
const FILM_BYTES: usize = if cfg!(debug_assertions) { 100_000_000 } else { 2_000_000_000 };
const PATH: &str = "Photos/film.mp4";
const ROUNDS: usize = 2;
const MEMORY_SAMPLES: usize = 10;

pub fn compare() -> Vec<Comparison> {
    eprintln!("Measuring streaming.");
    let setting = Setting::new(false);
    setting.node.put_blank_file(PATH, FILM_BYTES);
    setting.node.limit_speed(GIGABIT_IN_BYTES);
    setting.desk.skerry(&["grant", "media"]);
    let desktop = Running::skerry(&setting.desk);
    desktop.wait_until_idle();

    let [mut streamed, mut direct, mut early, mut late]: [Samples; 4] = Default::default();
    Runtime::new().expect("a runtime starts").block_on(async {
        let (through, node) =
            (ApiClient::new(&address(&setting).await, None), ApiClient::new(&setting.node.url(), None));
        let token = file_token(&setting, &node).await;
        for round in 0..ROUNDS {
            let raw = node.get(&format!("/app/filebrowser/api/raw/{PATH}")).header("X-Auth", &token);
            direct.add(download(raw.header("Range", "bytes=0-").send(), || 0.0).await.0);
            let (seconds, memory) = download(through.get("").send(), || desktop.own_memory()).await;
            streamed.add(seconds);
            if round == 0 {
                early.add(memory[0]);
            }
            late.add(memory.into_iter().fold(0.0, f64::max));
        }
    });
    let row = |name: &str, unit, skerry, baseline, target| Comparison {
        name: name.to_owned(),
        unit,
        skerry,
        baseline,
        target: Some(target),
    };
    vec![
        row("Streaming 2 GB at 1 Gbit/s", "s", streamed, direct, 1.11),
        row("Memory at its peak while streaming", "MiB", late, early, 1.1),
    ]
}

/// Its seconds, and what `sample` said after each equal share of it.
async fn download<E: std::fmt::Debug>(
    request: impl Future<Output = Result<ApiResponse, E>>,
    sample: impl Fn() -> f64,
) -> (f64, Vec<f64>) {
    let (started, mut received, mut samples) = (Instant::now(), 0, Vec::new());
    let mut reply = request.await.expect("it answers");
    while let Some(chunk) = reply.chunk().await.expect("the film is whole") {
        received += chunk.len();
        if received * MEMORY_SAMPLES / FILM_BYTES > samples.len() {
            samples.push(sample());
        }
    }
    assert_eq!(received, FILM_BYTES);
    (started.elapsed().as_secs_f64(), samples)
}

async fn address(setting: &Setting) -> String {
    let home = Home::at(setting.desk.data_folder()).expect("the data folder is there");
    let desktop = Remote(Client::join(&home).expect("the lock is read").expect("the desktop runs"));
    let media = MediaRef::File { node: "attic".to_owned(), path: PATH.to_owned() };
    match desktop.media_addresses(vec![MediaUse::Play { media }]).await.expect("it answers").remove(0) {
        MediaAddress::Ready { url } => url,
        MediaAddress::Refused { problem } => panic!("{problem}"),
    }
}

async fn file_token(setting: &Setting, node: &ApiClient) -> String {
    let (cookies, csrf) = sign_in(setting).await;
    let request = node.post("/rpc/v1", &json!({ "method": "app.filebrowser-token" }));
    let reply =
        request.header("Cookie", cookies).header("X-CSRF-Token", csrf).send().await.expect("it answers");
    let reply: Value = reply.json().await.expect("it is JSON");
    reply["result"]["token"].as_str().expect("the node gives a token").to_owned()
}
