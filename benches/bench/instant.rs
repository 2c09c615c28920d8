//! The instant path, against the same question through a warm two-call loop on real Ollama.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use skerry_testkit::RealOllama;

use crate::{
    asking::signed_in_curl,
    programs::output,
    report::{Comparison, Samples},
    setting::Setting,
};

const QUESTION: &str = "how much disk space is left?";
/// About as long as the instant path's own sentence, so that a rambling model does not flatter it.
const ANSWER_TOKENS: u32 = 32;
const WARM_UP_ROUNDS: usize = 2;
const ROUNDS: usize = 15;

pub fn compare() -> Vec<Comparison> {
    eprintln!("Measuring the instant path against a model.");
    let (setting, ollama) = (Setting::new(false), RealOllama::start());
    [(0, "Instant answer", Some(1.0 / 20.0)), (20, "Instant answer, node 20 ms away", None)]
        .map(|(latency, name, target)| {
            setting.node.set_latency(Duration::from_millis(latency));
            let (mut skerry, mut baseline) = (Samples::default(), Samples::default());
            for round in 0..WARM_UP_ROUNDS + ROUNDS {
                let by_model = model_loop(&setting, &ollama);
                // Ollama's threads spin for a moment after a reply.
                std::thread::sleep(Duration::from_millis(300));
                let started = Instant::now();
                let printed = output(setting.desk.built("skerry").args(["ask", QUESTION]));
                let took = started.elapsed();

                assert!(printed.contains("(62% used)"), "skerry printed {printed}");
                if round >= WARM_UP_ROUNDS {
                    skerry.add(took.as_secs_f64() * 1000.0);
                    baseline.add(by_model);
                }
            }
            Comparison { name: name.to_owned(), unit: "ms", skerry, baseline, target }
        })
        .into()
}

/// Milliseconds spent in the three requests, as curl counts them: its own start-up is left out.
/// The tiny model cannot choose a tool, so a schema holds it to the right call.
fn model_loop(setting: &Setting, ollama: &RealOllama) -> f64 {
    let mut spent = 0.0;
    let mut timed = |mut curl: std::process::Command| {
        let printed = output(curl.args(["--write-out", "\n%{time_total}"]));
        let (body, seconds) = printed.rsplit_once('\n').expect("curl prints its time last");
        spent += seconds.parse::<f64>().expect("the time is a number") * 1000.0;
        serde_json::from_str::<Value>(body).expect("the reply is JSON")
    };
    let chat = |messages: &[Value], format: Value| {
        let tool = json!({ "type": "function", "function": { "name": "disk_status", "description": "Used and free disk space." } });
        let body = json!({
            "model": RealOllama::MODEL, "messages": messages, "tools": [tool], "format": format,
            "stream": false, "options": { "num_predict": ANSWER_TOKENS },
        });
        let mut curl = setting.desk.command("curl");
        curl.args(["--silent", "--fail", "--data", &body.to_string(), &format!("{}/api/chat", ollama.url())]);
        curl
    };

    let mut messages = vec![json!({ "role": "user", "content": QUESTION })];
    let call = json!({
        "type": "object", "required": ["name", "arguments"],
        "properties": { "name": { "const": "disk_status" }, "arguments": { "const": {} } },
    });
    let asked = timed(chat(&messages, call))["message"].take();
    assert!(asked.to_string().contains("disk_status"), "the model said {asked}");
    let result = timed(signed_in_curl(setting))["result"].to_string();
    messages.extend([asked, json!({ "role": "tool", "content": result })]);
    let answer = timed(chat(&messages, Value::Null));
    assert!(answer["eval_count"].as_u64() > Some(0), "the model said {answer}");
    spent
}
