//! Turns with a model that means well, and may still break.

use serde_json::json;
use skerry_protocol::{Category::*, *};
use skerry_testkit::Script;

use crate::rig::*;

#[tokio::test]
async fn a_reply_streams_after_its_card_and_says_who_gave_it() {
    let rig = Rig::granting(&[Apps, System]).await;
    rig.model.will_call("app_logs", json!({ "app": "Jellyfin", "lines": "2", "node": null }));
    rig.model.will(Script::new().say("Il va très bien 🙂").split_characters());

    let heard = rig.say("how are the films behaving?").await;

    assert_eq!((heard.tokens()[0].as_str(), heard.tokens().concat().as_str()), ("Il ", "Il va très bien 🙂"));
    assert!(matches!(heard.card().body, CardBody::Log { lines, .. } if lines.len() == 2));
    let by = Author::Model { provider: "ollama".into(), model: "owl:8b".into(), local: true, cost: None };
    let kept = MessageBody::Reply { text: "Il va très bien 🙂".into(), by, partial: false, notice: None };
    assert_eq!(rig.messages(&heard.chat()).await.last(), Some(&kept));
    // The general group, less the tool of a closed category.
    assert_eq!(rig.model.tools_offered().len(), 11);
}

#[tokio::test]
async fn each_prompt_starts_with_the_whole_of_the_one_before() {
    let rig = Rig::granting(&[Apps, System]).await;
    rig.model.will_call("disk_status", json!({}));
    rig.model.will_always(Script::new().say("Fine."));
    let first = rig.say("will my films fit?").await;
    rig.say_after(&first, "and my photos?").await;

    let read = |chat: &serde_json::Value| {
        let messages = chat["messages"].as_array().unwrap().iter();
        chat["tools"].to_string() + &messages.map(ToString::to_string).collect::<String>()
    };
    let prompts: Vec<_> = rig.model.chats().iter().map(read).collect();
    assert_eq!(prompts.len(), 3);
    assert!(prompts.windows(2).all(|pair| pair[1].starts_with(&pair[0])), "{prompts:#?}");
}

#[tokio::test]
async fn stop_hangs_up_on_the_model_and_keeps_what_was_said_as_partial() {
    let rig = Rig::granting(&[]).await;
    rig.model.will(Script::new().say("Once ").hold().say("more"));
    let mut turn = rig.begin("tell a story").await;
    hear_until(&mut turn, |event| matches!(event, Event::Token { .. })).await;
    let chat = turn.chat().unwrap().clone();
    let busy = rig.chat.ask(ask(Place::Chat { chat: chat.clone() }, typed("hello"))).await;
    assert_eq!(busy.err().map(|problem| problem.code), Some(ErrorCode::Busy));

    rig.chat.stop(chat.clone()).await.unwrap();

    assert_eq!(hear(turn).await.error(), ErrorCode::Cancelled);
    rig.model.wait_for_hang_ups(1).await;
    assert!(
        matches!(rig.messages(&chat).await.last(), Some(MessageBody::Reply { text, partial: true, .. }) if text == "Once ")
    );
}

#[tokio::test]
async fn a_dead_or_babbling_model_gives_one_error_runs_no_tool_and_leaves_the_chat_usable() {
    let rig = Rig::granting(&[Apps, System]).await;
    let first = rig.say("disk space").await;
    let restart = || Script::new().call("app_restart", json!({ "app": "lnd" }));
    for script in [
        restart().cut(),
        restart().error("out of memory"),
        Script::garbage(),
        Script::new(),
        Script::http_error(500, "boom"),
    ] {
        rig.model.will_always(script);
        let heard = rig.say_after(&first, "good evening").await;
        assert_eq!((heard.error(), heard.outcomes()), (ErrorCode::Model, vec![]));
    }
    rig.model.will_always(Script::new().say("and on ").endless());
    rig.say_after(&first, "good evening").await;
    let kept = rig.messages(&first.chat()).await;
    assert!(
        !kept
            .iter()
            .any(|body| matches!(body, MessageBody::Reply { by: Author::Model { .. }, partial: false, .. }))
    );

    rig.settings.add_model(ModelServer::new(Provider::Ollama), "owl:8b".into()).await.unwrap();
    rig.model.go_down();
    assert_eq!(rig.say_after(&first, "good evening").await.error(), ErrorCode::Model);
    assert_eq!(rig.say_after(&first, "disk space").await.outcomes(), [Outcome::Ok]);
}

#[tokio::test]
async fn a_long_result_comes_in_pages() {
    let rig = Rig::granting(&[Apps]).await;
    rig.node.edit_app("jellyfin", |app| {
        (app.stdout, app.stderr) =
            ((0..500).map(|number| format!("scanned item {number} of the library")).collect(), vec![]);
    });
    rig.model.will_call("app_logs", json!({ "app": "jellyfin", "lines": 500 }));
    rig.model.will_call("app_logs", json!({ "app": "jellyfin", "lines": 500, "page": 2 }));
    rig.model.will_say("Scanning.");
    rig.say("what is it up to?").await;

    let pages = rig.model.tool_results();
    assert!(pages[0].contains("item 499 ") && pages[0].contains("Call again with page 2"), "{}", pages[0]);
    assert!(!pages[1].contains("item 499 ") && pages[1].contains("item 350 "), "{}", pages[1]);
}

#[tokio::test]
async fn a_model_does_not_send_the_node_online_to_look_for_updates() {
    let rig = Rig::granting(&[System]).await;
    rig.model.will_call("updates_status", json!({}));
    rig.model.will_say("None.");
    rig.say("is all this current?").await;
    assert_eq!(rig.node.count("update.check"), 0);
    rig.say("check for updates").await;
    assert_eq!(rig.node.count("update.check"), 1);
}
