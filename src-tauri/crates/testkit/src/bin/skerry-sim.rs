//! Runs the simulated node until it is killed, for work on the UI and for benchmarks.

use std::time::Duration;

use clap::Parser;
use serde_json::{Value, json};
use skerry_testkit::{Failure, Script, ScriptedModel, SimNode, SimOptions};

const WORD_PACE: Duration = Duration::from_millis(25);

const MARKDOWN: &str = "This reply is **scripted**, so it is the same whatever you ask.\n\n\
    ### What it shows\n\n\
    - A list with `inline code` and *emphasis*\n\
    - A [link](https://example.org/docs), which must be confirmed\n\n\
    | App | Needs |\n|---|---|\n| LND | Bitcoin |\n| Mempool | Bitcoin, ElectrumX |\n\n\
    ```sh\nskerry ask \"disk space\"\n```\n\n\
    > Name one of the offered tools, such as `system_status`, to have it called.";

/// A simulated Archipelago node on loopback. Prints one NAME=value a line, the last being URL.
#[derive(Parser)]
struct Options {
    /// 0 takes a free port
    #[arg(long, default_value_t = 0)]
    port: u16,
    /// Serve HTTPS with a self-signed certificate
    #[arg(long)]
    tls: bool,
    /// Delay every request
    #[arg(long, default_value_t = 0)]
    latency_ms: u64,
    /// Ask for a second factor. Each code works once, and the next is one higher
    #[arg(long)]
    totp: bool,
    /// How many apps are installed [default: 13]
    #[arg(long)]
    apps: Option<usize>,
    /// How long a start, stop or restart takes
    #[arg(long, default_value_t = 2500)]
    operation_ms: u64,
    /// Make every start, stop and restart of this app fail silently
    #[arg(long, value_name = "APP")]
    failing: Vec<String>,
    /// Fill the node and its peers with films, music, podcasts and pictures
    #[arg(long)]
    library: bool,
    /// Also run a scripted Ollama, on this port or a free one
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "0")]
    ollama: Option<u16>,
}

fn main() {
    let options = Options::parse();
    let node = SimNode::start_with(SimOptions {
        port: options.port,
        tls: options.tls,
        totp: options.totp,
        latency: Duration::from_millis(options.latency_ms),
        apps: options.apps,
    });
    node.set_operation_time(Duration::from_millis(options.operation_ms));
    if options.library {
        node.stock_library();
    }
    for app in &options.failing {
        node.fail_silently(app, Failure::NothingHappens);
    }
    let ollama = options.ollama.map(ScriptedModel::start_on);
    if let Some(ollama) = &ollama {
        ollama.will_answer(|request| improvise(request).paced(WORD_PACE));
        println!("OLLAMA_HOST={}", ollama.url());
    }
    if options.totp {
        println!("TOTP_CODE={}\nBACKUP_CODE={}", node.totp_code(), node.backup_code());
    }
    println!("PASSWORD={}\nURL={}", node.password(), node.url());
    loop {
        std::thread::park();
    }
}

/// Calls the offered tool that the question names, or else lists the apps, and then answers in Markdown.
fn improvise(request: &Value) -> Script {
    let last = request["messages"].as_array().and_then(|messages| messages.last());
    let question =
        last.filter(|message| message["role"] == "user").and_then(|message| message["content"].as_str());
    let tools = request["tools"].as_array().into_iter().flatten();
    let offered: Vec<_> = tools.filter_map(|tool| tool["function"]["name"].as_str()).collect();
    let tool = question.and_then(|question| {
        let named = offered.iter().find(|name| question.contains(**name));
        named.or_else(|| offered.iter().find(|name| **name == "apps_list"))
    });
    match tool {
        Some(tool) if tool.starts_with("app_") => Script::new().call(tool, json!({ "app": "lnd" })),
        Some(tool) => Script::new().call(tool, json!({})),
        None => Script::new().say(MARKDOWN),
    }
}
