//! What the grants bound.

use serde_json::json;
use skerry_core::Caller;
use skerry_protocol::{Category::*, *};
use skerry_testkit::{Fault, SimModel, SimNode};

use crate::rig::*;

#[tokio::test]
async fn a_closed_category_is_named_then_opened_in_the_window_and_the_request_carries_on() {
    let rig = Rig::desktop(&[]).await;
    rig.node.forget_requests();
    let refused = rig.say("disk space").await;
    assert_eq!(refused.text(), "The system category on attic is closed. Open it to carry on.");
    assert_eq!(rig.say("restart lnd").await.outcomes(), [Outcome::Closed]);
    assert_eq!(
        rig.chat.peek(ToolCall::new("apps_list", json!({}))).await.unwrap_err().code,
        ErrorCode::Closed
    );
    assert_eq!(rig.node.targets(), [""; 0]);

    let CardBody::Closed { category, needs, .. } = refused.card().body else { panic!() };
    let open = || rig.chat.open_category(NODE.into(), category, needs);
    assert!(tokio::join!(open(), rig.answer(false)).0.is_err());
    assert_eq!(hear(rig.begin_after(&refused, Input::Again).await).await.outcomes(), [Outcome::Closed]);

    tokio::join!(open(), rig.answer(true)).0.unwrap();
    assert_eq!(hear(rig.begin_after(&refused, Input::Again).await).await.outcomes(), [Outcome::Ok]);
}

#[tokio::test]
async fn under_the_desktop_the_command_line_widens_only_with_a_yes_and_narrows_at_once() {
    let rig = Rig::desktop(&[System]).await;
    let cli = rig.core.door(Caller::CommandLine);
    let (widened, shown) = tokio::join!(cli.set_access(None, vec![System], Access::Cloud), rig.answer(false));
    assert_eq!(widened.unwrap_err().code, ErrorCode::Declined);
    assert_eq!(shown.changes, [Change { what: "System".into(), from: "Local".into(), to: "Cloud".into() }]);

    cli.set_access(None, vec![System], Access::Closed).await.unwrap();
    assert_eq!(rig.say("disk space").await.outcomes(), [Outcome::Closed]);
}

#[tokio::test]
async fn grants_belong_to_one_node() {
    let rig = Rig::granting(&[System]).await;
    let cellar = SimNode::start();
    rig.add_node("cellar", &cellar).await.unwrap();
    cellar.forget_requests();

    assert_eq!(rig.say("disk space").await.outcomes(), [Outcome::Closed]);
    assert_eq!(rig.say("disk space on attic").await.card().node.as_deref(), Some(NODE));
    assert_eq!(cellar.targets(), [""; 0]);
}

#[tokio::test]
async fn a_model_is_shown_no_tool_or_name_of_a_closed_category() {
    let rig = Rig::granting(&[System]).await;
    rig.model.will_call("no_such_tool", json!({}));
    rig.model.will_say("Hello.");
    rig.say("good evening").await;

    let sent = rig.model.everything_sent();
    assert!(sent.contains("disk_status"));
    assert!(
        !sent.contains("app_") && !sent.contains("apps_") && !sent.to_lowercase().contains("jellyfin"),
        "{sent}"
    );
}

#[tokio::test]
async fn closing_takes_results_and_the_replies_made_from_them_out_of_history() {
    let rig = Rig::granting(&[Apps, System]).await;
    let first = rig.say("disk space").await;
    rig.model.will_call("apps_list", json!({}));
    rig.model.will_say("Vaultwarden looks fine.");
    rig.say_after(&first, "what do you make of my setup?").await;
    rig.model.will_say("As I said, the password vault is fine.");
    rig.say_after(&first, "sure about that?").await;
    assert!(rig.last_prompt().contains("Vaultwarden"));

    rig.set(&[Apps], Access::Closed).await;
    rig.model.will_say("No idea.");
    rig.say_after(&first, "what did you find?").await;

    let prompt = rig.last_prompt().to_lowercase();
    assert!(!prompt.contains("vault") && prompt.contains("684 gb"), "{prompt}");
    assert!(!format!("{:?}", rig.messages(&first.chat()).await).to_lowercase().contains("vault"));
    assert_eq!(rig.chat.search_chats("vaultwarden".into()).await.unwrap(), []);

    rig.set(&[Apps], Access::Local).await;
    assert_eq!(rig.chat.search_chats("vaultwarden".into()).await.unwrap().len(), 1);
}

#[tokio::test]
async fn closing_takes_effect_in_the_middle_of_a_turn() {
    let rig = Rig::granting(&[Apps]).await;
    rig.model.will_call("apps_list", json!({}));
    rig.model.will(skerry_testkit::Script::new().hold().call("app_logs", json!({ "app": "vaultwarden" })));
    rig.model.will_say("I cannot see that.");
    let turn = rig.begin("what do you make of my setup?").await;
    rig.model.wait_for_chats(2).await;

    rig.set(&[Apps], Access::Closed).await;
    rig.model.release();

    assert_eq!(hear(turn).await.outcomes(), [Outcome::Ok, Outcome::Closed]);
    assert!(!rig.last_prompt().to_lowercase().contains("vaultwarden"), "{}", rig.last_prompt());
}

#[tokio::test]
async fn a_read_that_outlives_its_grant_is_thrown_away() {
    let rig = Rig::granting(&[System]).await;
    rig.node.fail_once("system.disk-status", Fault::Hang);
    let turn = rig.begin("disk space").await;
    rig.node.wait_for("system.disk-status", 1).await;
    rig.set(&[System], Access::Closed).await;
    rig.node.go_down();
    assert_eq!(hear(turn).await.outcomes(), [Outcome::Closed]);
}

#[tokio::test]
async fn a_forwarded_model_is_never_picked_and_once_chosen_gets_only_cloud_categories() {
    let rig = Rig::desktop(&[Apps]).await;
    rig.set(&[System], Access::Cloud).await;
    rig.model.set_models([SimModel::cloud_stub("far:1t")]);
    let first = rig.say("show my apps").await;
    rig.say_after(&first, "disk space").await;
    rig.say_after(&first, "what do you make of it?").await.question();
    assert_eq!(rig.model.chats().len(), 0);

    let cli = rig.core.door(Caller::CommandLine);
    let adding = cli.add_model(ModelServer::new(Provider::Ollama), "far:1t".into());
    assert!(!tokio::join!(adding, rig.answer(true)).0.unwrap().active.unwrap().model.local);
    rig.model.will_call("apps_list", json!({}));
    rig.model.will_say("I cannot see the apps.");
    let heard = rig.say_after(&first, "what do you make of it?").await;

    assert!(matches!(heard.card().body, CardBody::Closed { category: Apps, needs: Access::Cloud, .. }));
    let sent = rig.model.everything_sent();
    assert!(sent.contains("684 GB") && !sent.contains("Jellyfin") && !sent.contains("SearXNG"), "{sent}");
}

#[tokio::test]
async fn a_chosen_model_that_stops_being_local_gets_nothing() {
    let rig = Rig::granting(&[Apps]).await;
    rig.settings.add_model(ModelServer::new(Provider::Ollama), "owl:8b".into()).await.unwrap();
    rig.model.set_models([SimModel::cloud_stub("owl:8b")]);
    assert_eq!(rig.say("good evening").await.error(), ErrorCode::Model);
    assert_eq!(rig.model.chats().len(), 0);
}
