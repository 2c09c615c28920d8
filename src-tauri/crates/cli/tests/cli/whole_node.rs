//! Folders, addresses, the activity log and asking across nodes.

use skerry_testkit::SimNode;

use crate::rig::Rig;

#[tokio::test]
async fn a_folder_added_by_a_relative_path_is_read_until_it_is_removed() {
    let rig = Rig::without_keyring();
    let papers = rig.home.with_file_name("papers");
    std::fs::create_dir(&papers).unwrap();
    std::fs::write(papers.join("lease.txt"), "\u{feff}Rent: 900\r\n").unwrap();
    let added = rig
        .command(&[env!("CARGO_BIN_EXE_skerry")], &["folder", "add", "."])
        .current_dir(&papers)
        .output()
        .await
        .unwrap();
    assert!(added.status.success(), "{added:?}");
    rig.run(&["grant", "files"]).await.exits(0);

    let read = ["call", "file_read", r#"{"path": "papers/lease.txt"}"#];
    rig.run(&read).await.exits(0).says("Rent: 900");
    rig.run(&["folder", "remove", "papers"]).await.exits(0);
    assert!(!rig.run(&read).await.printed().contains("Rent"));
}

#[tokio::test]
async fn a_setting_is_changed_logged_and_undone_with_a_yes_each_time() {
    let (rig, _node) = Rig::with_node().await;
    rig.run(&["grant", "network"]).await.exits(0);
    let approve = async |args: &[&str]| {
        let mut run = rig.start_on_terminal(args);
        run.expect("[y/N]").await;
        run.send("y\n");
        run.finish().await.exits(0)
    };
    let dns = async || {
        rig.run(&["call", "settings_get", r#"{"setting": "dns"}"#]).await.exits(0).printed().to_lowercase()
    };

    approve(&["ask", "set dns to quad9"]).await;
    assert!(dns().await.contains("quad9"));
    rig.run(&["undo", "1"]).await.exits(4);
    approve(&["undo", "1"]).await;

    assert!(!dns().await.contains("quad9"));
    assert_eq!(rig.listing(&["activity"], "answer").await, ["approved", "declined", "approved"]);
    rig.run(&["activity"]).await.exits(0).says("The command line");
    rig.run(&["undo", "2"]).await.exits(2);
}

#[tokio::test]
async fn a_second_address_is_used_when_the_first_is_dead_and_all_nodes_answer_together() {
    let (rig, node) = Rig::with_node().await;
    rig.run(&["node", "addresses", "attic", &rig.ollama_host, &node.url()]).await.exits(0);
    let cellar = SimNode::start();
    rig.add("cellar", &cellar).await;
    rig.run(&["grant", "system"]).await.exits(0);
    cellar.go_down();

    rig.run(&["ask", "disk space on all nodes"]).await.exits(0).says("684 GB").says("Offline");
}
