//! What a long sitting costs in memory, and waiting in the tray in processor time.

use std::{thread, time::Duration};

use serde_json::json;
use skerry_testkit::Panel;

use super::{
    door::{Entrance, SCRIPT},
    world::World,
};
use crate::{
    launching::IDLE_AFTER,
    quick::wait_until,
    random,
    report::{Comparison, Samples},
    running::{Running, anonymous_memory_of},
};

const TURNS: usize = 1000;
const TURNS_A_CHAT: usize = 50;
/// Memory is compared between this many chats at the end, and as many after as many to warm up.
/// Fewer would catch the web process at one end of its garbage collection.
const CHATS_COMPARED: usize = 5;
/// As long as the watcher's round and the node's pings.
const QUIET_SPELL: Duration = Duration::from_secs(30);

pub async fn memory(mut entrance: Entrance<'_>) -> [Comparison; 2] {
    eprintln!("Measuring memory over {TURNS} turns.");
    let setting = &entrance.world.setting;
    setting.node.set_latency(Duration::ZERO);

    let desktop = entrance.desktop();
    desktop.turn_to("quick.html").await;
    setting.desk.screen.press("Escape");
    desktop.turn_to("chat.html").await;
    let in_window = over_many_turns("window", async |texts| {
        let failures: Result<usize, _> = desktop.run(SCRIPT, &format!("manyTurns({})", json!(texts))).await;
        assert_eq!(failures, Ok(0), "turns that failed");
        desktop.app.anonymous_memory()
    })
    .await;

    entrance.quit_desktop();
    let over_http = over_many_turns("HTTP", async |texts| {
        for text in texts {
            let reply = entrance.api.post("/api/chat", &json!({ "text": text })).send().await;
            let events = reply.expect("it answers").text().await.expect("the reply is whole");
            assert!(events.contains(r#""type":"done""#), "{events}");
        }
        anonymous_memory_of(entrance.server.id())
    })
    .await;
    [in_window, over_http]
}

/// `chat` sends its texts in turn, and gives the memory afterwards.
async fn over_many_turns(door: &str, chat: impl AsyncFn(Vec<String>) -> f64) -> Comparison {
    let (mut random, mut readings) = (random::numbers(TURNS as u64), Vec::new());
    for _ in 0..TURNS / TURNS_A_CHAT {
        let text = |turn| match turn % 4 {
            0 => "disk space".to_owned(),
            1 => "is lnd running?".to_owned(),
            2 => "show the lnd logs".to_owned(),
            _ => format!("tell me a story of {}", random::words(&mut random, 2)),
        };
        readings.push(chat((0..TURNS_A_CHAT).map(text).collect()).await);
    }
    println!("MiB after every {TURNS_A_CHAT} turns, {door}: {readings:.1?}");
    let samples = |from: usize| readings[from..from + CHATS_COMPARED].iter().copied().collect();
    Comparison {
        name: format!("Memory after {TURNS} turns, {door}"),
        unit: "MiB",
        skerry: samples(readings.len() - CHATS_COMPARED),
        baseline: samples(CHATS_COMPARED),
        target: Some(1.1),
    }
}

pub fn idling(world: &World) -> Comparison {
    eprintln!("Measuring the app while it idles in the tray.");
    let desk = &world.setting.desk;
    let panel = Panel::start(&desk.keyring);
    let app = Running::skerry(desk);
    wait_until(|| panel.entry("Quick ask").is_some());
    desk.screen.press("alt+F4");
    wait_until(|| desk.screen.windows("Skerry").is_empty());
    thread::sleep(IDLE_AFTER);
    app.wait_until_idle();
    let millis = |time: Duration| Samples::from_iter([time.as_secs_f64() * 1000.0]);
    Comparison {
        name: "Processor time, idle in the tray".to_owned(),
        unit: "ms",
        skerry: millis(app.processor_time_over(QUIET_SPELL)),
        baseline: millis(QUIET_SPELL),
        target: Some(0.002),
    }
}
