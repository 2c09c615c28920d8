use serde_json::json;
use skerry_testkit::SimModel;

use crate::rig::Rig;

#[tokio::test]
async fn grants_open_and_close_by_name_or_all_at_once() {
    let rig = Rig::without_keyring();
    let access = async || rig.listing(&["grants"], "access").await;
    assert_eq!(access().await, ["closed"; 10]);
    rig.run(&["grant", "--all", "--cloud"]).await.exits(0);
    assert_eq!(access().await, ["cloud"; 10]);
    rig.run(&["revoke", "--all"]).await.exits(0);
    rig.run(&["grant", "Apps,system", "network"]).await.exits(0);
    rig.run(&["revoke", "system"]).await.exits(0);
    assert_eq!(access().await[..4], ["local", "closed", "local", "closed"]);

    rig.run(&["grant", "everything"]).await.exits(2).says("ai-local");
    rig.run(&["grant"]).await.exits(2);
    rig.run(&["grants", "--node", "attic"]).await.exits(2).says("This computer");
}

#[tokio::test]
async fn match_answers_every_line_at_once_and_runs_nothing() {
    let (rig, node) = Rig::with_node().await;
    let mut run = rig.start(&["match"]);
    run.send("\u{feff}restart lnd\r\n");
    run.expect("app_restart").await;
    run.send([b"\n\xff\xfe\n", "a".repeat(200_000).as_bytes(), b"\ndisk space"].concat());

    let lines = run.finish().await.exits(0).json_lines();
    let tools: Vec<_> = lines.iter().map(|line| line["call"]["tool"].as_str()).collect();
    assert_eq!(tools, [Some("app_restart"), None, None, None, Some("disk_status")]);
    assert_eq!(
        (&lines[0]["call"]["args"], &lines[3]["error"]["code"]),
        (&json!({ "app": "lnd" }), &json!("limit"))
    );
    assert!(lines[4]["offered"].as_array().unwrap().contains(&json!("disk_status")));
    assert_eq!(node.writes(), []);
    assert_eq!(rig.listing(&["chats", "list"], "id").await, [""; 0]);
}

#[tokio::test]
async fn chats_are_searched_renamed_deleted_and_restored() {
    let rig = Rig::without_keyring();
    rig.run(&["ask", "disk space"]).await;
    let id = rig.latest_chat().await;
    let titles = async || rig.listing(&["chats", "list"], "title").await;

    rig.run(&["chats", "rename", &id, "Spring", "clean"]).await.exits(0).says("Spring clean");
    assert_eq!(rig.listing(&["chats", "search", "disk"], "title").await, ["Spring clean"]);
    assert_eq!(rig.listing(&["chats", "search", "teapot"], "title").await, [""; 0]);
    assert_eq!(
        rig.run(&["chats", "export", &id, "--json"]).await.json()["messages"][0]["text"],
        "disk space"
    );

    rig.run(&["chats", "delete", &id]).await.exits(0);
    assert_eq!(titles().await, [""; 0]);
    rig.run(&["chats", "restore"]).await.exits(0).says(&id);
    rig.run(&["chats", "restore", &id]).await.exits(0);
    assert_eq!(titles().await, ["Spring clean"]);
    rig.run(&["chats", "restore", &id]).await.exits(0);
    assert_eq!(titles().await, ["disk space"]);
    rig.run(&["chats", "restore", &id]).await.exits(2);
}

#[tokio::test]
async fn local_refuses_a_model_that_ollama_forwards() {
    let mut rig = Rig::without_keyring();
    let ollama = rig.start_model();
    ollama.set_models([SimModel::chat("owl:latest"), SimModel::cloud_stub("albatross:120b")]);
    let has_one =
        async || rig.run(&["model", "status", "--json"]).await.exits(0).json()["chain"][0]["id"].is_string();
    let add = |id| ["model", "add", "ollama", "--model", id, "--local"];

    rig.run(&["model", "list"]).await.exits(0).says("albatross:120b  outside this computer");
    rig.run(&add("owl")).await.exits(0).says("on this computer");
    rig.run(&add("albatross:120b")).await.exits(2).says("does not run on this computer");
    rig.run(&add("heron")).await.exits(1).says("skerry model list");
    assert!(has_one().await);
    rig.run(&["model", "remove", "owl"]).await.exits(0);
    assert!(!has_one().await);
}

#[tokio::test]
async fn tools_and_completions_name_what_there_is() {
    let rig = Rig::without_keyring();
    for shell in ["bash", "zsh", "fish"] {
        rig.run(&["completions", shell]).await.exits(0).says("password-stdin");
    }
    let pages = tempfile::tempdir().unwrap();
    rig.run(&["man", pages.path().to_str().unwrap()]).await.exits(0);
    assert!(std::fs::read_to_string(pages.path().join("skerry-node-add.1")).unwrap().contains("password"));
    assert!(!rig.home.exists());
    assert!(rig.listing(&["tools"], "name").await.contains(&json!("app_restart")));
    rig.run(&["tools"]).await.exits(0).says("app_restart {app}");
}
