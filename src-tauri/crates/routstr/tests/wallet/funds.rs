use std::time::Duration;

use secrecy::ExposeSecret;
use skerry_protocol::{ErrorCode, LedgerKind, LedgerState};
use skerry_routstr::{Patience, Unpaid};
use skerry_store::{Home, Secrets};
use skerry_testmint::{Mishap, TestMint, hanging_invoice, invoice_for, unpayable_invoice};

use crate::rig::{FUNDS, PATIENT, Rig, open};

#[tokio::test]
async fn an_unused_wallet_has_a_budget_of_zero_and_no_files() {
    let folder = tempfile::tempdir().unwrap();
    let wallet = open(&Home::at(folder.path()).unwrap(), &Secrets::in_memory(), PATIENT);
    let provider = skerry_routstr::Address::typed(&skerry_testkit::RefusingAddress::reserve().url()).unwrap();
    wallet.resume().await;
    let refusal = wallet.borrow(&provider, 1).await.err();
    wallet.close().await;
    assert_eq!(refusal, Some(Unpaid::OverBudget { needed_sats: 1, budget_sats: 0, used_sats: 0 }));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn invoices_come_in_and_go_out_once_even_when_a_request_or_its_reply_is_lost() {
    let rig = Rig::empty(0, Patience { retry: Duration::from_millis(20), ..PATIENT }).await;
    for mishap in [None, Some(Mishap::LoseRequest), Some(Mishap::LoseReply)] {
        mishap.inspect(|&mishap| rig.mint.traps.set("/v1/mint/bolt11", 0, mishap));
        rig.wallet.invoice(100).await.unwrap();
        rig.until_settled().await;
        assert_eq!(rig.latest().await.sats, 100, "{mishap:?}");
    }

    let pay = async |invoice: String| rig.wallet.pay_out(rig.wallet.price_payout(&invoice).await?).await;
    assert!(pay(invoice_for(300)).await.unwrap_err().message.contains("can pay about"));
    assert!(pay(unpayable_invoice(50)).await.unwrap_err().message.contains("did not pay"));
    rig.mint.traps.set("/v1/melt/bolt11", 0, Mishap::LoseRequest);
    pay(invoice_for(50)).await.unwrap_err();
    assert_eq!(rig.summary().await.balance_sats, 300);

    rig.mint.traps.set("/v1/melt/bolt11", 0, Mishap::LoseReply);
    let payout = rig.wallet.price_payout(&invoice_for(50)).await.unwrap();
    let most_fee = payout.most_fee_sats;
    let paid = rig.wallet.pay_out(payout).await.unwrap();
    rig.mint.traps.wait_until_sprung().await;
    assert!((1..=most_fee).contains(&paid.fee_sats), "{paid:?}");
    assert_eq!(paid.sats, -50 - paid.fee_sats as i64);
    let summary = rig.summary().await;
    assert_eq!((summary.balance_sats, summary.used_sats), (rig.mint.outstanding(), 0));
    rig.cash_out().await;
}

#[tokio::test]
async fn a_payment_that_hangs_holds_up_nothing_else_and_is_booked_however_it_ends() {
    let rig = Rig::funded(1, 100, Patience { reply: Duration::from_secs(2), ..PATIENT }).await;
    let (paid, failed) = (hanging_invoice(50), hanging_invoice(20));
    for invoice in [&paid, &failed] {
        let payout = rig.wallet.price_payout(invoice).await.unwrap();
        assert_eq!(rig.wallet.pay_out(payout).await.unwrap().state, LedgerState::Pending);
    }
    assert!(rig.summary().await.is_pending);
    assert_eq!(rig.wallet.withdraw(FUNDS).await.unwrap_err().code, ErrorCode::Declined);

    // Its end comes in the midst of other steps, and is booked on none of them.
    rig.mint.end_payment(&failed, false);
    assert_eq!(rig.wallet.receive(&rig.mint.token(65)).await.unwrap().sats, 64);
    rig.ask(0).await.unwrap();
    rig.wallet.settle().await.unwrap();
    assert!(rig.summary().await.is_pending);
    rig.mint.end_payment(&paid, true);
    rig.wallet.settle().await.unwrap();

    let ledger = rig.wallet.ledger(None, 4).await.unwrap();
    let payments: Vec<_> = ledger[2..].iter().map(|entry| (entry.title.as_str(), entry.sats)).collect();
    assert_eq!(payments, [("Failed payment of 20 sats", 0), ("Paid to an invoice", -51)]);
    let summary = rig.summary().await;
    assert_eq!(summary.balance_sats, rig.mint.outstanding() - rig.providers[0].holdings().await);
    assert!(!summary.is_pending);
    rig.cash_out().await;
}

#[tokio::test]
async fn a_bad_token_or_a_mint_that_is_down_gets_a_clear_refusal_and_costs_nothing() {
    let (rig, other_mint) = (Rig::empty(0, PATIENT).await, TestMint::start());
    let (good, foreign) = (rig.mint.token(65), other_mint.token(8));
    rig.mint.go_down();
    assert_eq!(rig.wallet.receive(&good).await.unwrap_err().code, ErrorCode::Offline);
    rig.mint.come_up();
    rig.mint.traps.set("/v1/swap", 0, Mishap::LoseReply);
    let added = rig.wallet.receive(&format!(" cashu:{}\n{}\n", &good[..40], &good[40..])).await.unwrap();
    assert_eq!((added.sats, added.fee_sats), (64, 1));

    let tied_up = rig.mint.token(16);
    rig.mint.tie_up(&tied_up);
    for (token, words) in [
        (tied_up, "Someone else is spending"),
        (good.clone(), "spent already"),
        (good[..60].to_owned(), "not a Cashu token"),
        (String::new(), "not a Cashu token"),
        (foreign.clone(), "another mint"),
        (rig.mint.token(1), "no more than the mint's fee"),
        ("cashuB".repeat(50_000), "256 KiB at most"),
    ] {
        let message = rig.wallet.receive(&token).await.unwrap_err().message;
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(rig.wallet.ledger(None, 10).await.unwrap(), [added]);
    assert_eq!(other_mint.redeem(&foreign), Some(8));

    rig.mint.go_down();
    rig.cash_out().await;
}

#[tokio::test]
async fn seed_words_bring_the_funds_to_an_empty_wallet_and_never_replace_a_full_one() {
    let rig = Rig::funded(1, 100, PATIENT).await;
    let (words, folder) = (rig.wallet.seed_words().await.unwrap(), tempfile::tempdir().unwrap());
    let copy = open(&Home::at(folder.path()).unwrap(), &Secrets::in_memory(), PATIENT);
    let (mint, other_words) = (rig.mint.url(), copy.seed_words().await.unwrap());

    let refusal = rig.wallet.set_mint(&mint, Some(other_words.expose_secret())).await.unwrap_err();
    assert!(refusal.message.contains("still holds funds"), "{refusal}");
    assert_eq!(rig.wallet.seed_words().await.unwrap().expose_secret(), words.expose_secret());
    assert!(copy.set_mint(&mint, Some("owl owl")).await.unwrap_err().message.contains("12 or 24"));

    copy.set_mint(&mint, Some(&words.expose_secret().to_uppercase())).await.unwrap();
    let restored = copy.withdraw(FUNDS).await.unwrap();
    assert_eq!(rig.mint.redeem(&restored.token), Some(FUNDS));

    // The first wallet's proofs are spent now, which is no provider's fault.
    let Err(Unpaid::Wallet(problem)) = rig.ask(0).await else { panic!("it paid with spent ecash") };
    assert!(problem.message.contains("Another wallet with this seed"), "{problem}");
    let (summary, latest) = (rig.summary().await, rig.latest().await);
    assert_eq!((summary.balance_sats, summary.used_sats, summary.loss), (0, 0, None));
    assert_eq!((latest.kind, latest.sats), (LedgerKind::SpentElsewhere, -(FUNDS as i64)));
}

#[tokio::test]
async fn a_seed_that_outlived_the_wallets_files_is_not_replaced_while_it_holds_funds() {
    let rig = Rig::funded(0, 0, PATIENT).await;
    let (words, folder) = (rig.wallet.seed_words().await.unwrap(), tempfile::tempdir().unwrap());
    let reinstalled = open(&Home::at(folder.path()).unwrap(), &rig.secrets, PATIENT);

    let other_words = format!("{}about", "abandon ".repeat(11));
    let refusal = reinstalled.set_mint(&rig.mint.url(), Some(&other_words)).await.unwrap_err();
    assert!(refusal.message.contains("still holds funds"), "{refusal}");
    assert_eq!(reinstalled.seed_words().await.unwrap().expose_secret(), words.expose_secret());
    assert_eq!(reinstalled.summary().await.unwrap().balance_sats, FUNDS);
}

#[tokio::test]
async fn the_seed_can_be_shown_while_the_journal_is_damaged() {
    let (secrets, folder) = (Secrets::in_memory(), tempfile::tempdir().unwrap());
    let home = Home::at(folder.path()).unwrap();
    let words = open(&home, &secrets, PATIENT).seed_words().await.unwrap();
    std::fs::write(home.path().join("wallet/journal.db"), [7; 8192]).unwrap();

    let damaged = open(&home, &secrets, PATIENT);
    assert_eq!(damaged.summary().await.unwrap_err().code, ErrorCode::Storage);
    assert_eq!(damaged.seed_words().await.unwrap().expose_secret(), words.expose_secret());
}

#[tokio::test]
async fn the_files_are_encrypted_and_are_left_alone_without_their_key() {
    let rig = Rig::funded(0, 100, PATIENT).await;
    let token = rig.wallet.withdraw(FUNDS).await.unwrap().token;
    let files: Vec<_> =
        rig.home.path().join("wallet").read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    assert!(files.len() >= 2);
    for file in files {
        let text = String::from_utf8_lossy(&std::fs::read(&file).unwrap()).into_owned();
        assert!(
            ["SQLite format", "cashuB", "127.0.0.1"].iter().all(|plain| !text.contains(plain)),
            "{file:?}"
        );
    }

    let stranger = open(&rig.home, &Secrets::in_memory(), PATIENT);
    assert_eq!(stranger.set_budget(5).await.unwrap_err().code, ErrorCode::Keyring);
    let reopened = open(&rig.home, &rig.secrets, PATIENT);
    assert_eq!(reopened.token_of(rig.latest().await.id).await.unwrap().token, token);
}
