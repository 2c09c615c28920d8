//! Providers that fail or cheat.

use std::time::Duration;

use skerry_testmint::{Conduct, Mishap, announcement};

use super::*;

async fn losses(bazaar: &Bazaar) -> Vec<u64> {
    let ledger = bazaar.rig.settings.ledger(None, 100).await.unwrap();
    ledger.iter().map(|entry| entry.lost_sats).filter(|&sats| sats > 0).collect()
}

#[tokio::test]
async fn a_failed_request_is_never_repeated_and_goes_to_the_next_reviewed_provider_only() {
    let bazaar = Bazaar::with_budget(500).await;
    let rig = &bazaar.rig;
    let (stranger, _) = bazaar.stall("gull", 0.1, None).await;
    let (faulty, greedy) = (bazaar.reviewed("auk", 0.2).await, bazaar.reviewed("skua", 0.3).await);
    let owl = bazaar.reviewed("owl", 1.0).await;
    bazaar.search().await;
    faulty.model.will_always(Script::http_error(502, "upstream is down"));
    greedy.behave(Conduct::AsksFlat(150_000));

    let heard = rig.say(QUESTION).await;
    assert_eq!((heard.text(), cost(&heard).msat), ("owl", owl.billed_msats()));
    assert!(heard.notice().unwrap().contains("auk.onion is overloaded or has a fault"));
    assert_eq!(rig.say(QUESTION).await.notice(), None);
    assert_eq!((faulty.model.chats().len(), greedy.deposits().len()), (1, 1));

    owl.go_down();
    assert!(rig.say(QUESTION).await.complaint().starts_with("No model could answer."));
    assert_eq!((stranger.deposits(), stranger.model.chats()), (vec![], vec![]));
    owl.come_up();
    assert_eq!((bazaar.settled().await.deposited_sats, losses(&bazaar).await), (0, vec![]));
}

#[tokio::test]
async fn a_provider_that_hangs_is_left_after_a_minute() {
    let bazaar = Bazaar::with_budget(500).await;
    let (slow, _owl) = (bazaar.reviewed("auk", 0.5).await, bazaar.reviewed("owl", 1.0).await);
    slow.traps.set("/v1/chat/completions", 0, Mishap::HoldRequest);
    let turn = bazaar.rig.begin(QUESTION).await;
    slow.traps.wait_until_sprung().await;
    tokio::time::pause();
    // A proxy is allowed 30 s more.
    tokio::time::advance(Duration::from_secs(91)).await;
    tokio::time::resume();

    let heard = hear(turn).await;
    assert!(
        heard.text() == "owl" && cost(&heard).estimated && heard.notice().unwrap().contains("no answer came")
    );
    assert_eq!((bazaar.settled().await.deposited_sats, losses(&bazaar).await), (0, vec![]));
}

#[tokio::test]
async fn a_cheat_takes_one_deposit_at_most_and_the_next_is_made_only_after_a_yes() {
    for conduct in [Conduct::Overcharges, Conduct::LiesAboutUsage, Conduct::KeepsDeposits] {
        let bazaar = Bazaar::with_budget(500).await;
        let (rig, (cheat, key)) = (&bazaar.rig, bazaar.stall("skua", 0.5, Some("lgtm")).await);
        let owl = bazaar.reviewed("owl", 1.0).await;
        cheat.behave(conduct.clone());
        assert_eq!(rig.say(QUESTION).await.text(), "skua");
        bazaar.settled().await;
        let (lost, deposits) = (losses(&bazaar).await, cheat.deposits());
        assert!(
            matches!((&lost[..], &deposits[..]), ([lost], [deposit]) if lost <= deposit),
            "{conduct:?}: {lost:?}"
        );

        bazaar.route("renamed", &cheat);
        bazaar.relay.plant(announcement(&key, "renamed", &["renamed.onion"], -60)).await;
        bazaar.change(pin("renamed.onion", false)).await;
        let (declined, question) = tokio::join!(rig.say(QUESTION), rig.answer(false));
        assert!(
            question.values[0].value.contains("skua.onion") && declined.complaint().contains("skua.onion")
        );
        assert_eq!(owl.deposits(), [0; 0]);
        let (agreed, _) = tokio::join!(rig.say(QUESTION), rig.answer(true));
        assert_eq!((agreed.text(), cheat.deposits()), ("owl", deposits));
    }
}

#[tokio::test]
async fn a_model_that_turns_tools_down_is_remembered_and_chats_without_them() {
    let bazaar = Bazaar::with_budget(100).await;
    let (rig, owl) = (&bazaar.rig, bazaar.reviewed("owl", 1.0).await);
    owl.model.will(Script::http_error(404, "No endpoints found that support tool use."));
    owl.behave(Conduct::OmitsUsage);
    let heard = rig.say(QUESTION).await;
    assert!(heard.text() == "owl" && cost(&heard).estimated && cost(&heard).msat >= owl.billed_msats());
    let with_tools: Vec<_> = owl.model.chats().iter().map(|chat| chat.get("tools").is_some()).collect();
    assert_eq!(with_tools, [true, false]);
    assert_eq!(bazaar.search().await.providers[0].models[0].tools, ToolUse::Refused);
}

#[tokio::test]
async fn with_no_provider_or_no_mint_the_turn_says_so_and_nothing_is_lost() {
    let bazaar = Bazaar::with_budget(100).await;
    let (rig, _stranger) = (&bazaar.rig, bazaar.stall("gull", 0.1, None).await);
    assert!(rig.say(QUESTION).await.complaint().contains("gull.onion: It is not reviewed."));

    let (owl, _heron) = (bazaar.reviewed("owl", 1.0).await, bazaar.reviewed("heron", 2.0).await);
    bazaar.mint.go_down();
    assert!(rig.say(QUESTION).await.complaint().contains("mint"));
    assert_eq!((rig.settings.wallet().await.unwrap().used_sats, owl.deposits()), (0, vec![]));
    bazaar.mint.come_up();
    assert_eq!(rig.say(QUESTION).await.text(), "owl");
}
