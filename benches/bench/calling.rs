//! A tool call over HTTP and over MCP, against the bare call to the node that it makes.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    sync::Arc,
    time::Instant,
};

use serde_json::{Value, json};
use skerry_testkit::ApiClient;
use tokio::{runtime::Runtime, task::JoinSet};

use crate::{
    programs::output,
    report::{Comparison, Samples},
    setting::Setting,
};

const METHOD: &str = "system.disk-status";
/// The first only warms up.
const ROUNDS: usize = 6;
const CALLS_A_ROUND: usize = 20;

/// One client, which keeps its connection.
enum Caller {
    Node { client: ApiClient, cookies: String, csrf: String },
    Http(ApiClient),
    Mcp { client: ApiClient, session: String },
}

pub struct Server(Child);

pub fn compare() -> Vec<Comparison> {
    eprintln!("Measuring HTTP and MCP.");
    let setting = Setting::new(false);
    let token = output(
        setting.desk.built("skerry").args(["token", "create", "bench", "--grant", "system", "--rate", "0"]),
    );
    let (_server, url) = Server::start(&setting);
    Runtime::new().expect("a runtime starts").block_on(async {
        let (cookies, csrf) = sign_in(&setting).await;
        let mut comparisons = Vec::new();
        for (count, clients) in [(1, "1 client"), (50, "50 clients")] {
            let mut sides: [Vec<Arc<Caller>>; 3] = Default::default();
            for _ in 0..count {
                let [http, mcp] = [(); 2].map(|()| ApiClient::new(&url, Some(token.trim())));
                let client = ApiClient::new(&setting.node.url(), None);
                sides[0].push(Caller::Node { client, cookies: cookies.clone(), csrf: csrf.clone() }.into());
                sides[1].push(Caller::Http(http).into());
                sides[2].push(Caller::Mcp { session: mcp.begin_mcp().await, client: mcp }.into());
            }
            let [baseline, http, mcp] = race(&setting, &sides).await;
            comparisons.extend([("HTTP", http), ("MCP", mcp)].map(|(door, skerry)| Comparison {
                name: format!("Tool call over {door}, {clients}"),
                unit: "ms",
                skerry,
                baseline: baseline.clone(),
                target: Some(1.2),
            }));
        }
        comparisons
    })
}

/// The sides take turns. Within a turn, each of a side's clients calls again as soon as it is answered.
async fn race(setting: &Setting, sides: &[Vec<Arc<Caller>>; 3]) -> [Samples; 3] {
    let mut samples: [Samples; 3] = Default::default();
    for round in 0..ROUNDS {
        for (callers, samples) in sides.iter().zip(&mut samples) {
            setting.node.forget_requests();
            let calling = callers.iter().cloned().map(|caller| async move {
                let mut times = Vec::new();
                for number in 0..CALLS_A_ROUND {
                    times.push(caller.time(round * CALLS_A_ROUND + number + 1).await);
                }
                times
            });
            let times = calling.collect::<JoinSet<_>>().join_all().await.concat();
            // A remembered or shared answer would be quick too.
            assert_eq!(setting.node.count(METHOD), times.len());
            times.into_iter().filter(|_| round > 0).for_each(|time| samples.add(time));
        }
    }
    samples
}

impl Caller {
    /// In milliseconds, to the end of the reply.
    async fn time(&self, id: usize) -> f64 {
        let started = Instant::now();
        let request = match self {
            Self::Node { client, cookies, csrf } => client
                .post("/rpc/v1", &json!({ "method": METHOD }))
                .header("Cookie", cookies)
                .header("X-CSRF-Token", csrf),
            Self::Http(client) => client.post("/api/tools/disk_status", &json!({})),
            Self::Mcp { client, session } => {
                let params = json!({ "name": "disk_status", "arguments": {} });
                client.post_mcp(
                    session,
                    &json!({ "jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params }),
                )
            }
        };
        let reply = request.send().await.expect("it answers").text().await.expect("the reply is whole");
        let took = started.elapsed();
        assert!(reply.contains(if matches!(self, Self::Node { .. }) { "62" } else { "62% used" }), "{reply}");
        took.as_secs_f64() * 1000.0
    }
}

/// The cookies, and the token against forgery.
pub async fn sign_in(setting: &Setting) -> (String, String) {
    let login = json!({ "method": "auth.login", "params": { "password": setting.node.password() } });
    let reply =
        ApiClient::new(&setting.node.url(), None).post("/rpc/v1", &login).send().await.expect("it answers");
    let set = reply.headers().get_all("set-cookie").iter();
    let cookies: Vec<_> = set.filter_map(|cookie| cookie.to_str().ok()?.split(';').next()).collect();
    let csrf =
        cookies.iter().find_map(|cookie| cookie.strip_prefix("csrf_token=")).expect("the node sets it");
    (cookies.join("; "), csrf.to_owned())
}

impl Server {
    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn start(setting: &Setting) -> (Self, String) {
        let mut command = setting.desk.built("skerry");
        command.args(["serve", "--port", "0", "--json"]).stdout(Stdio::piped());
        let mut server = Self(command.spawn().expect("the program starts"));
        let line = BufReader::new(server.0.stdout.as_mut().expect("it is piped")).lines().next();
        let line: Value =
            serde_json::from_str(&line.and_then(Result::ok).expect("it listens")).expect("it is JSON");
        (server, line["url"].as_str().expect("it names its address").to_owned())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
