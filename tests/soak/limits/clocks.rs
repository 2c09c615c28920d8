//! Sleep, a clock that is set, and deadlines too long to wait for.

use std::time::Duration;

use serde_json::{Value, json};
use skerry_testkit::{FakeClock, Panel, Passage, Relay, Script, SimApp};
use tokio::time::sleep;

use super::{QUICKLY, run};
use crate::harness::{App, Rig, until};

const HOUR: i64 = 3600;
const YEAR: i64 = 365 * 24 * HOUR;

async fn with_clock(clock: FakeClock) -> Rig {
    let mut rig = Rig::granting(&["apps"]).await;
    rig.desk.clock = Some(clock);
    rig
}

fn set_clock_ahead(rig: &Rig, seconds: i64) {
    rig.desk.clock.as_ref().unwrap().set_ahead(seconds);
}

/// As in real sleep, the wall clock runs on and timers hardly do.
async fn sleep_through_the_night(rig: &Rig, app: &App<'_>, meanwhile: impl FnOnce()) {
    app.signal("STOP");
    meanwhile();
    set_clock_ahead(rig, 8 * HOUR);
    sleep(Duration::from_millis(1500)).await;
    app.signal("CONT");
}

async fn json(rig: &Rig, args: &[&str]) -> Value {
    serde_json::from_str(&run(rig, &[args, &["--json"]].concat()).await.printed).unwrap()
}

#[tokio::test]
async fn after_sleep_no_answer_comes_from_a_feed_that_died_meanwhile() {
    let rig = with_clock(FakeClock::wall()).await;
    let (_panel, relay) = (Panel::start(&rig.desk.keyring), Relay::to(rig.node.address()));
    rig.desk.skerry(&["node", "addresses", "attic", &format!("https://{}", relay.address())]);
    let app = rig.launch_with("--hidden", None).await;
    let stopped = async || {
        let listed = run(&rig, &["call", "apps_list"]).await.within(QUICKLY).says(0, "Immich");
        listed.printed.lines().any(|line| line.contains("Immich") && line.contains("Stopped"))
    };
    assert!(!stopped().await);

    sleep_through_the_night(&rig, &app, || {
        relay.set(Passage::BlackHole);
        rig.node.edit_app("immich", SimApp::stop);
    })
    .await;
    relay.set(Passage::Open);

    assert!(stopped().await);
    rig.node.wait_for("/ws/db", 2).await;
}

#[tokio::test]
async fn a_question_that_was_slept_on_cannot_be_approved() {
    let rig = with_clock(FakeClock::wall()).await;
    let app = rig.launch().await;
    let answer = async {
        let window = app.confirmation("Restart LND").await;
        window.wait_for("#approve:enabled").await;
        sleep_through_the_night(&rig, &app, || {}).await;
        window.approve().await;
    };

    let (ran, ()) = tokio::join!(run(&rig, &["ask", "restart lnd"]), answer);

    ran.says(4, "lapsed after 5 minutes");
    assert_eq!(rig.node.writes(), []);
}

#[tokio::test]
async fn a_clock_that_is_set_back_or_ahead_loses_no_chat_and_silences_no_alert() {
    let rig = with_clock(FakeClock::wall()).await;
    let panel = Panel::start(&rig.desk.keyring);
    let _app = rig.launch_with("--hidden", None).await;
    let steps = [(-YEAR, "immich"), (10 * YEAR, "jellyfin"), (0, "nextcloud")];
    for ((seconds, app), count) in steps.into_iter().zip(1..) {
        run(&rig, &["ask", "show my apps"]).await.says(0, "Immich");
        run(&rig, &["watch", "snooze", "60"]).await.says(0, "");

        set_clock_ahead(&rig, seconds);
        rig.node.edit_app(app, |app| app.crash(2));

        until("the alert", async || (panel.notifications().len() == count).then_some(())).await;
        assert_eq!(json(&rig, &["chats", "list"]).await.as_array().unwrap().len(), count);
        run(&rig, &["call", "app_status", r#"{"app": "lnd"}"#]).await.says(0, "running");
    }
}

#[tokio::test]
async fn a_turn_ends_after_ten_minutes() {
    let mut rig = with_clock(FakeClock::with_timers()).await;
    let model = rig.start_model();
    // Some minutes go to a first round, or the deadline of one reply would pass at the same moment.
    let first = Script::new().say(&"Hm. ".repeat(40)).call("help_search", json!({ "query": "limits" }));
    model.will(first.paced(Duration::from_millis(50)));
    model.will_always(Script::new().say("On and on. ").paced(Duration::from_millis(20)).endless());
    let mut minutes = 0;
    let hurry = async {
        model.wait_for_chats(1).await;
        loop {
            sleep(Duration::from_millis(700)).await;
            minutes += 1;
            set_clock_ahead(&rig, minutes * 60);
        }
    };
    let ran = tokio::select! {
        ran = run(&rig, &["ask", "use your judgement"]) => ran,
        never = hurry => never,
    };
    ran.says(1, "10 minutes at most");
    assert!((10..15).contains(&minutes), "{minutes}");
}
