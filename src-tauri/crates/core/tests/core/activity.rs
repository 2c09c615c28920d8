//! The activity log.

use serde_json::json;
use skerry_protocol::{Category::*, *};

use crate::rig::*;

#[tokio::test]
async fn every_write_is_logged_with_who_asked_what_was_shown_the_answer_and_the_outcome() {
    let rig = Rig::granting(&[Apps]).await;
    let stop = async |app| {
        rig.chat.ask(ask(Place::NewChat, clicked("app_stop", json!({ "app": app })))).await.unwrap()
    };

    let turn = stop("jellyfin").await;
    let shown = rig.answer(true).await;
    hear(turn).await;

    let turn = stop("lnd").await;
    rig.answer(false).await;
    hear(turn).await;

    let turn = stop("lnd").await;
    rig.next_confirmation().await;
    turn.cancel();
    hear(turn).await;

    let turn = stop("lnd").await;
    rig.next_confirmation().await;
    rig.set(&[System], Access::Local).await;
    rig.answer(true).await;
    hear(turn).await;

    let log = rig.chat.activity(None, 10).await.unwrap();
    let answers: Vec<_> = log.iter().map(|entry| (entry.answer, entry.state)).collect();
    assert_eq!(
        answers,
        [
            (Answer::Void, None),
            (Answer::Declined, None),
            (Answer::Declined, None),
            (Answer::Approved, Some(WriteState::Done))
        ]
    );
    assert_eq!(log[3].wording, Some(shown));
    assert_eq!(rig.chat.activity(Some(log[2].id), 10).await.unwrap(), log[3..]);

    rig.set(&[Apps], Access::Closed).await;
    let log = rig.chat.activity(None, 10).await.unwrap();
    assert!(log[3].withheld == [Apps] && !format!("{log:?}").contains("Jellyfin"), "{log:?}");
}
