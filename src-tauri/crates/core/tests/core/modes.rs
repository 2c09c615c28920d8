//! A mode narrows what a chat can do, whoever chooses the call.

use serde_json::json;
use skerry_protocol::{Category::*, *};
use skerry_testkit::Script;

use crate::rig::*;

async fn begin_in(rig: &Rig, mode: Mode, input: Input) -> skerry_core::Turn {
    rig.chat.ask(Ask { mode: Some(mode), ..ask(Place::NewChat, input) }).await.unwrap()
}

async fn ask_in(rig: &Rig, mode: Mode, input: Input) -> Heard {
    hear(begin_in(rig, mode, input).await).await
}

#[tokio::test]
async fn a_model_is_offered_only_its_modes_tools_and_told_what_the_chat_is_for() {
    let rig = Rig::granting(&Category::ALL).await;
    rig.model.will_always(Script::new().say("Fine."));
    let offered = async |mode| {
        ask_in(&rig, mode, typed("should i restart lnd or read the invoice?")).await;
        rig.model.tools_offered()
    };
    let has = |tools: &[String], wanted: &str| tools.iter().any(|tool| tool == wanted);

    assert_eq!(
        offered(Mode::Help).await,
        ["help_search", "help_read", "ask_user", "navigate", "player_control", "set_theme"]
    );
    assert!(rig.last_prompt().contains("about using Skerry"));
    let research = offered(Mode::Research).await;
    assert!(has(&research, "file_read") && has(&research, "note_save"), "{research:?}");
    assert!(!research.iter().any(|tool| tool.starts_with("app")), "{research:?}");
    let system = offered(Mode::System).await;
    assert!(has(&system, "app_restart") && !has(&system, "web_search") && system.len() <= 12, "{system:?}");
}

#[tokio::test]
async fn in_auto_a_larger_model_gets_every_granted_tool() {
    let rig = Rig::granting(&[]).await;
    rig.set(&Category::ALL, Access::Cloud).await;
    let cloud = rig.add_cloud(Provider::Claude).await;
    rig.settings.choose_model(Some("far".into())).await.unwrap();
    cloud.will_always(Script::new().say("Fine."));

    rig.say("good evening").await;
    assert_eq!(cloud.tools_offered().len(), rig.chat.tools(None).await.unwrap().len());
    ask_in(&rig, Mode::Help, typed("good evening")).await;
    assert_eq!(cloud.tools_offered().len(), 6);
}

#[tokio::test]
async fn a_model_the_instant_path_and_a_button_are_all_refused_outside_the_mode() {
    let rig = Rig::granting(&Category::ALL).await;
    let (restart, before) = (json!({ "app": "lnd" }), rig.node.requests().len());
    for mode in [Mode::Help, Mode::Research] {
        rig.model.will_call("app_restart", restart.clone());
        rig.model.will_say("I cannot.");
        let inputs = [
            typed("sort it out for me"),
            typed("restart lnd"),
            typed("disk space on all nodes"),
            clicked("app_restart", restart.clone()),
            clicked("settings_set", json!({ "setting": "dns", "value": "quad9" })),
        ];
        for input in inputs {
            let heard = ask_in(&rig, mode, input).await;
            assert_eq!(
                (heard.outcomes(), heard.card().body),
                (vec![Outcome::Closed], CardBody::OtherMode { mode })
            );
        }
    }
    assert_eq!((rig.pending(), rig.node.requests().len()), (0, before));
    assert_eq!(ask_in(&rig, Mode::System, typed("list my files")).await.outcomes(), [Outcome::Closed]);
    assert_eq!(
        rig.chat.complete(None, Mode::Help, "show".into()).await.unwrap(),
        ["show the manual", "show all nodes"]
    );
}

#[tokio::test]
async fn a_chat_keeps_its_mode_until_a_request_names_another() {
    let rig = Rig::granting(&[System]).await;
    let first = ask_in(&rig, Mode::Help, typed("help")).await;
    assert_eq!(
        rig.say_after(&first, "disk space").await.text(),
        "That cannot be done in Help mode. Switch modes, then ask again."
    );
    assert_eq!(rig.say("disk space").await.outcomes(), [Outcome::Ok]);

    let again = Ask { mode: Some(Mode::System), ..ask(Place::Chat { chat: first.chat() }, Input::Again) };
    assert_eq!(hear(rig.chat.ask(again).await.unwrap()).await.outcomes(), [Outcome::Ok]);
    let chat = rig.chat.chat(first.chat(), None, 1).await.unwrap().chat;
    assert!(matches!(chat.kind, ChatKind::Native { mode: Mode::System, .. }));
}

#[tokio::test]
async fn a_mode_opens_no_category_and_research_can_still_save_a_note() {
    let rig = Rig::granting(&[Notes]).await;
    let closed = ask_in(&rig, Mode::Research, typed("list my files")).await;
    assert!(matches!(closed.card().body, CardBody::Closed { category: Files, .. }));

    let saving = begin_in(&rig, Mode::Research, typed("make a note: buy a fan")).await;
    rig.answer(true).await;
    assert_eq!(hear(saving).await.outcomes(), [Outcome::Ok]);
}

#[tokio::test]
async fn every_suggestion_works_in_its_own_mode_with_no_model() {
    let rig = Rig::granting(&Category::ALL).await;
    rig.node.edit_app("searxng", skerry_testkit::SimApp::start);
    for ModeInfo { mode, suggestions, .. } in Mode::ALL.map(Mode::info) {
        for text in suggestions {
            assert_eq!(ask_in(&rig, mode, typed(&text)).await.outcomes(), [Outcome::Ok], "{text}");
        }
    }
    assert_eq!(rig.model.chats().len(), 0);
}
