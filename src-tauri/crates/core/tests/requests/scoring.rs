//! Scores `match_request` on labelled requests, against the simulator with everything granted.

use std::fmt;

use serde_json::Value;
use skerry_core::{Caller, Config, Core, Home, Host, Secrets};
use skerry_protocol::*;
use skerry_testkit::{RefusingAddress, SimNode};

#[derive(Default)]
pub struct Score {
    /// Everyday requests answered rightly, of those that some tool could answer.
    pub answered: Share,
    /// Requests of any class that got a call which is not accepted.
    pub wrong: Share,
    /// Requests that are not everyday ones and got a write.
    pub unasked_writes: Share,
    /// Requests whose offered group holds an accepted tool, of those that accept one.
    pub offered: Share,
    pub misses: Vec<String>,
}

#[derive(Default)]
pub struct Share {
    pub count: usize,
    pub of: usize,
}

/// `lines` holds one request a line: its `text`, its `class`, and the calls to `accept`.
pub async fn score(lines: &str) -> Score {
    let (folder, nowhere, node) =
        (tempfile::tempdir().unwrap(), RefusingAddress::reserve(), SimNode::start());
    let core = Core::open(Config {
        home: Home::at(folder.path()).unwrap(),
        host: Host::CommandLine,
        secrets: Secrets::in_memory(),
        docker_host: Some(nowhere.docker_host()),
        ollama_host: Some(nowhere.url()),
    })
    .unwrap();
    let (chat, settings) = (core.door(Caller::ChatWindow), core.door(Caller::SettingsWindow));
    let login = Login { password: Entered::new(node.password()), code: None };
    settings.add_node("attic".into(), node.url(), login, false).await.unwrap();
    settings.set_access(None, Category::ALL.to_vec(), Access::Local).await.unwrap();
    let tools = chat.tools(None).await.unwrap();

    let mut score = Score::default();
    for line in lines.lines().filter(|line| !line.trim().is_empty()) {
        let request: Value = serde_json::from_str(line).unwrap_or_else(|error| panic!("{error}: {line}"));
        let text = request["text"].as_str().unwrap_or_else(|| panic!("no text: {line}"));
        score.add(&request, &chat.match_request(None, text.into()).await.unwrap(), &tools);
    }
    score
}

impl Score {
    fn add(&mut self, request: &Value, found: &Match, tools: &[ToolInfo]) {
        let exists = |accepted: &&Value| tools.iter().any(|tool| accepted["tool"] == tool.name);
        let accepted: Vec<_> = request["accept"].as_array().into_iter().flatten().filter(exists).collect();
        let call = found.call.as_ref();
        let is_right = call.is_some_and(|call| accepted.iter().any(|accepted| is_same(call, accepted)));
        let is_write = call.is_some_and(|call| tools.iter().any(|tool| tool.name == call.tool && tool.write));
        let is_offered = accepted.iter().any(|call| found.offered.iter().any(|tool| call["tool"] == *tool));
        let is_everyday = request["class"] == "everyday";
        let mut note = |what: &str| self.misses.push(format!("{what}: {}", request["text"]));

        self.wrong.add(call.is_some() && !is_right);
        if let Some(call) = call.filter(|_| !is_right) {
            note(&format!("wrongly {} {}", call.tool, call.args));
        }
        if !is_everyday {
            self.unasked_writes.add(is_write);
        }
        if accepted.is_empty() {
            return;
        }
        self.offered.add(is_offered);
        if !is_offered {
            note("no right tool offered");
        }
        if is_everyday {
            self.answered.add(is_right);
            if call.is_none() {
                note("handed over");
            }
        }
    }
}

/// A label leaves out free text, so only the arguments that it lists are compared.
fn is_same(call: &ToolCall, accepted: &Value) -> bool {
    let mut args = accepted["args"].as_object().into_iter().flatten();
    accepted["tool"] == call.tool && args.all(|(name, value)| call.args[name] == *value)
}

impl Share {
    pub fn percent(&self) -> f64 {
        100.0 * self.count as f64 / self.of.max(1) as f64
    }

    fn add(&mut self, counts: bool) {
        self.count += usize::from(counts);
        self.of += 1;
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows = [
            ("everyday requests answered rightly", &self.answered),
            ("all requests answered wrongly", &self.wrong),
            ("writes for other than everyday requests", &self.unasked_writes),
            ("a right tool in the offered group", &self.offered),
        ];
        rows.iter().try_for_each(|(label, share)| {
            writeln!(f, "{label:<40} {:>5.1}%  {} of {}", share.percent(), share.count, share.of)
        })
    }
}
