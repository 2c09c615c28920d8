//! From Enter to a model's first token on real Ollama, against a plain loop that sends every tool
//! after Enter. The core runs in this process, and is told of keystrokes as a window tells it.

use std::{
    process::Command,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use skerry_core::{Caller, Config, Core, Door, Home, Host, Secrets, Turn};
use skerry_protocol::{
    Access, Ask, Category, Entered, Event, Everyday, Input, Limits, Login, Manage, Place, ToolInfo,
};
use skerry_testkit::{RealOllama, RefusingAddress, SimNode};
use tokio::time::{interval, sleep};

use crate::{
    programs::output,
    report::{Comparison, Samples},
};

/// The questions are its first few that need a model, so none was picked for being quick.
const REQUESTS: &str = include_str!("../../src-tauri/crates/core/tests/requests/sample.jsonl");
const QUESTIONS: usize = 5;
const KEYSTROKE: Duration = Duration::from_millis(200);
/// All keep the first one's tools. The instant path answers the third, which adds a tool's result.
const CONVERSATION: [&str; 5] =
    ["Tell me a joke.", "Say that more briefly.", "disk space", "Put that in one sentence.", "Thank you!"];
/// The tiny model can ramble for a thousand.
const MOST_PIECES: usize = 24;
/// What any two prompts of one template start with.
const OPENING_TOKENS: u32 = 4;

struct Bench {
    ollama: RealOllama,
    window: Door,
}

pub fn compare() -> Vec<Comparison> {
    eprintln!("Measuring the first token.");
    let (ollama, node, nowhere) = (RealOllama::start(), SimNode::start(), RefusingAddress::reserve());
    let folder = tempfile::tempdir().expect("a scratch folder is made");
    tokio::runtime::Runtime::new().expect("a runtime starts").block_on(async {
        let config = Config {
            home: Home::at(folder.path()).expect("the data folder is made"),
            host: Host::CommandLine,
            secrets: Secrets::in_memory(),
            docker_host: Some(nowhere.docker_host()),
            ollama_host: Some(ollama.url()),
        };
        let core = Core::open(config).expect("the core opens");
        let settings = core.door(Caller::SettingsWindow);
        let login = Login { password: Entered::new(node.password()), code: None };
        settings.add_node("attic".into(), node.url(), login, false).await.expect("the node is added");
        settings.set_access(None, Category::ALL.to_vec(), Access::Local).await.expect("all is opened");

        let bench = Bench { ollama, window: core.door(Caller::ChatWindow) };
        let mut comparisons = bench.first_tokens().await;
        comparisons.push(bench.reuse().await);
        comparisons
    })
}

impl Bench {
    async fn first_tokens(&self) -> Vec<Comparison> {
        let tools = self.window.tools(None).await.expect("the tools are listed");
        let requests =
            REQUESTS.lines().map(|line| serde_json::from_str::<Value>(line).expect("a line is JSON"));
        let [mut typed, mut pasted, mut baseline] = <[Samples; 3]>::default();
        for request in requests.filter(|request| request["class"] == "model").take(QUESTIONS) {
            let question = request["text"].as_str().expect("a request has a text");
            self.empty_the_cache().await;
            let plain = self.plain_loop(question, &tools);
            let plain_prompt = self.ollama.last_prompt();
            assert!(plain_prompt.cached <= OPENING_TOKENS, "the cache was not cold: {plain_prompt:?}");
            baseline.add(plain);
            eprintln!("{question}\n  plain  {plain:6.0} ms, {plain_prompt:?}");

            for (how, samples) in [("typed", &mut typed), ("pasted", &mut pasted)] {
                self.empty_the_cache().await;
                let took = self.first_token(question, how == "typed").await;
                samples.add(took);
                eprintln!("  {how:6} {took:6.0} ms, {:?}", self.ollama.last_prompt());
            }
        }
        let row = |name: &str, skerry, times_sooner: f64| Comparison {
            name: name.to_owned(),
            unit: "ms",
            skerry,
            baseline: baseline.clone(),
            target: Some(1.0 / times_sooner),
        };
        vec![row("First token, typed", typed, 20.0), row("First token, pasted", pasted, 4.0)]
    }

    /// Enter is one more keystroke after typing, and follows a paste at once.
    async fn first_token(&self, question: &str, is_typed: bool) -> f64 {
        let draft = |text: &str| Ask::new(Place::NewChat, Input::Text { text: text.to_owned() });
        let mut keys = interval(KEYSTROKE);
        let ends = question.char_indices().map(|(at, c)| at + c.len_utf8());
        for end in ends.filter(|&end| is_typed || end == question.len()) {
            keys.tick().await;
            self.window.read_ahead(draft(&question[..end])).await.expect("a draft is taken");
        }
        if is_typed {
            keys.tick().await;
        }
        let entered = Instant::now();
        let mut turn = self.window.ask(draft(question)).await.expect("the turn begins");
        loop {
            match turn.next().await {
                Some(Event::Status { .. }) => {}
                Some(Event::Token { .. }) => break,
                other => panic!("{question:?} was not answered by the model: {other:?}"),
            }
        }
        let took = entered.elapsed();
        finish(turn, 0).await;
        took.as_secs_f64() * 1000.0
    }

    /// As curl counts it. The loop gets a shorter system prompt than Skerry's, and no `node` argument.
    fn plain_loop(&self, question: &str, tools: &[ToolInfo]) -> f64 {
        let function = |tool: &ToolInfo| {
            let mut schema = tool.schema.clone();
            schema["properties"].as_object_mut().and_then(|properties| properties.remove("node"));
            let function =
                json!({ "name": tool.name, "description": tool.description, "parameters": schema });
            json!({ "type": "function", "function": function })
        };
        let messages = [("system", "You manage the owner's home server."), ("user", question)];
        let messages = messages.map(|(role, content)| json!({ "role": role, "content": content }));
        let tools: Value = tools.iter().map(function).collect();
        self.one_token("chat", json!({ "messages": messages, "tools": tools }))
    }

    /// It also loads the model, the first time.
    async fn empty_the_cache(&self) {
        self.one_token("generate", json!({ "prompt": "Something else.", "raw": true }));
        // Ollama's threads spin for a moment after a reply.
        sleep(Duration::from_millis(300)).await;
    }

    /// Milliseconds until the reply starts, which Ollama holds back until it has a token.
    fn one_token(&self, endpoint: &str, mut body: Value) -> f64 {
        body["model"] = RealOllama::MODEL.into();
        // Skerry's own size, or each side would load the model anew.
        body["options"] = json!({ "num_ctx": Limits::default().context_tokens, "num_predict": 1 });
        let mut curl = Command::new("curl");
        curl.args(["--disable", "--silent", "--fail", "--noproxy", "*", "--header", "Expect:"]);
        curl.args([
            "--output",
            "/dev/null",
            "--write-out",
            "%{time_starttransfer}",
            "--data",
            &body.to_string(),
        ]);
        let seconds = output(curl.arg(format!("{}/api/{endpoint}", self.ollama.url())));
        seconds.parse::<f64>().expect("the time is a number") * 1000.0
    }

    /// Summed over a chat with no read-ahead, so that a single token read twice misses the target.
    async fn reuse(&self) -> Comparison {
        let (mut place, mut before, mut read_again, mut earlier) = (Place::NewChat, 0u32, 0, 0);
        for text in CONVERSATION {
            let is_instant =
                self.window.match_request(None, text.into()).await.expect("it is matched").call.is_some();
            let turn = self.window.ask(Ask::new(place, Input::Text { text: text.into() })).await;
            let turn = turn.expect("the turn begins");
            place = Place::Chat { chat: turn.chat().expect("the turn has a chat").clone() };
            finish(turn, MOST_PIECES).await;
            if !is_instant {
                let prompt = self.ollama.last_prompt();
                assert!(prompt.all > before, "{text:?} did not reach the model");
                read_again += before.saturating_sub(prompt.cached);
                earlier += std::mem::replace(&mut before, prompt.all);
            }
        }
        let [skerry, baseline] = [read_again, earlier].map(|tokens| {
            let mut total = Samples::default();
            total.add(tokens.into());
            total
        });
        Comparison {
            name: "Earlier prompts read again".to_owned(),
            unit: "tokens",
            skerry,
            baseline,
            target: Some(0.0),
        }
    }
}

/// Stops the turn after this many more pieces of its reply, and waits for its end.
async fn finish(mut turn: Turn, mut pieces: usize) {
    loop {
        if pieces == 0 {
            turn.cancel();
        }
        match turn.next().await {
            Some(Event::Token { .. }) => pieces = pieces.saturating_sub(1),
            Some(_) => {}
            None => return,
        }
    }
}
