//! Routstr's settings page, and a paid answer in the chat window.

use std::path::Path;

use serde_json::json;
use skerry_testkit::{Bazaar, RefusingAddress};

use crate::{harness::Rig, isolation::is_forbidden};

const ROWS: &str = "[aria-label=Providers] tbody";

#[tokio::test]
async fn providers_are_compared_before_funding_and_an_answer_is_paid_for_after_the_budget_is_raised() {
    let rig = Rig::granting(&[]).await;
    let bazaar = Bazaar::start(Path::new(rig.desk.built("skerry-bazaar").get_program()));
    let dead = RefusingAddress::reserve();
    rig.desk.skerry(&["routstr", "relays", &format!("ws://{}", dead.address())]);
    rig.desk.skerry(&["routstr", "reviewers", &bazaar.its("reviewer")]);
    rig.desk.skerry(&["proxy", "set", &bazaar.its("proxy")]);
    let app = rig.launch().await;
    let chat = app.chat().await;
    assert!(is_forbidden(&chat.invoke("manage", json!({ "request": { "type": "find_providers" } })).await));

    let settings = app.settings_at("routstr").await;
    settings.wait_for_text("[role=status]", "Routstr is off").await;
    settings.screenshot("routstr-off").await;
    settings.click("[aria-label=Routstr] button", "On").await;
    settings.wait_for_text("[role=status]", "No relay answered").await;
    settings.screenshot("routstr-offline").await;
    settings.fill("[name=relays]", "relay").await;
    settings.click("form[aria-label^=Where] button", "Save").await;
    settings.wait_for_text("[role=alert]", "not a relay's address").await;
    settings.screenshot("routstr-sources").await;
    settings.fill("[name=relays]", &bazaar.its("relay")).await;
    settings.click("form[aria-label^=Where] button", "Save").await;
    settings.wait_for_text(ROWS, &format!("Takes {}", bazaar.its("mint"))).await;
    settings.click("[role=status]", "About 3.7 sats a question").await;
    settings.wait_for_text(ROWS, "<img src=x> **Gull**").await;
    assert_eq!(settings.count("main img").await, 0);
    settings.screenshot("routstr").await;

    chat.invoke("everyday", json!({ "request": { "type": "set_theme", "theme": "dark" } })).await.unwrap();
    settings.click("[aria-label^='Pin <img']", "").await;
    settings.wait_for_text("[role=alert]", "Nobody vouches for it").await;
    settings.screenshot("routstr-pinning").await;
    settings.click("[role=alert] button", "Pin it").await;
    settings.wait_for_text("[role=status]", "About 1.8 sats a question").await;
    settings.click("[aria-label^=Unpin]", "").await;
    settings.wait_for_text("[role=status]", "at Owl").await;

    for request in [
        json!({ "type": "set_mint", "url": bazaar.its("mint") }),
        json!({ "type": "fund_by_token", "token": bazaar.its("token") }),
        json!({ "type": "set_budget", "sats": 1 }),
    ] {
        settings.invoke("manage", json!({ "request": request })).await.unwrap();
    }
    settings.click("nav button", "Model").await;
    settings.wait_for_text("[aria-label=Models] li", "Paid in ecash").await;
    settings.screenshot("routstr-in-chain").await;
    chat.say("Write a line on what fills a disk.").await;
    let confirm = app.confirmation("100 sats").await;
    confirm.screenshot("routstr-raise").await;
    confirm.approve().await;
    chat.wait_for_text(".reply footer", "sats at owl.onion").await;
    chat.focus().await;
    chat.screenshot("routstr-answer").await;
}
