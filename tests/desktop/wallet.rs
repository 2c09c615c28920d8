//! The wallet, the budget and the ledger in Settings.

use std::{path::Path, process::Stdio};

use serde_json::json;
use skerry_testkit::Bazaar;

use crate::harness::Rig;

const FUNDS: &str = "[aria-label=Funds]";
const BUTTONS: &str = "[aria-label=Funds] button";

#[tokio::test]
async fn the_wallet_is_funded_in_settings_and_emptied_only_through_the_confirmation_window() {
    let rig = Rig::granting(&[]).await;
    let bazaar = Bazaar::start(Path::new(rig.desk.built("skerry-bazaar").get_program()));
    rig.desk.skerry(&["routstr", "relays", &bazaar.its("relay")]);
    rig.desk.skerry(&["routstr", "reviewers", &bazaar.its("reviewer")]);
    rig.desk.skerry(&["proxy", "set", &bazaar.its("proxy")]);
    let app = rig.launch().await;
    let chat = app.chat().await;
    for request in [json!({ "type": "set_budget", "sats": 9 }), json!({ "type": "seed_words" })] {
        for command in ["manage", "everyday"] {
            chat.invoke(command, json!({ "request": request })).await.unwrap_err();
        }
    }

    let settings = app.settings_at("routstr").await;
    settings.fill("form[aria-label=Mint] input.input", &bazaar.its("mint")).await;
    settings.screenshot("wallet-new").await;
    settings.click(BUTTONS, "Use this mint").await;
    settings.click(BUTTONS, "Add funds").await;
    // The test mint pays its own invoices, so the code is there only for a moment.
    let watch = "new MutationObserver(() => (window.sawCode ||= !!document.querySelector('figure svg path')))
        .observe(document.body, { childList: true, subtree: true })";
    settings.run(watch, json!(null)).await;
    settings.click(BUTTONS, "Make an invoice").await;
    settings.wait_until("return window.sawCode", json!(null)).await;
    settings.screenshot("wallet-invoice").await;
    settings.wait_for_text(FUNDS, "1,000 sats added").await;
    settings.fill("#cashu-token", "cashuBhalf").await;
    settings.click(BUTTONS, "Redeem").await;
    settings.wait_for_text("[role=alert]", "not a Cashu token").await;
    settings.screenshot("wallet-bad-token").await;

    chat.invoke("everyday", json!({ "request": { "type": "set_theme", "theme": "dark" } })).await.unwrap();
    let mut raise =
        rig.desk.built("skerry").args(["budget", "set", "500"]).stdout(Stdio::null()).spawn().unwrap();
    let confirm = app.confirmation("Raise the budget?").await;
    confirm.screenshot("wallet-raise").await;
    assert!(rig.desk.skerry(&["budget", "--json"]).contains("\"budget_sats\":0,"));
    confirm.approve().await;
    assert!(raise.wait().unwrap().success());
    settings.wait_for_text("[aria-label=Spending]", "0 of 500 sats used").await;

    settings.click(BUTTONS, "Back up").await;
    settings.click(BUTTONS, "Show the words").await;
    app.confirmation("seed words").await.approve().await;
    settings.wait_for("[aria-label='Seed words']").await;
    assert_eq!(settings.count("[aria-label='Seed words'] li").await, 12);
    settings.screenshot("wallet-seed").await;

    settings.click("[aria-label=Routstr] button", "On").await;
    settings.wait_for_text("[role=status]", "at Owl").await;
    chat.say("Write a line on what fills a disk.").await;
    chat.wait_for_text(".reply footer", "owl.onion").await;
    settings.click("[aria-label=Ledger] li", "billed for 1 request").await;
    settings.screenshot("wallet-deposit").await;

    settings.click(BUTTONS, "Take out").await;
    settings.click(BUTTONS, "Make a token").await;
    app.confirmation("as a token?").await.approve().await;
    settings.wait_for_text("[aria-label=Token]", "cashuB").await;
    settings.wait_for_text("[aria-label=Ledger]", "came back").await;
    settings.click("[aria-label=Ledger] li", "Added by invoice").await;
    settings.screenshot("wallet").await;
}
