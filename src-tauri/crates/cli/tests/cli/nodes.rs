use skerry_testkit::{ScriptedModel, SimNode};

use crate::rig::Rig;

#[tokio::test]
async fn a_node_is_added_used_across_runs_and_removed_with_its_token() {
    let (rig, node) = Rig::with_node().await;
    assert_eq!((node.device_tokens().len(), rig.keyring.entries()), (1, 1));
    assert_eq!(rig.listing(&["node", "list"], "current").await, [false, true]);

    node.forget_requests();
    for _ in 0..2 {
        rig.run(&["ask", "disk space"]).await.exits(0).says("62%");
    }
    assert_eq!(node.targets(), ["system.disk-status"; 2], "one request a run, and no sign-in");

    rig.run(&["node", "use", "this computer"]).await.exits(0);
    assert_eq!(rig.listing(&["node", "list"], "current").await, [true, false]);
    rig.run(&["ask", "disk space", "--node", "Attic"]).await.exits(0).says("62%");

    rig.run(&["node", "remove", "attic"]).await.exits(0);
    assert_eq!((node.device_tokens().len(), rig.keyring.entries()), (0, 0));
    assert_eq!(rig.listing(&["node", "list"], "name").await, ["This computer"]);
}

#[tokio::test]
async fn each_failed_sign_in_has_its_own_code_and_adds_nothing() {
    let (rig, node, not_a_node) = (Rig::with_keyring(), SimNode::start(), ScriptedModel::start());
    let spaced = format!("{} \n", node.password());
    for (url, password, code) in [
        (node.url(), "wrong password\n", "wrong_password"),
        (node.url(), &spaced, "wrong_password"),
        (node.url(), "\n", "invalid"),
        (not_a_node.url(), node.password(), "not_a_node"),
        (rig.ollama_host.clone(), node.password(), "offline"),
    ] {
        let run = rig.run_with(&["node", "add", "attic", &url, "--password-stdin", "--json"], password).await;
        assert_eq!(run.events("error", "code"), [code]);
        assert_ne!(run.code, Some(0));
    }
    rig.run(&["node", "add", "attic", &node.url()]).await.exits(2).says("--password-stdin");
    assert!(!not_a_node.everything_sent().contains(node.password()));
    assert_eq!(rig.listing(&["node", "list"], "name").await, ["This computer"]);
}

#[tokio::test]
async fn without_a_keyring_no_password_is_sent() {
    let (rig, node) = (Rig::without_keyring(), SimNode::start());
    let run = rig.run_with(&["node", "add", "attic", &node.url(), "--password-stdin"], node.password()).await;
    run.exits(1).says("gnome-keyring");
    assert_eq!(node.count("auth.login"), 0);
}

#[tokio::test]
async fn a_code_comes_by_option_or_as_the_second_line_of_a_windows_file() {
    let (rig, node) = (Rig::with_keyring(), SimNode::start());
    node.require_totp();
    let url = node.url();
    let add = |name| ["node", "add", name, &url, "--password-stdin"];

    rig.run_with(&add("a"), node.password()).await.exits(2).says("--code");
    rig.run_with(&add("a"), format!("\u{feff}{}\r\n{}\r\n", node.password(), node.totp_code()))
        .await
        .exits(0);
    rig.run_with(&[&add("b")[..], &["--code", &node.backup_code()]].concat(), node.password()).await.exits(0);
    assert_eq!(node.device_tokens().len(), 2);
}

#[tokio::test]
async fn a_terminal_asks_for_the_password_and_the_code_without_showing_them() {
    let (rig, node) = (Rig::with_keyring(), SimNode::start());
    node.require_totp();
    let code = node.totp_code();

    let mut run = rig.start_on_terminal(&["node", "add", "attic", &node.url()]);
    run.expect("Password: ").await;
    run.send(format!("{}\n", node.password()));
    run.expect("backup code: ").await;
    run.send(format!("{code}\n"));
    let screen = run.finish().await.exits(0).says("Added attic").stdout;
    assert!(!screen.contains(node.password()) && !screen.contains(&code), "{screen}");

    let mut run = rig.start_on_terminal(&["node", "login", "attic"]);
    run.expect("Password: ").await;
    run.send("\x03");
    assert!(run.echoes_after_exit().await);
    run.finish().await.exits(130);
}

#[tokio::test]
async fn a_revoked_token_is_mended_by_signing_in_again() {
    let (rig, node) = Rig::with_node().await;
    node.revoke_device_tokens();
    node.expire_logins();
    rig.run(&["ask", "disk space"]).await.exits(1).says("skerry node login");
    rig.run_with(&["node", "login", "attic", "--password-stdin"], node.password()).await.exits(0);
    rig.run(&["ask", "disk space"]).await.exits(0);
}

#[tokio::test]
async fn a_node_that_is_down_fails_clearly_and_goes_only_by_force() {
    let (rig, node) = Rig::with_node().await;
    node.go_down();
    assert_eq!(rig.run(&["ask", "disk space", "--json"]).await.exits(1).outcomes(), ["failed"]);
    rig.run(&["doctor"]).await.exits(1).says("FAILED  Node attic");
    rig.run(&["node", "remove", "attic"]).await.exits(1).says("--force");
    rig.run(&["node", "remove", "attic", "--force"]).await.exits(0);
    assert_eq!(rig.keyring.entries(), 0);
    rig.run(&["doctor"]).await.exits(0);
}

#[tokio::test]
async fn a_changed_certificate_stops_everything_until_it_is_trusted() {
    let (rig, node) = (Rig::with_keyring(), SimNode::start_tls());
    let old = node.fingerprint();
    rig.add("attic", &node).await.says(&old);
    rig.run(&["grant", "system"]).await.exits(0);
    node.replace_certificate();
    node.forget_requests();

    rig.run(&["node", "trust", "attic"]).await.exits(4).says(&old).says(&node.fingerprint());
    rig.run(&["node", "trust", "attic", "--fingerprint", &old]).await.exits(1);
    rig.run(&["ask", "disk space"]).await.exits(1).says("skerry node trust");
    assert_eq!(node.targets(), [""; 0]);

    let mut run = rig.start_on_terminal(&["node", "trust", "attic"]);
    let screen = run.expect("[y/N]").await;
    assert!(screen.contains(&old) && screen.contains(&node.fingerprint()), "{screen}");
    run.send("y\n");
    run.finish().await.exits(0);
    rig.run(&["ask", "disk space"]).await.exits(0);

    node.replace_certificate();
    rig.run(&["node", "trust", "attic", "--fingerprint", &node.fingerprint()]).await.exits(0);
    rig.run(&["ask", "disk space"]).await.exits(0);
}
