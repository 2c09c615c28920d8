//! What an app's health rests on: the machine and the Bitcoin services. Each is read only if its
//! category is open, and one that cannot be read costs only itself.

use std::time::Duration;

use skerry_nodes::{App, Bitcoin, ChainSync, Disk, Indexer, IndexerStage, Lightning, Outage, Stats, Unread};
use skerry_protocol::{Category, ErrorCode, Problem};

use crate::tools::{Context, ToolError};

/// A hung service must not hold up the answer about it.
const DEADLINE: Duration = Duration::from_secs(12);
/// A block or two behind is a block being checked, not a sync.
const USUAL_LAG_BLOCKS: u64 = 2;

/// `None` where the node has no such thing, or it has no bearing on the question.
pub type Check<T> = Option<Result<T, ToolError>>;

pub struct Surroundings {
    pub disks: Check<Vec<Disk>>,
    pub stats: Check<Stats>,
    pub bitcoin: Check<Bitcoin>,
    pub indexer: Check<Result<Indexer, Outage>>,
    pub lightning: Check<Result<Lightning, Outage>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Service {
    Bitcoin,
    Indexer,
    Lightning,
}

/// What a service says of itself, which the node's own `health` does not reflect.
#[derive(Clone, Copy, PartialEq)]
pub enum Trouble {
    NotAnswering,
    Syncing { percent: Option<f64> },
}

impl Service {
    pub fn of(app: &App) -> Option<Self> {
        let is = |name: &str| app.id == name || app.aliases.iter().any(|alias| alias == name);
        let names = [("bitcoin", Self::Bitcoin), ("electrum", Self::Indexer), ("lnd", Self::Lightning)];
        names.into_iter().find(|(name, _)| is(name)).map(|(_, service)| service)
    }
}

impl Surroundings {
    pub async fn read(cx: &Context, services: &[Service]) -> Self {
        let wants = |service| cx.is_archipelago() && services.contains(&service);
        let (disks, stats, bitcoin, indexer, lightning) = tokio::join!(
            check(true, async { Ok(cx.system()?.disks().await?) }),
            check(true, async { Ok(cx.system()?.stats().await?) }),
            check(wants(Service::Bitcoin), async { Ok(cx.reads(Category::Bitcoin)?.bitcoin().await?) }),
            check(wants(Service::Indexer), async { or_outage(cx.reads(Category::Bitcoin)?.indexer().await) }),
            check(wants(Service::Lightning), async {
                or_outage(cx.reads(Category::Wallet)?.lightning().await)
            }),
        );
        Self { disks, stats, bitcoin, indexer, lightning }
    }

    /// Of the main disk, which holds the apps' data.
    pub fn disk_percent(&self) -> Option<f64> {
        Some(known(&self.disks)?.first()?.used_percent)
    }

    pub fn memory_percent(&self) -> Option<f64> {
        Some(known(&self.stats)?.memory?.percent())
    }

    pub fn trouble(&self, service: Service) -> Option<Trouble> {
        match service {
            Service::Bitcoin => match known(&self.bitcoin)? {
                Bitcoin { outage: Some(outage), .. } => {
                    (*outage == Outage::Silent).then_some(Trouble::NotAnswering)
                }
                Bitcoin { chain, .. } => {
                    let chain = chain.as_ref()?;
                    let ChainSync::Syncing { behind } = chain.sync else { return None };
                    let lags = behind.is_none_or(|blocks| blocks > USUAL_LAG_BLOCKS);
                    lags.then_some(Trouble::Syncing { percent: chain.percent })
                }
            },
            Service::Indexer => match known(&self.indexer)? {
                Ok(Indexer { stage: IndexerStage::Synced, .. }) => None,
                Ok(Indexer { stage: IndexerStage::Failed, .. }) | Err(Outage::Silent) => {
                    Some(Trouble::NotAnswering)
                }
                // At the other stages the figure is a guess.
                Ok(Indexer { stage, percent, .. }) => {
                    Some(Trouble::Syncing { percent: percent.filter(|_| *stage == IndexerStage::Syncing) })
                }
                Err(_) => None,
            },
            Service::Lightning => match known(&self.lightning)? {
                Ok(lightning) => {
                    (lightning.synced == Some(false)).then_some(Trouble::Syncing { percent: None })
                }
                Err(outage) => (*outage == Outage::Silent).then_some(Trouble::NotAnswering),
            },
        }
    }

    /// Each thing that could not be checked, as "memory (system is closed)".
    pub fn gaps(&self) -> Vec<String> {
        let gaps = [
            gap("disk", &self.disks, self.disk_percent().is_some()),
            gap("memory", &self.stats, self.memory_percent().is_some()),
            gap("Bitcoin's sync", &self.bitcoin, true),
            gap("the Electrum index", &self.indexer, true),
            gap("the Lightning wallet", &self.lightning, true),
        ];
        gaps.into_iter().flatten().collect()
    }
}

pub async fn check<T>(wanted: bool, read: impl Future<Output = Result<T, ToolError>>) -> Check<T> {
    if !wanted {
        return None;
    }
    let late = |_| {
        Err(Problem::new(ErrorCode::Offline, "The node did not answer in time. Try again shortly.").into())
    };
    Some(tokio::time::timeout(DEADLINE, read).await.unwrap_or_else(late))
}

pub fn known<T>(check: &Check<T>) -> Option<&T> {
    check.as_ref()?.as_ref().ok()
}

pub fn or_outage<T>(read: Result<T, Unread>) -> Result<Result<T, Outage>, ToolError> {
    match read {
        Ok(value) => Ok(Ok(value)),
        Err(Unread::Service(outage)) => Ok(Err(outage)),
        Err(Unread::Node(error)) => Err(error.into()),
    }
}

fn gap<T>(what: &str, check: &Check<T>, has_figure: bool) -> Option<String> {
    match check.as_ref()? {
        Ok(_) if has_figure => None,
        Err(ToolError::Closed { category, .. }) => Some(format!("{what} ({category} is closed)")),
        _ => Some(format!("{what} (could not be read)")),
    }
}
