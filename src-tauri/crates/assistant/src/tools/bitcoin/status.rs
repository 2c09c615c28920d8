use skerry_nodes::{Bitcoin, Chain, ChainSync, Indexer, IndexerStage, Outage, Unread};
use skerry_protocol::{Badge, CardBody, Category, Fact, Gauge, Tone};

use crate::{
    tools::{
        About, Context, Found, Group, NoArgs, Serves, Tool, ToolError,
        service::{BITCOIN, fact, fact_records, grouped},
    },
    words::{bytes, counted, duration},
};

const ABOUT: About = About {
    name: "bitcoin_status",
    title: "Bitcoin status",
    description: "Block height, sync progress, peers, mempool and indexer.",
    categories: &[Category::Bitcoin],
    groups: &[Group::Bitcoin, Group::Network],
    serves: Serves::Archipelago,
    paged: false,
    example: "is bitcoin synced?",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let node = cx.reads(Category::Bitcoin)?;
    let (bitcoin, indexer) = tokio::join!(node.bitcoin(), node.indexer());
    let bitcoin = bitcoin?;
    if bitcoin.outage == Some(Outage::NotInstalled) {
        return Ok(BITCOIN.found(&cx, ABOUT.title, Outage::NotInstalled));
    }

    let (status, sentence) = match bitcoin.outage {
        Some(outage) => (BITCOIN.badge(outage), BITCOIN.sentence(&cx, outage) + &last_known(&bitcoin)),
        None => running(cx.place(), &bitcoin),
    };
    let gauges: Vec<_> = [chain_gauge(&bitcoin)].into_iter().chain(indexer_gauge(&indexer)).collect();
    let mut facts = facts(&bitcoin);
    let complaint = indexer.ok().filter(|indexer| indexer.stage != IndexerStage::Synced);
    facts.extend(complaint.and_then(|indexer| indexer.said).map(|said| Fact::new("The indexer says", said)));

    let records = gauges.iter().map(|gauge| format!("{}: {}", gauge.label, gauge.detail));
    let records = records.chain(fact_records(&facts)).collect();
    let actions = bitcoin.outage.map(|outage| BITCOIN.actions(&cx, outage)).unwrap_or_default();
    let card = cx.card(ABOUT.title, CardBody::Figures { status: Some(status), gauges, facts }, actions);
    Ok(Found { sentence, card: Some(card), records, show: None })
}

fn running(place: &str, bitcoin: &Bitcoin) -> (Badge, String) {
    let Some(chain) = &bitcoin.chain else {
        let sentence = format!("Bitcoin on {place} answers, but its block height could not be read.");
        return (Badge::new("Unknown", Tone::Neutral), sentence);
    };
    let block = grouped(chain.blocks);
    let (badge, condition) = match chain.sync {
        // Cut off from the network, it takes its own last block for the tip.
        _ if bitcoin.peers == Some(0) => (
            Badge::new("No peers", Tone::Warning),
            format!("is at block {block} but has no peers, so it cannot get new blocks"),
        ),
        ChainSync::Synced => (Badge::new("Synced", Tone::Good), format!("is synced at block {block}")),
        ChainSync::Syncing { behind } => {
            let done = chain.percent.map(|percent| format!(", {} done", unfinished(percent)));
            let left = behind.map(|blocks| format!(", {} to go", grouped(blocks)));
            let (done, left) = (done.unwrap_or_default(), left.unwrap_or_default());
            (Badge::new("Syncing", Tone::Busy), format!("is still syncing{done}: at block {block}{left}"))
        }
        ChainSync::Unknown => (
            Badge::new("Running", Tone::Neutral),
            format!("is at block {block}; this node does not tell whether that is the newest"),
        ),
    };
    let peers =
        bitcoin.peers.filter(|peers| *peers > 0).map(|peers| format!(", with {}", counted(peers, "peer")));
    (badge, format!("Bitcoin on {place} {condition}{}.", peers.unwrap_or_default()))
}

fn last_known(bitcoin: &Bitcoin) -> String {
    let Some(chain) = &bitcoin.chain else { return String::new() };
    let when = bitcoin.age.map(|age| format!(", {} ago,", duration(age.as_secs()))).unwrap_or_default();
    format!(" When it last answered{when} it was at block {}.", grouped(chain.blocks))
}

fn chain_gauge(bitcoin: &Bitcoin) -> Gauge {
    let Some(Chain { blocks, sync, percent, .. }) = bitcoin.chain else {
        return unmeasured("Chain", "Could not be read", Tone::Neutral);
    };
    let (percent, tone) = match sync {
        ChainSync::Synced => (Some(100.0), Tone::Good),
        ChainSync::Syncing { .. } => (percent.map(short_of_done), Tone::Busy),
        ChainSync::Unknown => (percent.map(short_of_done), Tone::Neutral),
    };
    let (detail, tone) = match bitcoin.outage {
        Some(_) => (format!("Last known: block {}", grouped(blocks)), Tone::Neutral),
        None => (format!("Block {}", grouped(blocks)), tone),
    };
    Gauge { label: "Chain".to_owned(), percent, detail, tone }
}

/// `None` on a node that has no indexer.
fn indexer_gauge(indexer: &Result<Indexer, Unread>) -> Option<Gauge> {
    const LABEL: &str = "Indexer";
    let indexer = match indexer {
        Ok(indexer) => indexer,
        Err(Unread::Service(Outage::NotInstalled)) => return None,
        Err(Unread::Service(Outage::Stopped)) => {
            return Some(unmeasured(LABEL, "Not running", Tone::Warning));
        }
        Err(_) => return Some(unmeasured(LABEL, "Could not be read", Tone::Neutral)),
    };
    let at = indexer.height.map(|height| format!(" at block {}", grouped(height))).unwrap_or_default();
    let so_far = indexer.percent.map(short_of_done);
    let (percent, detail, tone) = match indexer.stage {
        IndexerStage::Synced => (Some(100.0), format!("Synced{at}"), Tone::Good),
        IndexerStage::Syncing => (so_far, format!("Syncing{at}"), Tone::Busy),
        IndexerStage::Indexing => (so_far, "Building its index; progress is a guess".to_owned(), Tone::Busy),
        IndexerStage::Starting => (None, "Starting".to_owned(), Tone::Busy),
        IndexerStage::WaitingForBitcoin => (None, "Waiting for Bitcoin".to_owned(), Tone::Busy),
        IndexerStage::Failed => (None, "Reports an error".to_owned(), Tone::Bad),
    };
    let detail = if indexer.stale { format!("{detail} (an earlier reading)") } else { detail };
    Some(Gauge { label: LABEL.to_owned(), percent, detail, tone })
}

fn unmeasured(label: &str, detail: &str, tone: Tone) -> Gauge {
    Gauge { label: label.to_owned(), percent: None, detail: detail.to_owned(), tone }
}

fn facts(bitcoin: &Bitcoin) -> Vec<Fact> {
    let mut facts = Vec::new();
    if bitcoin.outage.is_some() {
        facts.extend(bitcoin.said.as_ref().map(|said| Fact::new("The node says", said)));
    } else {
        let mempool = bitcoin.mempool.map(|mempool| {
            let size = mempool.bytes.map(|size| format!(", {}", bytes(size))).unwrap_or_default();
            format!("{} waiting{size}", grouped(mempool.transactions))
        });
        facts.extend([fact("Peers", bitcoin.peers.map(grouped)), fact("Mempool", mempool)]);
    }
    if let Some(chain) = &bitcoin.chain {
        let pruned = if chain.pruned == Some(true) { ", pruned" } else { "" };
        facts.extend(chain.size_bytes.map(|size| Fact::new("On disk", bytes(size) + pruned)));
        facts.extend(chain.network.as_ref().map(|network| Fact::new("Network", network)));
    }
    facts
}

/// Rounded down, so that nothing unfinished reads as 100%.
fn short_of_done(percent: f64) -> f64 {
    ((percent * 100.0 + 1e-6).floor() / 100.0).min(99.99)
}

fn unfinished(percent: f64) -> String {
    format!("{}%", short_of_done(percent))
}

const PHRASINGS: &str = r"
offer: is bitcoin synced?|block height
topic: <bitcoin>|<chain>|block|blocks|height|fee|fees|pruned
hint: <synced>|behind|tip|mempool
<height> = (block|chain) (height|tip|count|number)|blockheight|height|tip|blocks|block|headers
also: <bitcoin>|<chain>|<status>|<faring>|<synced>|<height>|<recent>|progress|far|along|fully|done|finished
  |finish|complete|completed|behind|percent|percentage|left|remaining|go|long|longer|until|till|up|initial
  |download|downloading|downloaded|eta|close|more|network|verification|when|will|100|up to date|best|seen
  |through|sitting|reached|at|we|where|remain|much|time|stuck at|wait|going|chugging|mined|found|newest
  |version|btc|core
any: <synced>|<height>|<chain> ~ <well>|big|size
any: <bitcoin> + <status>|<faring>|progress|behind|how far|up to date|pruned|difficulty
any: <bitcoin> + peers|connections ~ connected|peer|count
any: fee|fees|feerate|feerates ~ rate|rates|high|low|estimate|estimates|mempool|transaction|onchain|on chain
  |recommended|next|today
any: mempool + how (full|big|busy|congested)|size|transactions|congested|backlog ~ unconfirmed|waiting
[<show>] bitcoin
";
