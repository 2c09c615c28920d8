use skerry_testkit::SimLock;

use super::*;

const LOCKED: &str = "LND on attic may be locked, or still starting. Check it in the node's dashboard.";

#[tokio::test]
async fn the_balance_adds_up_every_wallet_and_every_kind_of_ecash() {
    let heard = read(&Rig::granting(&[Wallet]).await, "wallet_balance").await;
    assert_eq!(
        heard.text(),
        "The wallets on attic hold 1,172,600 sats: 250,000 on-chain, 800,000 in Lightning, \
         120,000 in channels being opened and 2,600 in ecash."
    );
    let card = [
        "Total | 1,172,600 sats",
        "On-chain | 250,000 sats | 21.32%",
        "Lightning | 800,000 sats | 68.22%",
        "Channels being opened | 120,000 sats | 10.23%",
        "Ecash | Cashu 2,100, Fedimint 500 | 2,600 sats | 0.22%",
    ];
    assert_eq!(shown(&heard), card);
}

#[tokio::test]
async fn a_locked_lnd_is_never_an_empty_wallet() {
    let rig = Rig::granting(&[Wallet]).await;
    for lock in [SimLock::Zeros, SimLock::Errors] {
        rig.node.edit_services(|services| services.lock = Some(lock));

        let balance = read(&rig, "wallet_balance").await;
        let rest =
            "The wallets on attic hold 2,600 sats in ecash; what is on-chain and in Lightning is unknown.";
        assert_eq!(balance.text(), format!("{LOCKED} {rest}"));
        assert_eq!(
            shown(&balance)[..2],
            ["On-chain | Unknown | May be locked", "Lightning | Unknown | May be locked"]
        );

        assert_eq!(read(&rig, "lightning_channels").await.text(), LOCKED);

        let history = read(&rig, "wallet_history").await;
        assert!(history.text().starts_with(LOCKED), "{history:#?}");
        assert!(history.text().ends_with("The on-chain and Lightning history could not be read."));
        assert_eq!(shown(&history).len(), 3);
    }
}

#[tokio::test]
async fn an_empty_wallet_is_called_so_only_once_lnd_shows_that_it_is_unlocked() {
    let rig = Rig::granting(&[Wallet]).await;
    rig.node.edit_services(|services| services.new_wallet = true);
    rig.node.fail_always("wallet.ecash-balance", Fault::Result(json!({ "total_sats": 0 })));
    rig.node.fail_always("wallet.ecash-history", Fault::Result(json!({ "transactions": [] })));

    assert_eq!(read(&rig, "wallet_balance").await.text(), "The wallets on attic are empty.");
    assert_eq!(
        read(&rig, "wallet_history").await.text(),
        "The on-chain, Lightning and ecash history on attic is empty."
    );
    assert!(read(&rig, "lightning_channels").await.text().starts_with("LND on attic has no channels."));

    rig.node.remove_method("lnd.getinfo");
    assert_eq!(read(&rig, "lightning_channels").await.text(), LOCKED);
}

#[tokio::test]
async fn a_stopped_lnd_withholds_the_total_and_an_absent_one_does_not() {
    let (stopped, absent) = (Rig::granting(&[Wallet]).await, Rig::granting(&[Wallet]).await);
    stopped.node.edit_app("lnd", SimApp::stop);
    absent.node.remove_app("lnd");

    for tool in ["wallet_balance", "wallet_history", "lightning_channels"] {
        assert!(read(&stopped, tool).await.text().starts_with("LND on attic is not running."), "{tool}");
        assert!(read(&absent, tool).await.text().starts_with("LND is not installed on attic."), "{tool}");
    }
    assert_eq!(shown(&read(&stopped, "wallet_balance").await)[0], "On-chain | Unknown | Not running");
    assert_eq!(shown(&read(&absent, "wallet_balance").await)[0], "Total | 2,600 sats");
}

#[tokio::test]
async fn ecash_that_is_unread_partial_or_absurd_gives_no_total() {
    let rig = Rig::granting(&[Wallet]).await;
    let cases = [
        (Fault::Error("Unknown method: wallet.ecash-balance".into()), "opened; what is in ecash is unknown."),
        (
            Fault::Result(json!({ "balance_sats": 1 })),
            "1 sat in Cashu ecash; what is in other ecash is unknown.",
        ),
        (Fault::Result(json!({ "total_sats": u64::MAX })), "18,446,744,073,709,551,615 sats in ecash."),
    ];
    for (fault, ending) in cases {
        rig.node.fail_once("wallet.ecash-balance", fault);
        let heard = read(&rig, "wallet_balance").await;
        assert!(heard.text().ends_with(ending), "{}", heard.text());
        assert_eq!(shown(&heard)[0], "On-chain | 250,000 sats");
    }
}

#[tokio::test]
async fn only_active_channels_count_towards_what_can_be_sent() {
    let heard = read(&Rig::granting(&[Wallet]).await, "lightning_channels").await;
    assert_eq!(
        heard.text(),
        "LND on attic has 4 channels, 2 active, with about 750,000 sats to send and 742,000 to receive."
    );
    let card = [
        "Channel 1 | 400,000 yours · 596,000 theirs | 1,000,000 sats | 40% | Active",
        "Channel 2 | 350,000 yours · 146,000 theirs | 500,000 sats | 70% | Active",
        "Channel 3 | 50,000 yours · 196,000 theirs | 250,000 sats | 20% | Inactive",
        "Channel 4 | 120,000 yours · 76,000 theirs | 200,000 sats | 60% | Opening",
    ];
    assert_eq!(shown(&heard), card);
}

#[tokio::test]
async fn the_ledgers_merge_newest_first_and_one_failing_costs_only_its_rows() {
    let rig = Rig::granting(&[Wallet]).await;
    let heard = read(&rig, "wallet_history").await;
    assert!(
        heard.text().starts_with("Found 9 recent payments on attic; the latest was 50,000 sats in, 6 min")
    );
    let card = [
        "Received on-chain | +50,000 sats | Unconfirmed",
        "Sent on-chain | Channel opened · fee 1,410 sats | -200,000 sats",
        "Received over Lightning | Thanks for the podcast | +2,100 sats",
        "Sent ecash | Tide (FLAC) | -400 sats",
        "Sent over Lightning | Harbour cafe · fee 12 sats | -18,500 sats",
        "Received ecash | +500 sats",
        "Received over Lightning | Your change: [redacted] | +500 sats",
        "Received ecash | Minted at [redacted] | +2,500 sats",
        "Received on-chain | From cold storage | +1,200,000 sats",
    ];
    assert_eq!(shown(&heard), card);

    rig.node.remove_method("lnd.lightning-history");
    let partial = read(&rig, "wallet_history").await;
    assert!(partial.text().ends_with("not yet confirmed. The Lightning history could not be read."));
    assert_eq!(shown(&partial).len(), 6);
}

#[tokio::test]
async fn a_long_history_is_cut_and_a_malformed_row_costs_only_itself() {
    let rig = Rig::granting(&[Wallet]).await;
    let mut rows = vec![json!({ "tx_type": "receive", "amount_sats": 7 }); 150];
    rows.insert(0, json!("not a row"));
    rig.node.fail_always("wallet.ecash-history", Fault::Result(json!({ "transactions": rows })));

    let CardBody::List { items, more } = read(&rig, "wallet_history").await.card().body else { panic!() };

    assert_eq!((items.len(), more), (100, 56));
}
