use serde_json::json;

use crate::rig::Rig;

#[tokio::test]
async fn the_radio_assistant_is_read_when_network_is_open_and_changed_only_after_a_yes() {
    let (rig, node) = Rig::with_node().await;
    rig.run(&["radio", "status"]).await.exits(3);
    rig.run(&["grant", "network"]).await.exits(0);
    rig.run(&["radio", "allow", "ridge"]).await.exits(2);
    rig.run(&["radio", "on"]).await.exits(4);
    assert_eq!(node.writes(), []);

    let mut run = rig.start_on_terminal(&["radio", "on"]);
    assert!(run.expect("[y/N]").await.contains("Off → On"));
    run.send("y\n");
    run.finish().await.exits(0).says("was changed");

    node.ask_over_radio("\x1b[31mRidge", None);
    let shown = rig.run(&["radio", "status"]).await.exits(0).says("Ridge").printed();
    assert!(!shown.contains('\x1b'), "{shown:?}");
    let status = rig.run(&["radio", "status", "--json"]).await.exits(0).json();
    assert_eq!((&status["enabled"], &status["categories"]), (&json!(true), &json!([])));
}
