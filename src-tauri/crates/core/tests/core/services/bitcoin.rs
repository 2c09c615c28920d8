use skerry_testkit::{SimChain, SimIndexer};

use super::*;

async fn status_when(change: impl FnOnce(&SimNode)) -> Heard {
    let rig = Rig::granting(&[Bitcoin]).await;
    change(&rig.node);
    read(&rig, "bitcoin_status").await
}

async fn status_of(chain: SimChain) -> Heard {
    status_when(|node| node.edit_services(|services| services.chain = chain)).await
}

#[tokio::test]
async fn a_synced_node_shows_its_chain_indexer_and_mempool() {
    let heard = status_of(SimChain::default()).await;
    assert_eq!(heard.text(), "Bitcoin on attic is synced at block 915,000, with 11 peers.");
    let card = [
        "Synced",
        "Chain | 100% | Block 915,000",
        "Indexer | 100% | Synced at block 915,000",
        "Peers: 11",
        "Mempool: 9,100 waiting, 4.2 MB",
        "On disk: 782 GB",
        "Network: main",
    ];
    assert_eq!(shown(&heard), card);
}

#[tokio::test]
async fn nothing_but_the_newest_block_counts_as_synced() {
    let usual = SimChain::default;
    let cases = [
        (
            SimChain { blocks: 914_997, ..usual() },
            "is still syncing, 99.99% done: at block 914,997, 3 to go, with 11 peers.",
        ),
        (
            SimChain { blocks: 0, headers: 0, progress: 0.0, initial_download: true, ..usual() },
            "is still syncing, 0% done: at block 0, with 11 peers.",
        ),
        (
            SimChain { peers: 0, ..usual() },
            "is at block 915,000 but has no peers, so it cannot get new blocks.",
        ),
    ];
    for (chain, condition) in cases {
        assert_eq!(status_of(chain).await.text(), format!("Bitcoin on attic {condition}"));
    }
}

#[tokio::test]
async fn the_figures_that_remain_while_bitcoin_is_down_are_called_old() {
    let rig = Rig::granting(&[Bitcoin]).await;
    rig.node.edit_services(|services| services.chain.warming_up = true);

    let heard = read(&rig, "bitcoin_status").await;

    assert_eq!(
        heard.text(),
        "Bitcoin on attic is not answering. It may be starting: try again shortly. \
         When it last answered, 12 minutes ago, it was at block 915,000."
    );
    assert_eq!(shown(&heard)[..2], ["Not answering", "Chain | 100% | Last known: block 915,000"]);
    assert!(shown(&heard).contains(&"The node says: Bitcoin is loading the block index.".to_owned()));
    assert_eq!(rig.node.count("bitcoin.getinfo"), 0);
}

#[tokio::test]
async fn stopped_and_absent_are_told_apart_with_or_without_the_status_page() {
    for has_page in [true, false] {
        let lose_page = |node: &SimNode| {
            if !has_page {
                node.fail_always("/bitcoin-status", Fault::Dashboard);
            }
        };
        let stopped = status_when(|node| {
            lose_page(node);
            node.edit_app("bitcoin-knots", SimApp::stop);
        });
        let absent = status_when(|node| {
            lose_page(node);
            node.remove_app("bitcoin-knots");
        });
        let stopped = stopped.await;
        assert!(stopped.text().starts_with("Bitcoin on attic is not running."), "{stopped:#?}");
        assert_eq!(stopped.card().actions[0].label, "Start Bitcoin");
        assert_eq!(
            absent.await.text(),
            "Bitcoin is not installed on attic. Say \"install bitcoin\" to add it."
        );
    }
}

#[tokio::test]
async fn without_the_status_page_bitcoin_is_asked_and_never_called_synced() {
    let heard = status_when(|node| node.fail_always("/bitcoin-status", Fault::Dashboard)).await;
    assert_eq!(
        heard.text(),
        "Bitcoin on attic is at block 915,000; this node does not tell whether that is the newest."
    );
    assert_eq!(shown(&heard)[3..5], ["Peers: Unknown", "Mempool: 9,100 waiting, 4.2 MB"]);
}

#[tokio::test]
async fn a_mempool_of_zeros_or_without_its_method_is_unknown() {
    let zeros = status_of(SimChain { mempool_transactions: 0, ..SimChain::default() }).await;
    let lacking = status_when(|node| node.remove_method("bitcoin.getinfo")).await;
    for heard in [zeros, lacking] {
        assert_eq!([&shown(&heard)[0], &shown(&heard)[4]], ["Synced", "Mempool: Unknown"]);
    }
}

#[tokio::test]
async fn the_indexer_is_believed_only_while_it_runs() {
    let behind = SimIndexer { status: "syncing", height: 914_000, percent: 0.5, stale: true, error: None };
    let syncing = status_when(|node| node.edit_services(|services| services.indexer = behind)).await;
    let stopped = status_when(|node| node.edit_app("electrumx", SimApp::stop)).await;
    let absent = status_when(|node| node.remove_app("electrumx")).await;
    let unread = status_when(|node| node.fail_always("/electrs-status", Fault::Dashboard)).await;

    assert_eq!(
        [syncing, stopped, absent, unread].map(|heard| shown(&heard).remove(2)),
        [
            "Indexer | 0.5% | Syncing at block 914,000 (an earlier reading)",
            "Indexer | Not running",
            "Peers: 11",
            "Indexer | Could not be read",
        ]
    );
}
