use serde_json::json;
use skerry_testkit::{RefusingAddress, Script};
use skerry_testmint::{TestMint, TestProvider, TestRelay};

use crate::rig::Rig;

#[tokio::test(flavor = "multi_thread")]
async fn a_provider_is_pinned_priced_paid_and_refunded_by_the_time_the_command_ends() {
    let (rig, relay, mint) = (Rig::with_keyring(), TestRelay::start().await, TestMint::start());
    let (provider, dead) = (TestProvider::start(&mint), RefusingAddress::reserve());
    provider.model.will_always(Script::new().say("Gladly."));
    rig.run(&["routstr", "relays", "nos.lol"]).await.exits(2).says("not a relay's address");
    rig.run(&["routstr", "relays", &format!("ws://{}", dead.address())]).await.exits(0);
    rig.run(&["routstr", "providers"]).await.exits(2).says("Routstr is off");
    assert_eq!(rig.run(&["routstr", "on", "--json"]).await.exits(0).json()["on"], true);
    assert_eq!(rig.run(&["routstr", "providers", "--json"]).await.json()["code"], "offline");

    rig.run(&["routstr", "relays", &relay.url()]).await.exits(0);
    rig.run(&["routstr", "pin", &provider.url()]).await.exits(0).says(&provider.url());
    rig.run(&["routstr", "providers"]).await.exits(0).says("none, pinned").says("9.20");
    let models = rig.run(&["routstr", "models", &provider.url(), "--json"]).await.exits(0).json();
    assert_eq!((&models[0]["id"], &models[0]["tools"]), (&json!(TestProvider::MODEL), &json!("untried")));

    rig.run(&["wallet", "mint", &mint.url()]).await.exits(0);
    rig.run_with(&["wallet", "receive"], mint.token(255)).await.exits(0);
    rig.run(&["budget", "set", "100"]).await.exits(0);
    let by = rig.run(&["ask", "write a poem about the sea", "--json"]).await.exits(0).events("done", "by");
    assert_eq!(
        (&by[0]["provider"], &by[0]["cost"]["msat"]),
        (&json!("routstr"), &json!(provider.billed_msats()))
    );
    rig.run(&["ask", "write a poem about the sky"]).await.exits(0).says("Gladly.").says("Cost: ");
    let used = rig.run(&["budget", "--json"]).await.exits(0).json()["used_sats"].as_u64().unwrap();
    assert!(used <= provider.billed_msats() / 1000 + 10, "{used} sats are still out");
}
