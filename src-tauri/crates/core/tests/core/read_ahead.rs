//! What a model reads while the owner is typing.

use serde_json::{Value, json};
use skerry_protocol::{Category::*, *};
use skerry_testkit::{Script, ScriptedModel};

use crate::rig::*;

/// No instant request starts like either, and the second needs other tools.
const QUESTION: &str = "compare pruned and archival nodes, and tell me which is wiser";
const OTHER_QUESTION: &str = "compare quad9 and cloudflare, and tell me which dns is wiser";

fn draft(text: &str) -> Ask {
    ask(Place::NewChat, typed(text))
}

async fn read(rig: &Rig, draft: Ask) -> Value {
    let Input::Text { text } = draft.input.clone() else { unreachable!() };
    rig.chat.read_ahead(draft).await.unwrap();
    rig.model.wait_for_read_ahead(&text).await
}

/// Returns once the draft was looked at, which is shown by the lookup that comes last before it.
async fn type_in(rig: &Rig, draft: Ask) {
    let lookups = || rig.model.requests().iter().filter(|request| request.path == "/api/ps").count();
    let before = lookups();
    rig.chat.read_ahead(draft).await.unwrap();
    soon(async {
        while lookups() == before {
            tokio::task::yield_now().await;
        }
    })
    .await;
}

fn texts_read(model: &ScriptedModel) -> Vec<Value> {
    let last = |body: &Value| body["messages"].as_array().unwrap().last().unwrap()["content"].clone();
    model.read_aheads().iter().map(last).collect()
}

#[tokio::test]
async fn the_model_reads_exactly_what_enter_then_sends_and_nothing_is_kept() {
    let rig = Rig::granting(&Category::ALL).await;
    rig.model.will_call("disk_status", json!({}));
    rig.model.will_always(Script::new().say("Fine."));
    let first = rig.say("will my films fit?").await;
    let kept = rig.messages(&first.chat()).await;
    let text = format!(" {OTHER_QUESTION}, https://bob:hunter2hunter2@example.com\n");
    let next = Ask { mode: Some(Mode::System), ..ask(Place::Chat { chat: first.chat() }, typed(&text)) };

    rig.chat.read_ahead(next.clone()).await.unwrap();
    soon(async {
        while rig.model.read_aheads().is_empty() {
            tokio::task::yield_now().await;
        }
    })
    .await;
    assert_eq!(rig.messages(&first.chat()).await, kept);
    hear(rig.chat.ask(next).await.unwrap()).await;

    let mut sent = rig.model.chats().pop().unwrap();
    sent["options"]["num_predict"] = 1.into();
    assert_eq!(rig.model.read_aheads(), [sent]);
    assert!(!rig.model.everything_sent().contains("hunter2"));
}

#[tokio::test]
async fn no_model_is_loaded_for_what_may_become_an_instant_request() {
    for text in ["how much disk sp", "restart ", "my kid says the films keep ", "disk space", "how do i add "]
    {
        let rig = Rig::granting(&[Apps, System]).await;
        type_in(&rig, draft(text)).await;
        read(&rig, draft(QUESTION)).await;
        assert_eq!(texts_read(&rig.model), [QUESTION], "{text}");
    }
}

#[tokio::test]
async fn a_loaded_model_starts_at_the_first_key() {
    let rig = Rig::granting(&[Apps, System]).await;
    rig.model.will_say("Hello.");
    rig.say("good evening").await;
    assert!(read(&rig, draft("w")).await["tools"].is_array());
}

#[tokio::test]
async fn useful_reading_is_neither_dropped_nor_doubled_and_enter_follows_it() {
    let rig = Rig::granting(&Category::ALL).await;
    rig.model.hold_read_aheads();
    rig.model.will_say("Pruned.");
    read(&rig, draft(QUESTION)).await;
    rig.chat.read_ahead(draft(&format!("{QUESTION} for"))).await.unwrap();

    let mut turn = rig.begin(&format!("{QUESTION} for me")).await;
    hear_until(&mut turn, |event| matches!(event, Event::Status { phase: Phase::Thinking, .. })).await;
    assert_eq!(rig.model.chats().len(), 0);
    rig.model.release();

    assert_eq!(hear(turn).await.text(), "Pruned.");
    assert_eq!(texts_read(&rig.model), [QUESTION]);
}

#[tokio::test]
async fn reading_that_has_become_useless_is_dropped_for_the_draft_and_for_enter() {
    let rig = Rig::granting(&Category::ALL).await;
    rig.model.hold_read_aheads();
    rig.model.will_say("Pruned.");
    read(&rig, draft(QUESTION)).await;

    read(&rig, draft(OTHER_QUESTION)).await;
    rig.model.wait_for_hang_ups(1).await;

    assert_eq!(rig.say(QUESTION).await.text(), "Pruned.");
    rig.model.wait_for_hang_ups(2).await;
}

#[tokio::test]
async fn a_draft_waits_until_the_answer_under_way_is_over() {
    let rig = Rig::granting(&[]).await;
    rig.model.will(Script::new().hold().say("Hello."));
    let turn = rig.begin("good evening").await;
    rig.model.wait_for_chats(1).await;
    let next = ask(Place::Chat { chat: turn.chat().unwrap().clone() }, typed(QUESTION));

    type_in(&rig, next).await;
    rig.model.release();
    hear(turn).await;

    assert!(rig.model.wait_for_read_ahead(QUESTION).await.to_string().contains("Hello."));
    assert_eq!(rig.model.read_aheads().len(), 1);
}

#[tokio::test]
async fn a_draft_for_a_model_that_is_not_here_goes_to_none() {
    let rig = Rig::granting(&[]).await;
    let cloud = rig.add_cloud(Provider::Openai).await;
    rig.settings.set_automatic_fallback(true).await.unwrap();
    let asked = cloud.requests().len();

    rig.chat.read_ahead(Ask { model: Some("far".into()), ..draft(OTHER_QUESTION) }).await.unwrap();
    tokio::task::yield_now().await;
    read(&rig, draft(QUESTION)).await;

    assert_eq!((cloud.requests().len(), texts_read(&rig.model)), (asked, vec![QUESTION.into()]));
}
