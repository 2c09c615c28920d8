use rustix::process::Signal;
use serde_json::json;
use skerry_testkit::{Failure, Podman, Write};

use crate::{process::Running, rig::Rig};

const RESTART: [&str; 2] = ["ask", "restart lnd"];

async fn approved(mut run: Running) -> Running {
    run.expect("[y/N]").await;
    run.send("y\n");
    run
}

#[tokio::test]
async fn a_yes_on_the_terminal_restarts_the_app() {
    let (rig, node) = Rig::with_node().await;
    let mut run = rig.start_on_terminal(&["ask", "restart bitcoin-knots"]);
    let screen = run.expect("[y/N]").await;
    for part in ["Restart Bitcoin Knots?", "The command line", "attic", "LND"] {
        assert!(screen.contains(part), "{part} is not in {screen}");
    }
    assert_eq!(node.writes(), []);
    run.send("y\n");
    run.finish().await.exits(0).says("restarted and is running again");
    assert_eq!(node.writes(), [Write::package("restart", "bitcoin-knots")]);
}

#[tokio::test]
async fn anything_but_a_yes_leaves_the_node_alone() {
    let (rig, node) = Rig::with_node().await;
    let (end_of_input, ctrl_c) = ("\x04", "\x03");
    for (keys, code) in
        [("n\n", 4), ("\n", 4), ("yeah\n", 4), (end_of_input, 4), ("y\x04\x04", 4), (ctrl_c, 130)]
    {
        let mut run = rig.start_on_terminal(&RESTART);
        run.expect("[y/N]").await;
        run.send(keys);
        run.finish().await.exits(code);
    }
    assert_eq!(node.writes(), []);
}

#[tokio::test]
async fn piped_input_cannot_approve() {
    let (rig, node) = Rig::with_node().await;
    let run = rig.run_with(&["call", "app_restart", r#"{"app":"lnd"}"#, "--json"], "y\n").await;
    assert_eq!(run.exits(4).says("no terminal").outcomes(), ["declined"]);

    let mut run = rig.start_in_shell(r#"echo y | "$0" ask 'restart lnd' >/dev/null 2>&1"#);
    run.expect("[y/N]").await;
    run.send("n\n");
    run.finish().await.exits(4);
    assert_eq!(node.writes(), []);
}

#[tokio::test]
async fn a_background_job_declines_instead_of_hanging() {
    let (rig, node) = Rig::with_node().await;
    rig.start_in_shell(r#"set -m; "$0" ask 'restart lnd' & wait $!"#)
        .finish()
        .await
        .exits(4)
        .says("no terminal");
    assert_eq!(node.writes(), []);
}

#[tokio::test]
async fn a_silent_failure_fails_whatever_the_model_says() {
    let (mut rig, node) = Rig::with_node().await;
    let model = rig.start_model();
    node.fail_silently("lnd", Failure::LeftDown);
    model.will_call("app_restart", json!({ "app": "lnd" }));
    model.will_say("All done, and it is healthy.");

    let run = approved(rig.start_on_terminal(&["ask", "my channels feel sluggish, sort that out"])).await;
    run.finish().await.exits(1).says("All done").says("Skerry: ").says("The restart of LND on attic failed");
}

#[tokio::test]
async fn a_doubled_yes_does_not_approve_the_next_write() {
    let (mut rig, node) = Rig::with_node().await;
    let model = rig.start_model();
    model.will_call("app_stop", json!({ "app": "jellyfin" }));
    model.will_call("app_stop", json!({ "app": "immich" }));
    model.will_say("That is all.");

    let mut run = rig.start_on_terminal(&["ask", "it is too noisy in here, quieten whatever is greedy"]);
    run.expect("[y/N]").await;
    run.send("y\ny\n");
    run.expect("Stop Immich? [y/N]").await;
    run.send("n\n");
    run.finish().await.exits(4);
    assert_eq!(node.writes(), [Write::package("stop", "jellyfin")]);
}

#[tokio::test]
async fn a_run_that_ends_during_a_write_leaves_it_unverified() {
    for (signal, code) in [(Signal::KILL, None), (Signal::INT, Some(130))] {
        let (rig, node) = Rig::with_node().await;
        node.hold_operations();
        let run = approved(rig.start_on_terminal(&RESTART)).await;
        node.wait_for("package.restart", 1).await;
        run.signal(signal);
        assert_eq!(run.finish().await.code, code);

        let export = rig.run(&["chats", "export", &rig.latest_chat().await, "--json"]).await.exits(0).json();
        assert_eq!(export["messages"][0]["text"], "restart lnd");
        assert_eq!(export["messages"][1]["outcome"], "unverified");
        assert_eq!(node.writes(), [Write::package("restart", "lnd")]);
    }
}

#[tokio::test]
async fn a_real_container_is_restarted_through_the_gate() {
    let (mut rig, podman) = (Rig::without_keyring(), Podman::start());
    rig.docker_host = podman.docker_host();
    podman.run("kettle");
    let first_start = podman.started_at("kettle");

    rig.run(&["ask", "restart kettle"]).await.exits(3);
    rig.run(&["grant", "apps"]).await.exits(0);
    rig.run(&["ask", "kettle logs"]).await.exits(0).says("kettle is ready");
    rig.run(&["ask", "restart kettle"]).await.exits(4);
    assert_eq!(podman.started_at("kettle"), first_start);

    approved(rig.start_on_terminal(&["ask", "restart kettle"])).await.finish().await.exits(0);
    assert_ne!(podman.started_at("kettle"), first_start);
    assert!(podman.is_running("kettle"));
}
