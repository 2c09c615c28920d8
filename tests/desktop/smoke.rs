//! What every copy of Skerry must do. `make smoke` runs it on installed ones.

use std::fs;

use serde_json::json;

use crate::{confirming::DONE, harness::Rig};

#[tokio::test]
async fn every_part_has_one_version_and_the_main_job_works() {
    let rig = Rig::granting(&["apps", "system"]).await;
    let papers = rig.desk.keyring.home().join("papers");
    fs::create_dir(&papers).unwrap();
    fs::write(papers.join("router.html"), "<p>The spare fuse is taped under the router.</p>").unwrap();
    rig.desk.skerry(&["folder", "add", papers.to_str().unwrap()]);
    rig.desk.skerry(&["grant", "files", "--node", "This computer"]);
    let app = rig.launch().await;
    let chat = app.chat().await;

    let version = env!("CARGO_PKG_VERSION");
    let pages = chat.run("return document.querySelector('meta[name=generator]').content", json!(null)).await;
    let overview = chat.invoke("everyday", json!({ "request": { "type": "overview" } })).await.unwrap();
    assert_eq!(pages, format!("Skerry {version}"));
    assert_eq!(overview["version"], version);
    assert_eq!(rig.desk.skerry(&["--version"]).trim(), format!("skerry {version}"));

    chat.say("restart lnd").await;
    app.confirmation("Restart LND?").await.approve().await;
    chat.wait_for(DONE).await;
    assert_eq!(rig.node.writes().len(), 1);

    assert!(rig.desk.skerry(&["ask", "disk space"]).contains("62"));
    assert!(
        rig.desk
            .skerry(&["documents", "search", "spare fuse", "--node", "This computer"])
            .contains("under the router")
    );
}
