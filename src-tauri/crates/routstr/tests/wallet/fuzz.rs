//! Damaged announcements, catalogues, balances, bills and refunds.

use std::time::Duration;

use skerry_net::Outside;
use skerry_protocol::{PinnedProvider, RoutstrSettings};
use skerry_routstr::{Market, Patience, Terms};
use skerry_testkit::fuzz;
use skerry_testmint::{Mishap, NostrKeys, TestProvider, TestRelay, announcement};

use crate::rig::{PATIENT, Rig};

#[tokio::test]
async fn a_fuzzed_provider_costs_at_most_one_deposit_and_the_books_still_add_up() {
    for mut cases in fuzz(1) {
        let rig = Rig::funded(6, 500, Patience { refund: Duration::ZERO, ..PATIENT }).await;
        for (number, provider) in rig.providers.iter().enumerate() {
            let (seed, used) = (cases.random.u64(..), rig.summary().await.used_sats);
            let paths = ["/v1/balance/info", "/v1/chat/completions", "/v1/balance/refund"];
            provider.traps.set(paths[number % 3], 0, Mishap::MangleReply(seed));

            let _ = rig.ask(number).await;
            // A refund that could not be read is asked for again.
            rig.wallet.settle().await.unwrap();
            rig.wallet.settle().await.unwrap();

            provider.traps.wait_until_sprung().await;
            let summary = rig.summary().await;
            assert!(summary.used_sats - used <= 41, "{summary:?}");
            rig.audit(&format!("seed {seed}")).await;
            if let Some(loss) = summary.loss {
                rig.wallet.accept_loss(loss.entry).await.unwrap();
            }
        }
        rig.cash_out().await;
    }
}

#[tokio::test]
async fn a_fuzzed_market_offers_only_the_pinned_provider_at_prices_that_are_numbers() {
    let (rig, mut usable) = (Rig::empty(1, PATIENT).await, Vec::new());
    let provider = &rig.providers[0];
    for mut mutator in fuzz(40) {
        let relay = TestRelay::start().await;
        // Nobody has reviewed it, so whatever its address has become is never contacted.
        let (name, url) = (mutator.text(&["Heron Inference"]), mutator.text(&["https://heron.example/v1/"]));
        relay.plant(announcement(&NostrKeys::generate(), &name, &[&url], -60)).await;
        let settings = RoutstrSettings {
            relays: vec![relay.url()],
            reviewers: vec![relay.reviewer_key()],
            pinned: vec![PinnedProvider { address: provider.url(), typed: true }],
            model: Some(TestProvider::MODEL.to_owned()),
        };
        for path in ["/v1/info", "/v1/models"] {
            provider.traps.set(path, 0, Mishap::MangleReply(mutator.seed));
        }

        let terms = Terms::default();
        let survey = Market::new(rig.home.clone()).current(&settings, &terms, &Outside::default()).await;

        assert!(survey.sellers(&terms).all(|seller| seller.address.as_str() == provider.url()));
        for shown in survey.table(&terms) {
            assert!(!shown.name.is_empty() && !shown.name.contains(char::is_control), "{shown:?}");
            assert!(shown.obstacle.is_some() || shown.choice.is_some(), "{shown:?}");
            let rates =
                shown.models.iter().flat_map(|it| [it.sats_per_prompt_token, it.sats_per_reply_token]);
            assert!(rates.into_iter().all(|rate| rate.is_finite() && rate >= 0.0), "{shown:?}");
        }
        usable.push(survey.sellers(&terms).next().is_some());
        provider.traps.clear();
    }
    assert!(usable.contains(&true) && usable.contains(&false));
}
