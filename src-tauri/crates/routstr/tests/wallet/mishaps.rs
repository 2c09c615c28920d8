use std::{env, process::Stdio, time::Duration};

use secrecy::ExposeSecret;
use skerry_protocol::{ErrorCode, LedgerState};
use skerry_routstr::{Address, Patience};
use skerry_store::{Home, Secrets};
use skerry_testmint::{Conduct, Mishap, Traps};
use tokio::process::{Child, Command};

use crate::rig::{PATIENT, Rig, ask, open};

/// Each request that moves money, how many like it come before, and the journal's state while it is out.
const MOVES: [(&str, usize, LedgerState); 6] = [
    ("/v1/swap", 0, LedgerState::Reserved),
    ("/v1/balance/info", 0, LedgerState::Issued),
    ("/v1/chat/completions", 0, LedgerState::Open),
    ("/v1/balance/refund", 0, LedgerState::Closing),
    ("/v1/swap", 1, LedgerState::RefundHeld),
    // The revocation of a token that the provider refused.
    ("/v1/swap", 1, LedgerState::Issued),
];

/// Sets the trap. New keys make the deposit begin with a swap.
fn prepare(rig: &Rig, (path, skip, state): (&'static str, usize, LedgerState), mishap: Mishap) -> Traps {
    rig.mint.rotate_keys();
    let refuses = (skip, state) == (1, LedgerState::Issued);
    rig.providers[0].behave(if refuses {
        Conduct::RefusesDeposits(400, "invalid_cashu_token")
    } else {
        Conduct::Honest
    });
    let traps = if path == "/v1/swap" { &rig.mint.traps } else { &rig.providers[0].traps };
    traps.set(path, skip, mishap);
    traps.clone()
}

/// Nothing but the mint's fees and what the provider billed is gone.
async fn check(rig: &Rig, story: &str, billed_before: u64) {
    let (deposit, billed) = (rig.latest().await, (rig.providers[0].billed_msats() - billed_before) / 1000);
    assert_eq!((deposit.state, deposit.lost_sats), (LedgerState::Closed, 0), "{story}");
    assert_eq!(deposit.sats, -((deposit.fee_sats + billed) as i64), "{story}: {deposit:?}");
    rig.audit(story).await;
}

async fn ask_in_another_process(rig: &Rig) -> Child {
    let keys = rig.secrets.get("wallet").await.unwrap().unwrap();
    Command::new(env::current_exe().unwrap())
        .args(["--exact", "mishaps::a_process_killed_in_any_state_is_settled_by_the_next_start"])
        .env("KILLED_HOME", rig.home.path())
        .env("KILLED_KEYS", keys.expose_secret())
        .env("KILLED_PROVIDER", rig.providers[0].url())
        .stdout(Stdio::null())
        .kill_on_drop(true)
        .spawn()
        .unwrap()
}

#[tokio::test]
async fn a_request_or_reply_lost_at_any_move_costs_no_more_than_fees() {
    let rig = Rig::funded(1, 200, PATIENT).await;
    for (step, mishap) in
        MOVES.into_iter().flat_map(|step| [(step, Mishap::LoseRequest), (step, Mishap::LoseReply)])
    {
        let (traps, billed) = (prepare(&rig, step, mishap), rig.providers[0].billed_msats());
        let _ = rig.ask(0).await;
        rig.wallet.settle().await.unwrap();
        rig.wallet.settle().await.unwrap();
        traps.wait_until_sprung().await;
        check(&rig, &format!("{mishap:?} at {step:?}"), billed).await;
    }
    rig.cash_out().await;
}

/// It runs itself as the process to kill.
#[tokio::test]
async fn a_process_killed_in_any_state_is_settled_by_the_next_start() {
    if let [Ok(home), Ok(keys), Ok(provider)] =
        ["KILLED_HOME", "KILLED_KEYS", "KILLED_PROVIDER"].map(env::var)
    {
        let secrets = Secrets::in_memory();
        secrets.set("wallet", keys.into()).await.unwrap();
        let wallet = open(&Home::at(home).unwrap(), &secrets, PATIENT);
        let _ = ask(&wallet, &Address::typed(&provider).unwrap()).await;
        return wallet.close().await;
    }
    let rig = Rig::funded(1, 200, PATIENT).await;
    for (step, mishap) in
        MOVES.into_iter().flat_map(|step| [(step, Mishap::HoldRequest), (step, Mishap::HoldReply)])
    {
        let (traps, billed) = (prepare(&rig, step, mishap), rig.providers[0].billed_msats());
        let mut victim = ask_in_another_process(&rig).await;
        traps.wait_until_sprung().await;
        let next = open(&rig.home, &rig.secrets, Patience { queue: Duration::ZERO, ..PATIENT });
        assert_eq!(next.settle().await.unwrap_err().code, ErrorCode::Busy);
        victim.kill().await.unwrap();
        assert_eq!(rig.latest().await.state, step.2);

        next.resume().await;
        next.close().await;
        check(&rig, &format!("a kill with {mishap:?} at {step:?}"), billed).await;
    }
    rig.cash_out().await;
}

#[tokio::test]
async fn a_provider_that_keeps_a_deposit_after_a_crash_gets_no_other() {
    let rig = Rig::funded(1, 200, PATIENT).await;
    let traps = prepare(&rig, MOVES[2], Mishap::HoldRequest);
    let mut victim = ask_in_another_process(&rig).await;
    traps.wait_until_sprung().await;
    victim.kill().await.unwrap();

    rig.providers[0].behave(Conduct::KeepsDeposits);
    rig.wallet.settle().await.unwrap();
    // 39 were credited, less a hundredth, less twice the 5 of the request that was out.
    let deposit = rig.latest().await;
    assert_eq!((deposit.state, deposit.lost_sats), (LedgerState::Stranded, 28));
    assert_eq!(rig.wallet.barred().await.unwrap(), [rig.address(0)]);
    rig.audit("a deposit kept after a crash").await;
}

#[tokio::test]
async fn a_mint_that_goes_down_in_mid_step_stops_all_moves_until_it_is_back() {
    let rig = Rig::funded(1, 200, PATIENT).await;
    let traps = prepare(&rig, MOVES[0], Mishap::HoldReply);
    let (asked, ()) = tokio::join!(rig.ask(0), async {
        traps.wait_until_sprung().await;
        rig.mint.go_down();
    });
    asked.unwrap_err();
    let stuck = rig.summary().await;
    assert_eq!((stuck.used_sats, rig.latest().await.state), (41, LedgerState::Reserved));
    assert_eq!(rig.wallet.withdraw(stuck.balance_sats).await.unwrap_err().code, ErrorCode::Offline);

    rig.mint.come_up();
    rig.wallet.settle().await.unwrap();
    check(&rig, "the mint's return", 0).await;
    rig.cash_out().await;
}
