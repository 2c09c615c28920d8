//! What a turn pays, and the ceiling.

use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::json;
use skerry_testmint::Mishap;

use super::*;

#[tokio::test]
async fn at_zero_nobody_is_contacted_and_within_the_budget_the_cheapest_is_paid_without_a_question() {
    let bazaar = Bazaar::with_budget(0).await;
    let rig = &bazaar.rig;
    rig.set(&[Category::System], Access::Cloud).await;
    rig.set(&[Category::Apps], Access::Local).await;
    let (dear, owl) = (bazaar.reviewed("heron", 2.0).await, bazaar.reviewed("owl", 1.0).await);
    let _stranger = bazaar.stall("gull", 0.1, None).await;
    assert!(rig.say(QUESTION).await.question().text.contains("budget is zero"));
    assert_eq!((rig.chat.model_status().await.unwrap().active, bazaar.tor.asked()), (None, vec![]));

    rig.settings.set_budget(100).await.unwrap();
    let before = rig.settings.wallet().await.unwrap().balance_sats;
    owl.model.will_call("disk_status", json!({}));
    owl.model.will_say("There is room enough.");
    let heard = rig.say(QUESTION).await;
    assert_eq!((heard.text(), heard.notice()), ("There is room enough.", None));
    assert_eq!(
        cost(&heard),
        &Cost { provider: "owl.onion".into(), msat: owl.billed_msats(), estimated: false }
    );
    let kept = rig.messages(&heard.chat()).await.pop().unwrap();
    assert!(
        matches!(kept, MessageBody::Reply { by: Author::Model { cost: Some(kept), .. }, .. } if *kept == *cost(&heard))
    );
    assert!(
        owl.model.tool_results()[0].contains("684 GB") && !owl.model.everything_sent().contains("apps_list")
    );
    assert!(owl.model.chats().iter().all(|chat| chat["max_tokens"] == 2048));
    assert_eq!((owl.deposits().len(), dear.deposits().len()), (1, 0));
    assert!(!bazaar.tor.asked().contains(&"gull.onion:80".to_owned()));

    let after = bazaar.settled().await;
    assert_eq!((after.used_sats, after.deposited_sats, after.loss), (before - after.balance_sats, 0, None));
    assert!(
        (1..=5).contains(&(after.used_sats - owl.billed_msats() / 1000)),
        "more than fees went: {}",
        after.used_sats
    );
}

#[tokio::test]
async fn it_is_the_last_link_and_a_chat_moves_there_only_after_a_yes() {
    let bazaar = Bazaar::closed(Host::CommandLine).await;
    let (rig, owl) = (&bazaar.rig, bazaar.reviewed("owl", 1.0).await);
    let claude = rig.add_cloud(Provider::Claude).await;
    bazaar.change(RoutstrChange::Switch { on: true }).await;
    bazaar.fund(100).await;
    claude.will_say("claude");
    assert_eq!(rig.say(QUESTION).await.text(), "claude");

    claude.go_down();
    let (declined, _) = tokio::join!(rig.say(QUESTION), rig.answer(false));
    assert_eq!((declined.error(), bazaar.tor.asked()), (ErrorCode::Declined, vec![]));
    let (moved, _) = tokio::join!(rig.say(QUESTION), rig.answer(true));
    assert_eq!((moved.text(), owl.deposits().len()), ("owl", 1));
}

#[tokio::test]
async fn a_model_that_loops_for_ever_stops_at_the_ceiling_and_only_a_yes_raises_it() {
    const BUDGET: u64 = 30;
    let bazaar = Bazaar::with_budget(BUDGET).await;
    let (rig, owl, round) = (&bazaar.rig, bazaar.reviewed("owl", 2.0).await, AtomicU32::new(0));
    rig.settings.set_limits(None, Some(32)).await.unwrap();
    let before = rig.settings.wallet().await.unwrap().balance_sats;
    owl.model.will_answer(move |_| {
        Script::new().call(
            "help_search",
            json!({ "query": format!("proxy {}", round.fetch_add(1, Ordering::Relaxed)) }),
        )
    });

    let (stopped, question) = tokio::join!(rig.say(QUESTION), rig.answer(false));
    assert_eq!(
        question.changes,
        [Change { what: "Budget".into(), from: "30 sats".into(), to: "100 sats".into() }]
    );
    assert_eq!(stopped.error(), ErrorCode::Limit);
    assert!(stopped.complaint().ends_with(&format!("This turn cost {}.", msat_in_sats(owl.billed_msats()))));
    assert!(owl.model.chats().len() > 1);
    let after = bazaar.settled().await;
    assert_eq!((after.budget_sats, after.used_sats), (BUDGET, before - after.balance_sats));
    assert!(after.used_sats <= BUDGET);

    rig.settings.set_budget(after.used_sats).await.unwrap();
    owl.model.will_say("Done.");
    let (carried_on, _) = tokio::join!(rig.say(QUESTION), rig.answer(true));
    assert_eq!((carried_on.text(), rig.settings.wallet().await.unwrap().budget_sats), ("Done.", 100));
}

#[tokio::test(flavor = "multi_thread")]
async fn fifty_turns_at_once_never_pass_the_ceiling() {
    const BUDGET: u64 = 40;
    let bazaar = Bazaar::closed(Host::Desktop).await;
    bazaar.change(RoutstrChange::Switch { on: true }).await;
    bazaar.fund(BUDGET).await;
    let (rig, owl) = (&bazaar.rig, bazaar.reviewed("owl", 2.0).await);
    let before = rig.settings.wallet().await.unwrap().balance_sats;
    let turns = futures::future::join_all((0..50).map(|_| rig.say(QUESTION)));
    let declining = async {
        loop {
            let question = rig.next_confirmation().await;
            assert!(rig.settings.wallet().await.unwrap().used_sats <= BUDGET);
            rig.core.confirm_window().answer(question.id, false).await.unwrap();
        }
    };
    let heard = tokio::select! { heard = turns => heard, () = declining => unreachable!() };

    let (answered, stopped): (Vec<_>, Vec<_>) =
        heard.iter().partition(|one| matches!(one.events.last(), Some(Event::Done { .. })));
    assert!(answered.len() > 1 && !stopped.is_empty(), "{} were answered", answered.len());
    assert!(stopped.iter().all(|one| one.complaint().contains("budget")), "{stopped:#?}");
    assert_eq!(answered.iter().map(|one| cost(one).msat).sum::<u64>(), owl.billed_msats());
    let after = bazaar.settled().await;
    assert_eq!(after.used_sats, before - after.balance_sats);
    assert!(after.used_sats <= BUDGET && owl.billed_msats() <= BUDGET * 1000);
}

#[tokio::test]
async fn a_token_spends_only_if_it_may_and_cannot_ask_for_more() {
    let bazaar = Bazaar::closed(Host::Desktop).await;
    bazaar.change(RoutstrChange::Switch { on: true }).await;
    bazaar.fund(1).await;
    let (rig, owl) = (&bazaar.rig, bazaar.reviewed("owl", 1.0).await);
    let token = async |name: &str, spend| {
        let (nodes, categories) = (vec![NODE.to_owned()], vec![Category::System]);
        let scope = Scope { nodes, categories, write: false, spend, calls_a_minute: None };
        rig.settings.create_token(name.into(), scope).await.unwrap().token
    };
    let say = async |token: &Entered| {
        hear(rig.core.token_door(token).unwrap().ask(ask(Place::NewChat, typed(QUESTION))).await.unwrap())
            .await
    };
    let (thrifty, spender) = (token("thrifty", false).await, token("spender", true).await);
    assert_eq!(say(&spender).await.error(), ErrorCode::Limit);

    rig.settings.set_budget(100).await.unwrap();
    assert!(say(&thrifty).await.question().text.contains("may not spend"));
    assert_eq!(owl.deposits(), [0; 0]);
    assert_eq!(say(&spender).await.text(), "owl");
}

#[tokio::test]
async fn what_is_closed_or_switched_off_while_the_owner_is_asked_is_not_sent() {
    let bazaar = Bazaar::with_budget(1).await;
    let (rig, owl) = (&bazaar.rig, bazaar.reviewed("owl", 1.0).await);
    rig.set(&[Category::System], Access::Cloud).await;
    let first = rig.say("disk space").await;
    let closing = async {
        rig.next_confirmation().await;
        rig.set(&[Category::System], Access::Local).await;
        rig.answer(true).await
    };
    let (heard, _) = tokio::join!(rig.say_after(&first, QUESTION), closing);
    assert!(heard.text() == "owl" && !owl.model.everything_sent().contains("684 GB"));

    owl.model.will(Script::new().hold().call("help_search", json!({ "query": "proxy" })));
    let turn = rig.begin(QUESTION).await;
    owl.model.wait_for_chats(2).await;
    bazaar.change(RoutstrChange::Switch { on: false }).await;
    owl.model.release();
    assert!(hear(turn).await.complaint().contains("settings changed"));
    assert_eq!(owl.model.chats().len(), 2);
}

#[tokio::test]
async fn a_stopped_turn_says_what_it_may_have_cost_and_its_deposit_comes_back() {
    let bazaar = Bazaar::with_budget(100).await;
    let (rig, owl) = (&bazaar.rig, bazaar.reviewed("owl", 1.0).await);
    owl.traps.set("/v1/chat/completions", 0, Mishap::HoldRequest);
    let turn = rig.begin(QUESTION).await;
    owl.traps.wait_until_sprung().await;
    turn.cancel();
    assert!(hear(turn).await.complaint().starts_with("Stopped. This turn cost about "));
    assert!(bazaar.settled().await.used_sats <= 4);
}
