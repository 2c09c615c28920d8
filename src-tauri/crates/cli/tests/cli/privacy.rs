use serde_json::json;
use skerry_testkit::{RefusingAddress, ScriptedModel};

use crate::rig::Rig;

#[tokio::test]
async fn the_record_is_listed_shown_inert_and_cleared() {
    let (rig, gateway) = (Rig::without_keyring(), ScriptedModel::start());
    rig.run(&["privacy"]).await.exits(0).says("The record is empty").says("Not listed");
    rig.run(&["model", "add", "openai", "--url", &gateway.url(), "--model", ScriptedModel::MODEL])
        .await
        .exits(0);
    gateway.will_say("Gladly.");
    rig.run(&["ask", "write a poem about the \u{202e}sea"]).await.exits(0);

    let latest = rig.run(&["privacy", "--limit", "1", "--json"]).await.exits(0).json()[0].take();
    assert_eq!(latest["body"], gateway.chats()[0].to_string());
    rig.run(&["privacy"]).await.exits(0).says(&gateway.address().to_string());
    let number = latest["id"].to_string();
    rig.run(&["privacy", "show", &number]).await.exits(0).says("a poem about the \\u202esea");

    rig.run(&["privacy", "clear"]).await.exits(0);
    assert_eq!(rig.run(&["privacy", "--json"]).await.exits(0).json(), json!([]));
    rig.run(&["privacy", "show", &number]).await.exits(2).says("not in the record");
}

#[tokio::test]
async fn the_proxy_is_set_shown_and_turned_off() {
    let (rig, proxy) = (Rig::without_keyring(), RefusingAddress::reserve());
    let url = format!("socks5h://{}", proxy.address());
    rig.run(&["proxy", "set", &proxy.address().to_string()]).await.exits(0).says(&url);
    rig.run(&["proxy", "set", "nonsense"]).await.exits(2).says("a host and a port");
    assert_eq!(rig.run(&["proxy", "--json"]).await.exits(0).json(), json!({ "proxy": url }));
    rig.run(&["proxy", "off"]).await.exits(0).says("connects directly");
}
