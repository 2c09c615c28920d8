use std::time::Duration;

use skerry_protocol::LedgerState;
use skerry_routstr::{Patience, Unpaid};
use skerry_testmint::{Conduct, Mishap, TestMint};

use crate::rig::{NEED_MSATS, PATIENT, Rig};

#[tokio::test]
async fn requests_share_one_small_deposit_which_is_refunded_when_idle() {
    let rig = Rig::funded(1, 500, Patience { idle: Duration::from_millis(50), ..PATIENT }).await;
    let keeps_it_open = rig.wallet.borrow(&rig.address(0), NEED_MSATS).await.unwrap();
    rig.ask(0).await.unwrap();
    rig.ask(0).await.unwrap();
    let open = rig.summary().await;
    assert_eq!((rig.providers[0].deposits(), open.deposited_sats), (vec![39], open.used_sats));

    keeps_it_open.unused();
    rig.until_settled().await;
    let (deposit, billed) = (rig.latest().await, rig.providers[0].billed_msats() / 1000);
    assert!(billed > 0 && deposit.detail.contains(&format!("{billed} billed for 2 requests")), "{deposit:?}");
    assert_eq!((deposit.state, deposit.sats), (LedgerState::Closed, -((billed + deposit.fee_sats) as i64)));
    rig.audit("two requests").await;
}

#[tokio::test]
async fn a_provider_that_cheats_gets_one_deposit_and_the_owner_is_asked_before_the_next() {
    let other_mint = TestMint::start();
    let foreign = other_mint.token(32);
    let cheats = [
        (Conduct::Overcharges, LedgerState::Stranded),
        (Conduct::LiesAboutUsage, LedgerState::Closed),
        (Conduct::KeepsDeposits, LedgerState::Stranded),
        (Conduct::SwallowsDeposits, LedgerState::Stranded),
        (Conduct::RefusesRefunds(410, "Refund was swept"), LedgerState::Stranded),
        (Conduct::RefusesRefunds(502, "Payout uncertain"), LedgerState::Stranded),
        (Conduct::RefundsWith("cashuBnonsense".to_owned()), LedgerState::Stranded),
        (Conduct::RefundsWith(foreign.clone()), LedgerState::RefundHeld),
    ];
    let rig = Rig::funded(cheats.len() + 1, 500, Patience { refund: Duration::ZERO, ..PATIENT }).await;
    let honest = cheats.len();
    for (cheat, (conduct, state)) in cheats.into_iter().enumerate() {
        let (story, used) = (format!("{conduct:?}"), rig.summary().await.used_sats);
        rig.providers[cheat].behave(conduct);
        let _ = rig.ask(cheat).await;
        rig.wallet.settle().await.unwrap();

        let (deposit, summary) = (rig.latest().await, rig.summary().await);
        assert_eq!(deposit.state, state, "{story}");
        assert!(deposit.lost_sats > 10 && summary.used_sats - used <= 41, "{story}: {deposit:?}");
        assert!(matches!(rig.ask(honest).await, Err(Unpaid::AfterLoss { entry, .. }) if entry == deposit.id));
        rig.wallet.accept_loss(deposit.id).await.unwrap();
        let Err(Unpaid::Provider(refusal)) = rig.ask(cheat).await else { panic!("{story} was paid again") };
        assert!(refusal.message.contains("gets no other"), "{refusal}");
        assert_eq!(rig.providers[cheat].deposits().len(), 1, "{story}");
        rig.audit(&story).await;
    }
    assert_eq!(rig.wallet.token_of(rig.latest().await.id).await.unwrap().token, foreign);
    rig.ask(honest).await.unwrap();

    // A provider that pays late is paid in full, and may be used again.
    rig.providers[2].behave(Conduct::Honest);
    rig.wallet.settle().await.unwrap();
    assert!(!rig.wallet.barred().await.unwrap().contains(&rig.address(2)));
    rig.audit("a late refund").await;
}

#[tokio::test]
async fn a_deposit_that_is_refused_or_never_answered_is_revoked_for_the_mints_fees() {
    let rig = Rig::funded(1, 500, Patience { reply: Duration::from_secs(3), ..PATIENT }).await;
    let provider = &rig.providers[0];
    let troubles: [&dyn Fn(); 4] = [
        &|| provider.behave(Conduct::RefusesDeposits(422, "cashu_token_swap_fees_exceed_amount")),
        &|| provider.behave(Conduct::RefusesDeposits(503, "cashu_mint_unreachable")),
        &|| provider.traps.set("/v1/balance/info", 0, Mishap::HoldRequest),
        &|| provider.go_down(),
    ];
    for trouble in troubles {
        trouble();
        let Err(Unpaid::Provider(refusal)) = rig.ask(0).await else { panic!("the deposit was taken") };
        assert!(refusal.message.contains("did not take the deposit"), "{refusal}");
        let deposit = rig.latest().await;
        assert_eq!((deposit.state, deposit.sats), (LedgerState::Closed, -(deposit.fee_sats as i64)));
        assert!(deposit.fee_sats <= 2, "{deposit:?}");
        rig.audit(&refusal.message).await;
    }
}

#[tokio::test]
async fn a_refund_that_is_late_is_asked_for_again_and_one_that_was_lost_is_not_taken_for_none() {
    let rig = Rig::funded(1, 500, PATIENT).await;
    let provider = &rig.providers[0];
    provider.behave(Conduct::OmitsUsage);
    rig.ask(0).await.unwrap();
    provider.behave(Conduct::RefusesRefunds(400, "There are ongoing requests"));
    rig.wallet.settle().await.unwrap();
    assert!(
        matches!(rig.ask(0).await, Err(Unpaid::Provider(refusal)) if refusal.message.contains("not yet given back"))
    );
    provider.behave(Conduct::Honest);
    rig.wallet.settle().await.unwrap();
    assert_eq!((rig.latest().await.state, rig.summary().await.loss), (LedgerState::Closed, None));
    rig.audit("a late refund").await;

    provider.behave(Conduct::ForgetsRefunds);
    rig.ask(0).await.unwrap();
    provider.traps.set("/v1/balance/refund", 0, Mishap::LoseReply);
    rig.wallet.settle().await.unwrap();
    rig.wallet.settle().await.unwrap();
    assert_eq!(rig.latest().await.state, LedgerState::Closing);
}
