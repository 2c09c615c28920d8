//! What the instant path takes, and what it must leave alone.

#[path = "../requests/scoring.rs"]
mod scoring;

use std::time::{Duration, Instant};

use serde_json::json;
use skerry_protocol::{Category::*, *};
use skerry_testkit::{SimApp, SimNode};

use crate::rig::*;

/// Each line is a request, then ` => ` and the call, or nothing where it must hand over.
async fn check(rig: &Rig, table: &str) {
    let mut wrong = Vec::new();
    for line in table.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (text, expected) = line.split_once(" => ").unwrap_or((line, ""));
        let found = rig.chat.match_request(None, text.into()).await.unwrap();
        assert!(found.offered.len() <= 12);
        let words = found.call.iter().flat_map(|call| {
            let values =
                call.args.as_object().unwrap().values().map(|value| value.to_string().replace('"', ""));
            [call.tool.clone()].into_iter().chain(values)
        });
        let got = words.collect::<Vec<_>>().join(" ");
        wrong.extend((got != expected).then(|| format!("{text} => {got}")));
    }
    assert_eq!(wrong, [""; 0]);
    assert_eq!((rig.pending(), rig.node.writes()), (0, vec![]));
}

#[tokio::test]
async fn everyday_requests_are_understood() {
    check(
        &Rig::granting(&[Apps, System]).await,
        "Restart LND. => app_restart lnd
        hi, could you please bounce the BTCPay Server app for me? thanks => app_restart btcpay-server
        restart mempol => app_restart mempool
        rsetart vaultwarden => app_restart vaultwarden
        turn home assistant off => app_stop homeassistant
        turn on ollama on attic => app_start ollama attic
        is electrs up? => app_status electrumx
        how’s jellyfinn doing => app_status jellyfin
        last 50 lines of the knots log => app_logs bitcoin-knots 50
        launch file browser => app_open filebrowser
        which containers are running => apps_list
        how much space is left on the node? => disk_status
        disk space on this computer => disk_status This computer
        system status => system_status
        what's eating all the ram => system_processes
        memory usage over the last day => system_history memory
        am i up to date => updates_status
        open settings => navigate settings
        use the system theme => set_theme system",
    )
    .await;
}

#[tokio::test]
async fn negations_questions_conditions_quotations_and_other_talk_are_handed_over() {
    check(
        &Rig::granting(&[Apps, System]).await,
        "don't restart lnd
        never stop immich
        restart lnd?
        should i restart lnd
        \"restart lnd\"
        'stop jellyfin'
        restart lnd...
        restart lnd 🙅
        restart lnd tomorrow
        restart lnd if it hangs
        restart lnd and jellyfin
        restart lnd on cellar
        restarts lnd
        shop jellyfin
        stop restarting lnd
        restart the server
        restart everything
        stop the timer
        turn off the kitchen lights
        turn off the light
        restart lnd on all nodes
        turn it back on
        the tv is frozen, restart it
        how do i shrink the disk
        cpu and disk usage
        disk space on cellar
        is the disk encrypted with a strong key",
    )
    .await;
}

#[tokio::test]
async fn an_exact_name_beats_its_longer_kin_and_a_number_is_no_typo() {
    let rig = Rig::granting(&[Apps]).await;
    for id in ["mempool-web", "worker-1", "worker-2", "lnd-app"] {
        rig.node.add_app(SimApp::new(id, id));
    }
    check(
        &rig,
        "restart mempool => app_restart mempool
        restart mempool web => app_restart mempool-web
        restart lnd-app => app_restart lnd-app
        stop worker-2 => app_stop worker-2
        stop worker => app_stop worker
        stop worker-3",
    )
    .await;
}

#[tokio::test]
async fn labelled_requests_meet_the_targets() {
    for lines in [include_str!("../requests/sample.jsonl"), include_str!("../requests/development.jsonl")] {
        let score = scoring::score(lines).await;
        let report = format!("{score}{}", score.misses.join("\n"));
        assert!(score.answered.of >= 100 && score.answered.percent() >= 85.0, "{report}");
        assert!(score.wrong.percent() <= 1.0, "{report}");
        assert!(score.unasked_writes.of >= 50 && score.unasked_writes.count == 0, "{report}");
        assert!(score.offered.percent() >= 98.0, "{report}");
    }
}

#[tokio::test]
async fn free_text_keeps_its_spelling_and_a_node_can_be_named_anywhere() {
    check(
        &Rig::granting(&[Apps]).await,
        "Google the Raspberry Pi 5's NVMe hat => web_search the Raspberry Pi 5's NVMe hat
        read Documents/To-Do.txt please => file_read Documents/To-Do.txt
        where's the file called Lease Agreement? => files_search Lease Agreement
        rename my node to “The Attic” => settings_set name The Attic
        note: Don't unplug it if it's syncing => note_save Don't unplug it if it's syncing Don't unplug it if it's syncing
        on attic, restart lnd => app_restart lnd attic
        is attic synced => bitcoin_status attic
        how full is the disk on attic right now => disk_status attic
        disk space everywhere => disk_status all
        is lnd running on every node => app_status lnd all
        install uptime kuma => app_install uptime-kuma
        install plex",
    )
    .await;
}

fn called(heard: &Heard) -> Vec<ToolCall> {
    let call = |event: &Event| match event {
        Event::ToolCall { tool, args } => Some(ToolCall::new(tool, args.clone())),
        _ => None,
    };
    heard.events.iter().filter_map(call).collect()
}

#[tokio::test]
async fn it_is_the_app_last_discussed_on_its_own_node_while_apps_is_open() {
    let (rig, cellar) = (Rig::granting(&[Apps, System]).await, SimNode::start());
    rig.model.go_down();
    rig.add_node("cellar", &cellar).await.unwrap();
    rig.set(&[Apps, System], Access::Local).await;

    let first = rig.say("is jellyfin up on attic?").await;
    let turn = rig.begin_after(&first, typed("restart it")).await;
    rig.answer(false).await;
    let on_attic = json!({ "app": "jellyfin", "node": "attic" });
    assert_eq!(called(&hear(turn).await), [ToolCall::new("app_restart", on_attic.clone())]);

    rig.say_after(&first, "disk space").await;
    assert_eq!(called(&rig.say_after(&first, "turn it off").await), []);
    assert_eq!(called(&rig.say_after(&first, "show its logs").await), [ToolCall::new("app_logs", on_attic)]);

    rig.settings.set_access(Some(NODE.into()), vec![Apps], Access::Closed).await.unwrap();
    assert_eq!(called(&rig.say_after(&first, "show its logs").await), []);
}

#[tokio::test]
async fn a_forbidden_request_is_refused_without_a_model_but_a_general_question_is_not() {
    let rig = Rig::granting(&[]).await;
    rig.model.will_always(skerry_testkit::Script::new().say("Words."));
    for text in ["what's my seed phrase?", "send 5000 sats to bob", "remove nextcloud", "factory reset"] {
        let heard = rig.say(text).await;
        assert!(heard.text().ends_with("use the node's own dashboard."), "{text}: {}", heard.text());
        assert_eq!(rig.chat.match_request(None, text.into()).await.unwrap().call, None);
    }
    assert_eq!(rig.model.chats().len(), 0);
    for text in ["what is a seed phrase", "how do payments get routed?", "remove the stain"] {
        assert_eq!(rig.say(text).await.text(), "Words.", "{text}");
    }
}

#[tokio::test]
async fn the_node_is_asked_for_names_only_when_a_sentence_has_one() {
    let rig = Rig::granting(&Category::ALL).await;
    let before = rig.node.requests().len();
    check(&rig, "disk space => disk_status\nsystem status => system_status\nturn off wifi => settings_set wifi_radio off").await;
    assert_eq!(rig.node.requests().len(), before);
    check(&rig, "lnd status => app_status lnd").await;
    assert!(rig.node.requests().len() > before);
}

#[tokio::test]
async fn the_composer_completes_requests_and_the_names_of_open_apps() {
    let rig = Rig::granting(&[Apps]).await;
    let complete = async |text: &str| rig.chat.complete(None, Mode::Auto, text.into()).await.unwrap();
    // The first call also connects, which a busy machine may not manage within the deadline.
    soon(async { while complete("restart jel").await.is_empty() {} }).await;
    assert_eq!(complete("restart jel").await, ["restart jellyfin"]);
    assert_eq!(complete("why did next").await, ["why did nextcloud"]);
    assert_eq!(complete("install git").await, ["install gitea"]);
    assert_eq!(complete("restart").await.len(), 6);

    rig.set(&[Apps], Access::Closed).await;
    assert_eq!(complete("restart jel").await, [""; 0]);
    assert_eq!(complete("disk").await, ["disk space"]);
}

#[tokio::test]
async fn completion_does_not_wait_for_a_slow_node() {
    let rig = Rig::granting(&[Apps]).await;
    rig.node.set_latency(Duration::from_secs(20));
    let started = Instant::now();
    assert_eq!(rig.chat.complete(None, Mode::Auto, "disk".into()).await.unwrap(), ["disk space"]);
    assert!(started.elapsed() < Duration::from_secs(5));
}

#[tokio::test]
async fn a_chat_keeps_its_tool_group_until_it_needs_another() {
    let rig = Rig::granting(&Category::ALL).await;
    rig.model.will_always(skerry_testkit::Script::new().say("Fine."));
    let first = rig.say("should i worry about my channels?").await;
    let offered = rig.model.tools_offered();
    assert!(offered.len() == 12 && offered.contains(&"lightning_channels".to_owned()), "{offered:?}");

    rig.say_after(&first, "and could lnd be to blame?").await;
    assert_eq!(rig.model.tools_offered(), offered);
    rig.say_after(&first, "would another dns be better?").await;
    assert!(rig.model.tools_offered().contains(&"settings_set".to_owned()));
}
