use skerry_testkit::{Script, ScriptedModel, text_under};

use crate::rig::Rig;

const KEY: &str = "plover-4471-key";

#[tokio::test]
async fn a_key_goes_to_the_keyring_and_a_chat_to_the_cloud_only_after_a_yes() {
    let mut rig = Rig::with_keyring();
    let (local, cloud) = (rig.start_model(), ScriptedModel::start());
    cloud.require_key(KEY);
    cloud.will_always(Script::new().say("From afar."));
    let url = cloud.url();
    let add = ["model", "add", "claude", "--model", "owl:8b", "--url", &url, "--key-stdin"];
    rig.run(&add[..7]).await.exits(2).says("needs an API key");
    rig.run_with(&add, "wrong-key\n").await.exits(1).says("did not accept the key");
    rig.run_with(&add, format!("\u{feff}{KEY} \r\n")).await.exits(0).says("after your yes");

    local.go_down();
    rig.run(&["ask", "good evening"]).await.says("Nothing was sent");
    assert!(cloud.chats().is_empty());
    let mut asking = rig.start_on_terminal(&["ask", "good evening"]);
    asking.expect("[y/N]").await;
    asking.send("y\n");
    asking.finish().await.exits(0).says("From afar.");
    rig.run(&["ask", "good evening", "--model", "claude"]).await.exits(0).says("From afar.");

    assert!(!text_under(&rig.home).contains(KEY));
}
