//! What the instant path takes, and what it must leave alone.

use skerry_protocol::{Category::*, *};
use skerry_testkit::SimApp;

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
        rsetart vaultwarden => app_restart vaultwarden
        turn home assistant off => app_stop homeassistant
        turn on ollama on attic => app_start ollama attic
        is electrs up? => app_status electrumx
        how’s jellyfinn doing => app_status jellyfin
        last 50 lines of the knots log => app_logs 50 bitcoin-knots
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
