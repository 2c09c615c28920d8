//! Long chats, and the owner's limits.

use serde_json::{Value, json};
use skerry_core::Caller;
use skerry_protocol::{Category::*, *};
use skerry_testkit::Script;

use crate::rig::*;

/// The tokens used, the context's size, and the cut.
async fn meter(rig: &Rig, chat: ChatId) -> (u32, u32, Option<MessageId>) {
    match rig.chat.chat(chat, None, 1).await.unwrap().chat.kind {
        ChatKind::Native { context_tokens, context_limit, trimmed_before, .. } => {
            (context_tokens, context_limit, trimmed_before)
        }
        kind => panic!("{kind:?}"),
    }
}

fn extends(later: &Value, earlier: &Value) -> bool {
    later["messages"].as_array().unwrap().starts_with(earlier["messages"].as_array().unwrap())
}

#[tokio::test]
async fn a_long_chat_is_cut_seldom_and_visibly_and_a_larger_context_gets_it_back() {
    let rig = Rig::granting(&[]).await;
    rig.model.will_always(Script::new().say("Noted."));
    let first = rig.say("first of all").await;
    let mut told = Vec::new();
    for number in 0..24 {
        let text = format!("part {number} {}", "qz ".repeat(450));
        told.push(rig.say_after(&first, &text).await.notice().is_some());
    }

    let chats = rig.model.chats();
    let cuts: Vec<_> = chats.windows(2).map(|pair| !extends(&pair[1], &pair[0])).collect();
    assert_eq!(cuts, told);
    assert_eq!(cuts.iter().filter(|&&is_cut| is_cut).count(), 2);
    let (used, limit, cut) = meter(&rig, first.chat()).await;
    assert!(0 < used && limit == 8192);
    let page = rig.chat.chat(first.chat(), None, 1000).await.unwrap();
    let first_seen = page.messages.into_iter().find(|message| Some(message.id) >= cut).unwrap();
    assert!(
        matches!(first_seen.body, MessageBody::User { text, .. } if chats[24]["messages"][1]["content"] == text)
    );

    // A terminal shows no line at the cut, so it is told each time.
    let later = ask(Place::Chat { chat: first.chat() }, typed("and so?"));
    assert!(hear(rig.core.door(Caller::CommandLine).ask(later).await.unwrap()).await.notice().is_some());

    rig.settings.set_limits(Some(32_768), None).await.unwrap();
    assert_eq!(rig.say_after(&first, "and now?").await.notice(), None);
    assert!(rig.last_prompt().contains("first of all") && rig.last_prompt().contains(r#""num_ctx":32768"#));
    assert!(matches!(meter(&rig, first.chat()).await, (_, 32_768, None)));
}

#[tokio::test]
async fn a_request_that_cannot_fit_is_refused_and_cuts_nothing() {
    let rig = Rig::granting(&[]).await;
    rig.model.will_always(Script::new().say("Noted."));
    let first = rig.say("first of all").await;

    assert_eq!(rig.say_after(&first, &"qz ".repeat(20_000)).await.error(), ErrorCode::Limit);
    assert_eq!((rig.model.chats().len(), meter(&rig, first.chat()).await.2), (1, None));
}

#[tokio::test]
async fn very_many_short_messages_are_cut_visibly_too() {
    let rig = Rig::granting(&[]).await;
    rig.model.will_always(Script::new().say("Noted."));
    let first = rig.say("first of all").await;
    for _ in 0..134 {
        hear(rig.begin_after(&first, clicked("no_such_tool", json!({}))).await).await;
    }

    assert!(rig.say_after(&first, "and so?").await.notice().is_some());
    assert_eq!(rig.say_after(&first, "and now?").await.notice(), None);
    assert!(matches!(&rig.model.chats()[..], [_, cut, next] if extends(next, cut)));
}

#[tokio::test]
async fn the_round_limit_is_the_owners_and_a_bad_limit_changes_nothing() {
    let rig = Rig::granting(&[Apps]).await;
    rig.settings.set_limits(None, Some(3)).await.unwrap();
    for (context, rounds) in [(Some(100), Some(4)), (Some(16_384), Some(0)), (None, Some(1000))] {
        assert_eq!(rig.settings.set_limits(context, rounds).await.unwrap_err().code, ErrorCode::Invalid);
    }
    assert_eq!(rig.settings.limits().await.unwrap(), Limits { context_tokens: 8192, rounds: 3 });

    for app in ["lnd", "immich", "jellyfin", "ollama"] {
        rig.model.will_call("app_status", json!({ "app": app }));
    }
    let heard = rig.say("go through them one by one").await;
    assert_eq!((rig.model.chats().len(), heard.outcomes().len()), (3, 2));
}
