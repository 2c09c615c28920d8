//! No secret that the node plants gets past the client.

use std::fs;

use serde_json::json;
use skerry_protocol::{Category::*, *};
use skerry_testkit::{Fault, Script, text_under};

use crate::rig::*;

#[tokio::test]
async fn no_planted_secret_reaches_a_model_a_window_an_export_or_the_data_folder() {
    let rig = Rig::desktop(&[Apps, System]).await;
    rig.core.start_log();
    let mut updates = rig.core.updates();
    tokio::spawn(rig.core.clone().run_background());
    rig.node.wait_for_followers(1).await;
    let first = rig.say("show my apps").await;

    let mut calls = vec![("app_logs".to_owned(), json!({ "app": "lnd", "lines": 5000 }))];
    calls.extend((1..30).map(|lines| ("app_logs".to_owned(), json!({ "app": "lnd", "lines": lines }))));
    for tool in
        rig.chat.tools(None).await.unwrap().into_iter().filter(|tool| !tool.write && tool.category.is_some())
    {
        match tool.schema["required"][0].as_str() {
            Some("app") => {
                calls.extend(rig.node.apps().iter().map(|app| (tool.name.clone(), json!({ "app": app.id }))))
            }
            Some(_) => calls.push((tool.name, json!({ "metric": "network" }))),
            None => calls.push((tool.name, json!({}))),
        }
    }
    let mut seen = String::new();
    for (tool, args) in calls {
        rig.model.will(Script::new().call(&tool, args));
        rig.model.will_say("Seen.");
        seen += &format!("{:?}", rig.say_after(&first, "have a look").await);
        seen.extend(std::iter::from_fn(|| updates.try_recv().ok()).map(|update| format!("{update:?}")));
    }
    rig.node.fail_everything(Fault::leaky_error());
    seen += &format!("{:?}", rig.say_after(&first, "disk space").await);
    rig.model.will_say("Do not paste that.");
    let pasted = format!("is rpcpassword={} strong?", rig.node.password());
    seen += &format!("{:?}", rig.say(&pasted).await);
    tracing::error!("a careless line: {pasted}");

    seen += &format!("{:?}{:?}", rig.chat.overview().await, rig.chat.chats(0, 10).await);
    seen += &rig.settings.export_chat(first.chat(), ExportFormat::Json).await.unwrap();
    assert!(seen.contains("[redacted]") && rig.model.everything_sent().contains("[redacted]"));
    assert_eq!(rig.node.secrets_in(seen), [""; 0]);
    assert_eq!(rig.node.secrets_in(rig.model.everything_sent()), [""; 0]);

    assert!(
        fs::read_to_string(rig.core.home().path().join("skerry.log")).unwrap().contains("a careless line")
    );
    assert_eq!(rig.node.secrets_in(text_under(rig.core.home().path())), [""; 0]);
}
