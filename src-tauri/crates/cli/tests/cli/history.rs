use std::path::PathBuf;

use rustix::process::Signal;
use serde_json::json;
use skerry_testkit::{MARKER, Script, traces_in};

use crate::rig::Rig;

const NO_FILE: [PathBuf; 0] = [];

#[tokio::test]
async fn a_temporary_chat_leaves_nothing_when_it_ends_or_is_killed() {
    let mut rig = Rig::without_keyring();
    let (model, question) = (rig.start_model(), format!("write a poem about {MARKER}"));
    model.will_say(&format!("O {MARKER}!"));
    rig.run(&["ask", "--temporary", &question]).await.exits(0).says(MARKER);

    model.will(Script::new().say(&format!("O {MARKER} of old, ")).hold());
    let mut killed = rig.start(&["ask", "--temporary", &question]);
    killed.expect(MARKER).await;
    killed.signal(Signal::KILL);
    assert_eq!(killed.finish().await.code, None);

    assert_eq!(traces_in(&rig.home), NO_FILE);
    assert_eq!(rig.run(&["chats", "list", "--json"]).await.exits(0).json(), json!([]));
}

#[tokio::test]
async fn chats_are_erased_singly_or_with_the_bin_and_the_setting_is_shown() {
    let mut rig = Rig::without_keyring();
    let model = rig.start_model();
    model.will_always(Script::new().say("Gladly."));
    let mut chats = Vec::new();
    for _ in 0..2 {
        rig.run(&["ask", &format!("write a poem about {MARKER}")]).await.exits(0);
        chats.push(rig.latest_chat().await);
    }
    rig.run(&["erase", "chat", &chats[0]]).await.exits(0).says("gone for good");
    rig.run(&["erase", "chat", &chats[0]]).await.exits(2).says("no such chat");
    rig.run(&["chats", "delete", &chats[1]]).await.exits(0);
    rig.run(&["history"]).await.exits(0).says("forever").says(&chats[1]);
    assert_ne!(traces_in(&rig.home), NO_FILE);

    assert_eq!(rig.run(&["erase", "bin", "--json"]).await.exits(0).json(), json!({ "erased": 1 }));

    assert_eq!(traces_in(&rig.home), NO_FILE);
    rig.run(&["history", "keep", "90"]).await.exits(0).says("after 90 days").says("The bin is empty");
    rig.run(&["history", "keep", "soon"]).await.exits(2).says("a number of days");
}
