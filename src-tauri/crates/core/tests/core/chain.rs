//! Which model answers, and what a model that is not local is sent, and when.

use serde_json::json;
use skerry_core::Caller;
use skerry_protocol::{Category::*, Provider::*, *};
use skerry_testkit::{Script, ScriptedModel, SimModel};

use crate::rig::*;

const OPEN_QUESTION: &str = "what do you make of it?";

fn provider(heard: &Heard) -> &str {
    match heard.events.last() {
        Some(Event::Done { by: Author::Model { provider, .. }, .. }) => provider,
        _ => panic!("no model answered: {heard:#?}"),
    }
}

async fn say_and_answer(rig: &Rig, earlier: &Heard, approve: bool) -> (Heard, Wording) {
    tokio::join!(rig.say_after(earlier, OPEN_QUESTION), rig.answer(approve))
}

async fn pin(rig: &Rig, earlier: &Heard, model: &str) -> Heard {
    let ask =
        Ask { model: Some(model.into()), ..ask(Place::Chat { chat: earlier.chat() }, typed(OPEN_QUESTION)) };
    hear(rig.chat.ask(ask).await.unwrap()).await
}

#[tokio::test]
async fn the_cloud_gets_nothing_until_the_owner_agrees_and_then_nothing_that_is_only_local() {
    for kind in [Claude, Openai] {
        let rig = Rig::granting(&[Apps]).await;
        rig.set(&[System], Access::Cloud).await;
        let cloud = rig.add_cloud(kind).await;
        let lookups = cloud.requests().len();
        cloud.will_always(Script::new().say("Roomy."));
        let first = rig.say("disk space").await;
        rig.model.will_call("apps_list", json!({}));
        rig.model.will_say("Vaultwarden runs.");
        assert_eq!(provider(&rig.say_after(&first, "write a haiku about them").await), "ollama");
        rig.chat.model_status().await.unwrap();

        rig.model.go_down();
        let (declined, question) = say_and_answer(&rig, &first, false).await;
        assert_eq!((declined.error(), cloud.requests().len()), (ErrorCode::Declined, lookups));
        assert!(
            question.consequences[2].contains("System on attic")
                && !question.consequences[2].contains("Apps")
        );

        let (moved, _) = say_and_answer(&rig, &first, true).await;
        assert_eq!((provider(&moved), moved.text()), (kind.name(), "Roomy."));
        assert!(moved.notice().unwrap().contains("only to local models"));
        let sent = cloud.everything_sent();
        assert!(
            cloud.tool_results()[0].contains("684 GB") && sent.contains("write a haiku about them"),
            "{sent}"
        );
        assert!(
            !sent.contains("Vaultwarden") && !sent.contains("apps_list") && !sent.contains(KEY),
            "{sent}"
        );

        // The yes holds for this chat alone, and local comes first again once it is back.
        assert_eq!(provider(&rig.say_after(&first, OPEN_QUESTION).await), kind.name());
        assert_eq!(tokio::join!(rig.say(OPEN_QUESTION), rig.answer(false)).0.error(), ErrorCode::Declined);
        rig.model.come_up();
        rig.model.will_say("Back.");
        assert_eq!(rig.say_after(&first, OPEN_QUESTION).await.text(), "Back.");
        assert!(rig.last_prompt().contains("Vaultwarden runs.") && rig.last_prompt().contains("Roomy."));
    }
}

#[tokio::test]
async fn a_yes_is_void_if_more_was_opened_meanwhile() {
    let rig = Rig::granting(&[Apps]).await;
    let cloud = rig.add_cloud(Claude).await;
    rig.model.go_down();
    let turn = rig.begin(OPEN_QUESTION).await;
    rig.next_confirmation().await;
    rig.set(&[Apps], Access::Cloud).await;
    rig.answer(true).await;

    assert_eq!((hear(turn).await.error(), cloud.chats().len()), (ErrorCode::Declined, 0));
}

#[tokio::test]
async fn the_only_model_answers_unasked_until_there_is_a_local_one() {
    let rig = Rig::granting(&[]).await;
    rig.model.go_down();
    rig.add_cloud(Claude).await.will_always(Script::new().say("Claude."));
    let cloud = rig.add_cloud(Openai).await;
    cloud.will_always(Script::new().say("Hello."));
    let first = rig.say(OPEN_QUESTION).await;
    assert_eq!((provider(&first), first.notice()), ("openai", None));

    rig.model.come_up();
    rig.model.will_say("Here.");
    assert_eq!(provider(&rig.say(OPEN_QUESTION).await), "ollama");
    rig.model.go_down();
    assert_eq!(say_and_answer(&rig, &first, false).await.0.error(), ErrorCode::Declined);
    assert_eq!(cloud.chats().len(), 1);
}

#[tokio::test]
async fn a_fallback_mid_turn_carries_the_tool_history_and_never_repeats_a_write() {
    let rig = Rig::granting(&[]).await;
    rig.set(&[Apps], Access::Cloud).await;
    let cloud = rig.add_cloud(Claude).await;
    rig.settings.set_automatic_fallback(true).await.unwrap();
    rig.model.will_call("app_restart", json!({ "app": "lnd" }));
    rig.model.will(Script::new().say("It is ").cut());
    cloud.will_call("app_restart", json!({ "app": "LND", "node": NODE }));
    cloud.will_say("It runs again.");

    let (heard, _) = tokio::join!(rig.say("my payments hang, sort it out"), rig.answer(true));

    assert_eq!((heard.outcomes(), rig.node.writes().len()), (vec![Outcome::Ok, Outcome::Invalid], 1));
    let results = cloud.tool_results();
    assert!(results[0].contains("LND") && results[1].contains("already sent"), "{results:?}");
    assert!(heard.notice().unwrap().contains("owl:8b could not answer"));
    let replies = rig.messages(&heard.chat()).await.into_iter().filter_map(|body| match body {
        MessageBody::Reply { text, partial, .. } => Some((text, partial)),
        _ => None,
    });
    assert_eq!(Vec::from_iter(replies), [("It is ".into(), true), ("It runs again.".into(), false)]);
}

#[tokio::test]
async fn the_chat_window_cannot_pick_the_cloud_unasked_even_with_automatic_fallback() {
    let rig = Rig::desktop(&[]).await;
    let cloud = rig.add_cloud(Claude).await;
    rig.settings.set_automatic_fallback(true).await.unwrap();
    rig.model.will_always(Script::new().say("Here."));
    cloud.will_always(Script::new().say("There."));
    let first = rig.say(OPEN_QUESTION).await;

    assert_eq!(tokio::join!(pin(&rig, &first, "claude"), rig.answer(false)).0.error(), ErrorCode::Declined);
    assert_eq!((rig.say_after(&first, OPEN_QUESTION).await.text(), cloud.chats().len()), ("Here.", 0));
    assert_eq!(tokio::join!(pin(&rig, &first, "far"), rig.answer(true)).0.text(), "There.");
    assert_eq!(rig.say_after(&first, OPEN_QUESTION).await.text(), "There.");
    assert_eq!(pin(&rig, &first, FOLLOW_THE_CHAIN).await.text(), "Here.");
}

#[tokio::test]
async fn a_chat_pinned_to_the_found_model_asks_before_it_goes_to_the_first_choice() {
    let rig = Rig::desktop(&[]).await;
    let cloud = rig.add_cloud(Claude).await;
    rig.settings.choose_model(Some("claude".into())).await.unwrap();
    rig.model.will_always(Script::new().say("Here."));
    cloud.will_always(Script::new().say("There."));
    let first = rig.say(OPEN_QUESTION).await;

    assert_eq!((first.text(), pin(&rig, &first, FOUND_MODEL).await.text()), ("There.", "Here."));
    assert_eq!(rig.say_after(&first, OPEN_QUESTION).await.text(), "Here.");
    rig.model.go_down();
    let (declined, _) = say_and_answer(&rig, &first, false).await;
    assert_eq!((declined.error(), cloud.chats().len()), (ErrorCode::Declined, 1));
    assert_eq!(pin(&rig, &first, FOLLOW_THE_CHAIN).await.text(), "There.");
}

#[tokio::test]
async fn what_the_command_line_widens_under_a_desktop_is_confirmed() {
    let rig = Rig::desktop(&[]).await;
    let (cli, _cloud) = (rig.core.door(Caller::CommandLine), rig.add_cloud(Claude).await);
    let before = rig.chat.model_status().await.unwrap();
    let gateway = ModelServer { url: Some(rig.model.url()), local: true, ..ModelServer::new(Openai) };

    let answers = [
        tokio::join!(cli.choose_model(Some("claude".into())), rig.answer(false)).0,
        tokio::join!(cli.set_automatic_fallback(true), rig.answer(false)).0,
        tokio::join!(cli.add_model(gateway, "owl:8b".into()), rig.answer(false)).0,
    ];

    assert_eq!(answers.map(|answer| answer.unwrap_err().code), [ErrorCode::Declined; 3]);
    assert_eq!(rig.chat.model_status().await.unwrap(), before);
}

#[tokio::test]
async fn a_key_is_checked_kept_for_its_own_server_and_removed_with_its_last_model() {
    let rig = Rig::granting(&[]).await;
    let (cloud, other) = (rig.add_cloud(Openai).await, ScriptedModel::start());
    other.require_key(KEY);
    let at = |server: &ScriptedModel| ModelServer { url: Some(server.url()), ..ModelServer::new(Openai) };
    let wrong = ModelServer { key: Some(Entered::new("wrong-key-1")), ..at(&cloud) };

    assert!(
        rig.settings
            .add_model(wrong, "far".into())
            .await
            .unwrap_err()
            .message
            .contains("did not accept the key")
    );
    assert_eq!(rig.settings.models(at(&cloud)).await.unwrap().models[0].id, "far");
    assert!(rig.settings.models(at(&other)).await.unwrap_err().message.contains("needs an API key"));
    rig.settings.remove_model("openai".into()).await.unwrap();
    assert!(rig.settings.models(at(&cloud)).await.is_err());
}

#[tokio::test]
async fn a_reply_that_ran_out_of_room_says_so_in_its_last_event() {
    let rig = Rig::granting(&[]).await;
    rig.model.will(Script::new().say("It is ").out_of_room());
    assert!(rig.say(OPEN_QUESTION).await.notice().unwrap().contains("unfinished"));
}

#[tokio::test]
async fn when_every_model_fails_the_error_names_each() {
    let rig = Rig::granting(&[]).await;
    let cloud = rig.add_cloud(Claude).await;
    rig.settings.choose_model(Some("far".into())).await.unwrap();
    cloud.will(Script::http_error(400, &format!("No credit on {KEY}")));
    rig.model.will(Script::new());

    let heard = rig.say(OPEN_QUESTION).await;

    let message = heard.complaint();
    assert!(
        message.contains("far: Claude refused") && message.contains("owl:8b: ") && !message.contains(KEY),
        "{message}"
    );
}

#[tokio::test]
async fn a_nodes_own_model_is_local_for_that_node_alone() {
    let rig = Rig::granting(&[Apps]).await;
    rig.settings.set_access(Some("This computer".into()), vec![System], Access::Local).await.unwrap();
    let on_node = ScriptedModel::start();
    on_node.set_models([SimModel::chat("tern:3b"), SimModel::cloud_stub("far:1t")]);
    rig.node.relay_to(&on_node);
    let listed = rig.settings.models(ModelServer::new(Node)).await.unwrap();
    assert_eq!((listed.place.as_str(), listed.models[0].local, listed.models[1].local), (NODE, true, false));
    rig.settings.add_model(ModelServer::new(Node), "tern:3b".into()).await.unwrap();
    on_node.will_call("apps_list", json!({}));
    on_node.will_call("system_status", json!({ "node": "This computer" }));
    on_node.will_say("Fine.");

    let heard = rig.say(OPEN_QUESTION).await;

    assert_eq!((provider(&heard), heard.outcomes()), ("node", vec![Outcome::Ok, Outcome::Closed]));
    assert!(matches!(heard.card().body, CardBody::Closed { needs: Access::Cloud, .. }));
    rig.settings.remove_node(NODE.into(), false).await.unwrap();
    assert_eq!(rig.chat.model_status().await.unwrap().active.unwrap().provider, Ollama);
}
