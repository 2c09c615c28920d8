//! The limits on a message, a request, a turn and a model's stream.

use std::{
    process::Stdio,
    sync::atomic::{AtomicU32, Ordering},
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use skerry_testkit::{ApiClient, Script, ScriptedModel};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
    time::timeout,
};

use super::{QUICKLY, capped, capped_desktop, finish, huge_line, run};
use crate::harness::Rig;

#[tokio::test]
async fn an_overlong_message_is_refused_by_argument_and_by_standard_input() {
    let rig = Rig::fresh().await;
    run(&rig, &["ask", &"a".repeat(64 * 1024 + 1)]).await.says(1, "64 KiB").within(QUICKLY);

    let token = rig.desk.skerry(&["token", "create", "agent", "--grant", "system"]);
    for (door, code, words) in [("match", 0, "64 KiB"), ("mcp", 2, "512 KiB")] {
        let mut command = capped(&rig, &[door]);
        command.env("SKERRY_TOKEN", &token).stdin(huge_line());
        // The whole line must be read, to find the next.
        finish(command).await.says(code, words).within(3 * QUICKLY);
    }
}

#[tokio::test]
async fn the_api_refuses_a_large_body_and_frees_the_seats_of_idle_connections() {
    let rig = Rig::fresh().await;
    rig.desk.skerry(&["grant", "system"]);
    let token = rig.desk.skerry(&["token", "create", "cron", "--grant", "system"]);
    let mut server =
        capped(&rig, &["serve", "--port", "0", "--json"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let ready: Value = serde_json::from_str(&lines.next_line().await.unwrap().unwrap()).unwrap();
    let url = ready["url"].as_str().unwrap();
    let connect = async |sent: &str| {
        let mut connection = TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
        connection.write_all(sent.as_bytes()).await.unwrap();
        connection
    };
    let disk =
        async || ApiClient::new(url, Some(&token)).post("/api/tools/disk_status", &json!({})).send().await;

    let head = format!("POST /api/chat HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n");
    let (mut large, mut reply) =
        (connect(&format!("{head}Content-Length: 9000000000\r\n\r\n")).await, String::new());
    timeout(QUICKLY, large.read_to_string(&mut reply)).await.unwrap().unwrap();
    assert!(reply.starts_with("HTTP/1.1 413") && reply.contains("512 KiB"), "{reply}");

    let (mut idle, started) = (Vec::new(), Instant::now());
    for sent in ["", "GET /api", "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"].iter().cycle().take(512) {
        idle.push(connect(sent).await);
    }
    assert!(disk().await.is_err());
    for mut connection in idle {
        timeout(Duration::from_secs(60), connection.read_to_end(&mut Vec::new())).await.unwrap().unwrap();
    }
    assert!(started.elapsed() >= Duration::from_secs(30));
    assert_eq!(disk().await.unwrap().status(), 200);
}

#[tokio::test]
async fn a_model_that_never_stops_is_cut_off_at_a_named_limit() {
    let mut rig = Rig::fresh().await;
    let model = rig.start_model();
    talk_without_end(&rig, &model).await;

    let app = capped_desktop(&rig).await;
    talk_without_end(&rig, &model).await;
    run(&rig, &["ask", &"a".repeat(64 * 1024 + 1)]).await.says(1, "64 KiB").within(QUICKLY);
    assert!(app.end_with("TERM").await.success());
}

async fn talk_without_end(rig: &Rig, model: &ScriptedModel) {
    for (script, limit) in [
        (Script::new().bytes([b'a'; 8192]), "longer than 1 MiB"),
        (Script::new().say(&"a".repeat(1000)), "past 64 KiB"),
        (Script::new().think(&"hm".repeat(5000)), "past 8 MiB"),
        (Script::new().call("disk_status", json!({ "all": vec![0; 5000] })), "calls went on past 1 MiB"),
    ] {
        model.will_always(script.endless());
        run(rig, &["ask", "use your judgement"]).await.says(1, limit).within(QUICKLY);
    }
}

#[tokio::test]
async fn a_model_that_calls_without_end_gets_eight_rounds_of_eight_calls_and_a_page_of_each() {
    let mut rig = Rig::granting(&["apps"]).await;
    let (model, lines) = (rig.start_model(), AtomicU32::new(10));
    rig.node.edit_app("lnd", |lnd| lnd.stdout = vec!["ahoy ".repeat(100); 12]);
    model.will_answer(move |_| {
        let args = || json!({ "app": "lnd", "lines": lines.fetch_add(1, Ordering::Relaxed) });
        (0..100).fold(Script::new(), |script, _| script.call("app_logs", args()))
    });

    let ran = run(&rig, &["ask", "use your judgement", "--json"]).await.says(0, "did not finish");

    // The last round is for the answer.
    assert_eq!((model.chats().len(), ran.events("tool_call")), (8, 7 * 8));
    let longest = model.tool_results().iter().map(|result| result.chars().count()).max().unwrap();
    assert!((3000..=4000).contains(&longest), "{longest}");
}
