//! The settings of watching, which hold with no desktop running.

use serde_json::json;

use crate::rig::Rig;

#[tokio::test]
async fn watching_is_set_and_snoozed_and_a_bad_figure_changes_nothing() {
    let rig = Rig::without_keyring();

    rig.run(&["watch", "set", "--disk", "80"]).await.exits(0);
    rig.run(&["watch", "set", "--notify", "off"]).await.exits(0);
    for bad in [&["set", "--disk", "100"][..], &["snooze", "99999"]] {
        let refused = rig.run(&[&["--json", "watch"], bad].concat()).await.json();
        assert_eq!(refused["type"], "error");
    }

    assert_eq!(
        rig.run(&["watch", "--json"]).await.exits(0).json(),
        json!({
            "running": false, "settings": { "notify": false, "disk_percent": 80 }, "snoozed_until": null, "nodes": [],
        })
    );
    assert!(rig.run(&["watch", "snooze", "--json"]).await.exits(0).json()["snoozed_until"].is_i64());
}
