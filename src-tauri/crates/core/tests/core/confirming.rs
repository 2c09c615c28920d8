//! The queue and its window.

use std::time::Duration;

use skerry_core::{Caller, Effect};
use skerry_protocol::{Category::*, *};

use crate::rig::*;

#[tokio::test]
async fn approve_arms_only_after_the_question_was_shown_and_focused_for_a_while() {
    let rig = Rig::desktop(&[]).await;
    let (window, chat) = (rig.core.confirm_window(), rig.chat.clone());
    let opening = tokio::spawn(async move { chat.open_category(NODE.into(), System, Access::Local).await });
    let id = rig.next_confirmation().await.id;
    tokio::time::pause();
    let approve_after = async |millis| {
        tokio::time::advance(Duration::from_millis(millis)).await;
        window.answer(id.clone(), true).await.is_ok()
    };

    window.set_focused(true);
    assert!(!approve_after(5000).await, "never shown");
    window.shown(id.clone()).await.unwrap();
    assert!(!approve_after(690).await, "shown too briefly");
    window.set_focused(false);
    assert!(!approve_after(5000).await, "not focused");
    window.set_focused(true);
    assert!(!approve_after(690).await, "focused too briefly");
    assert!(rig.core.answer_on_terminal(&id, true).is_err(), "the desktop has no terminal");
    assert!(approve_after(20).await);

    opening.await.unwrap().unwrap();
    assert!(!approve_after(0).await, "an approval counts once");
}

#[tokio::test]
async fn a_question_lapses_after_five_minutes() {
    let rig = Rig::granting(&[Apps]).await;
    let turn = rig.begin("restart lnd").await;
    let question = rig.next_confirmation().await;
    tokio::time::pause();
    tokio::time::advance(Duration::from_secs(301)).await;
    tokio::time::resume();

    assert!(hear(turn).await.text().contains("lapsed"));
    assert!(rig.core.answer_on_terminal(&question.id, true).is_err());
    assert_eq!(rig.node.writes(), []);
}

#[tokio::test]
async fn each_caller_has_one_question_at_most_and_only_the_one_shown_can_be_answered() {
    let rig = Rig::desktop(&[Apps]).await;
    let first = rig.begin("restart lnd").await;
    rig.next_confirmation().await;
    assert!(rig.say("stop jellyfin").await.text().contains("Another confirmation is still waiting"));

    let second =
        rig.core.door(Caller::CommandLine).ask(ask(Place::Nowhere, typed("stop immich"))).await.unwrap();
    let queue = rig.queue_of(2).await;
    let window = rig.core.confirm_window();
    assert!(window.answer(queue[1].id.clone(), false).await.is_err());
    assert_eq!(window.watch(None).await.unwrap().waiting, 1);

    window.closed();
    assert_eq!(hear(first).await.outcomes(), [Outcome::Declined]);
    assert_eq!(rig.answer(false).await.asker, "The command line");
    assert_eq!(hear(second).await.outcomes(), [Outcome::Declined]);
    assert_eq!(rig.node.writes(), []);
}

#[tokio::test]
async fn an_apps_title_cannot_hide_or_reorder_the_question() {
    let rig = Rig::granting(&[Apps]).await;
    rig.node.edit_app("lnd", |app| app.title = "Harmless\u{202e}\u{200b}\nnotes".into());
    let _turn = rig.begin("restart lnd").await;
    let shown = rig.answer(false).await;
    let everything = serde_json::to_string(&shown).unwrap();
    assert!(
        everything.is_ascii() && !shown.title.contains('\n') && shown.changes[0].what.ends_with("(lnd)"),
        "{shown:?}"
    );
}

#[tokio::test]
async fn a_link_opens_only_after_its_whole_address_is_confirmed() {
    let rig = Rig::desktop(&[]).await;
    let mut effects = rig.core.effects();
    for address in ["file:///etc/passwd", "javascript:alert(1)", "no address"] {
        assert_eq!(rig.chat.open_link(address.into()).await.unwrap_err().code, ErrorCode::Invalid);
    }
    let address = "https://ехample.org/a?b=c";
    let (declined, _) = tokio::join!(rig.chat.open_link(address.into()), rig.answer(false));
    assert!(declined.is_err() && effects.is_empty());

    let (opened, shown) = tokio::join!(rig.chat.open_link(address.into()), rig.answer(true));
    let Ok(Effect::OpenLink(url)) = effects.try_recv() else { panic!("{opened:?}") };
    assert_eq!(shown.values[1].value, format!("\"{url}\""));
    assert!(url.as_str().starts_with("https://xn--"));
}
