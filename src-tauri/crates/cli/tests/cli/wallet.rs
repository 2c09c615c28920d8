use serde_json::{Value, json};
use skerry_testmint::{TestMint, invoice_for};

use crate::{process::Finished, rig::Rig};

async fn approved(rig: &Rig, args: &[&str], question: &str) -> Finished {
    let mut run = rig.start_on_terminal(args);
    let screen = run.expect("[y/N]").await;
    assert!(screen.contains(question), "{screen}");
    run.send("y\n");
    run.finish().await.exits(0)
}

async fn figures(rig: &Rig) -> Value {
    let budget = rig.run(&["budget", "--json"]).await.exits(0).json();
    json!([budget["budget_sats"], budget["used_sats"], budget["balance_sats"]])
}

#[tokio::test]
async fn the_budget_starts_at_zero_and_the_wallet_needs_a_keyring() {
    let rig = Rig::without_keyring();
    assert_eq!(figures(&rig).await, json!([0, 0, 0]));
    rig.run(&["budget", "set", "50"]).await.exits(1).says("keyring");
    rig.run(&["wallet", "fund", "50"]).await.exits(2).says("no mint yet");
    assert!(!rig.home.join("wallet").exists());
}

#[tokio::test]
async fn money_goes_in_freely_and_out_only_after_a_yes() {
    let (rig, mint) = (Rig::with_keyring(), TestMint::start());
    rig.run(&["wallet", "mint", "http://mint.example"]).await.exits(2);
    rig.run(&["wallet", "mint", &mint.url()]).await.exits(0);
    rig.run(&["budget", "set", "100000001"]).await.exits(1);
    rig.run(&["budget", "set", "50"]).await.exits(0);
    rig.run(&["wallet", "fund", "100"]).await.exits(0).says("lnbc").says("+100 sats");
    let token = mint.token(65);
    rig.run_with(&["wallet", "receive"], &token).await.exits(0).says("+64 sats");
    rig.run_with(&["wallet", "receive"], &token).await.exits(2).says("spent already");

    let invoice = invoice_for(20);
    for args in [&["wallet", "withdraw"][..], &["wallet", "withdraw", &invoice], &["wallet", "seed"]] {
        rig.run(args).await.exits(4);
    }
    assert_eq!(figures(&rig).await, json!([50, 0, 164]));

    approved(&rig, &["wallet", "withdraw", &invoice], "Pay 20 sats").await.says("-22 sats");
    let shown = approved(&rig, &["wallet", "seed"], "seed words").await.printed();
    let words = shown.lines().last().unwrap().trim();
    rig.run_with(&["wallet", "restore", &mint.url()], words).await.exits(1).says("still holds funds");
    let shown = approved(&rig, &["wallet", "withdraw"], "142 sats").await.printed();
    let token = shown.lines().last().unwrap().trim();
    assert_eq!(mint.redeem(token), Some(142));
    assert_eq!(rig.listing(&["wallet", "ledger"], "sats").await, [-142, -22, 64, 100]);

    let sent = rig.run(&["privacy", "--json"]).await.exits(0).json();
    let is_bare = |request: &Value| request["url"] == format!("{}/", mint.url()) && request["body"] == "";
    assert!(sent[0].is_object() && sent.as_array().unwrap().iter().all(is_bare), "{sent}");
}
