use std::time::Duration;

use futures::future::join_all;
use skerry_routstr::{Patience, Unpaid};
use skerry_testmint::{Conduct, Mishap};

use crate::rig::{FUNDS, NEED_MSATS, PATIENT, Rig};

#[tokio::test(flavor = "multi_thread")]
async fn fifty_askers_that_never_stop_use_up_the_budget_and_not_a_sat_more() {
    const BUDGET: u64 = 150;
    let rig = Rig::funded(2, BUDGET, PATIENT).await;
    let asker = async |provider: usize| loop {
        let outcome = rig.ask(provider).await;
        assert!(rig.summary().await.balance_sats >= FUNDS - BUDGET);
        if let Err(refusal) = outcome {
            break refusal;
        }
    };
    for refusal in join_all((0..50).map(|asker_number| asker(asker_number % 2))).await {
        let Unpaid::OverBudget { needed_sats, budget_sats: BUDGET, used_sats } = refusal else {
            panic!("{refusal:?}")
        };
        assert!(used_sats <= BUDGET && used_sats + needed_sats > BUDGET, "{refusal:?}");
    }
    rig.wallet.close().await;
    assert!(rig.summary().await.used_sats > BUDGET - 8);
    rig.audit("50 at once").await;
}

#[tokio::test]
async fn no_deposit_passes_its_limit_and_a_lowered_budget_stops_an_open_one() {
    let rig = Rig::funded(1, 1000, PATIENT).await;
    let provider = rig.address(0);
    assert!(matches!(rig.wallet.borrow(&provider, 200_000).await, Err(Unpaid::Provider(_))));
    rig.wallet.borrow(&provider, 150_000).await.unwrap().unused();
    assert_eq!(rig.providers[0].deposits(), [199]);

    rig.wallet.set_budget(4).await.unwrap();
    assert!(matches!(rig.wallet.borrow(&provider, NEED_MSATS).await, Err(Unpaid::OverBudget { .. })));
    assert_eq!(rig.summary().await.deposited_sats, 0);
    rig.audit("a lowered budget").await;
}

/// Requests, cancels, lost messages, cheats and raises, in an order that each seed picks.
#[tokio::test]
async fn whatever_happens_the_budget_holds_and_every_sat_is_accounted_for() {
    for seed in 0..2 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut budget = random.u64(20..60);
        let rig = Rig::funded(3, budget, Patience { refund: Duration::ZERO, ..PATIENT }).await;
        for step in 0..40 {
            let (number, mishap) =
                (random.usize(..3), [Mishap::LoseRequest, Mishap::LoseReply][random.usize(..2)]);
            let provider = &rig.providers[number];
            match random.u8(..12) {
                0 => rig.mint.traps.set("/v1/swap", random.usize(..2), mishap),
                1 => provider.traps.set(
                    ["/v1/balance/info", "/v1/balance/refund"][random.usize(..2)],
                    0,
                    mishap,
                ),
                2 => provider.behave(
                    [Conduct::Honest, Conduct::LiesAboutUsage, Conduct::OmitsUsage, Conduct::KeepsDeposits]
                        [random.usize(..4)]
                    .clone(),
                ),
                3 => {
                    budget += random.u64(..40);
                    rig.wallet.set_budget(budget).await.unwrap();
                }
                4 | 5 => drop(rig.wallet.settle().await),
                6 | 7 => drop(
                    tokio::time::timeout(Duration::from_millis(random.u64(..150)), rig.ask(number)).await,
                ),
                _ => {
                    if let Err(Unpaid::AfterLoss { entry, .. }) = rig.ask(number).await {
                        rig.wallet.accept_loss(entry).await.unwrap();
                    }
                }
            }
            let summary = rig.summary().await;
            assert!(
                summary.used_sats <= budget && summary.balance_sats + budget >= FUNDS,
                "seed {seed}, step {step}"
            );
        }
        rig.mint.traps.clear();
        for provider in &rig.providers {
            provider.traps.clear();
            provider.behave(Conduct::Honest);
        }
        rig.wallet.settle().await.unwrap();
        rig.audit(&format!("seed {seed}")).await;
        assert!(rig.providers.iter().any(|provider| provider.billed_msats() > 0));
        rig.cash_out().await;
    }
}
