//! The reads by which a node is watched. Each passes the checks of a tool's read, and is `None`
//! where its category is closed or the node could not say.

use std::{sync::Arc, time::Duration};

use skerry_nodes::{Alert, AlertKind, AppList, Bitcoin, ChannelState, Disk, Sample};
use skerry_protocol::{AppState, Category, WriteState};
use skerry_store::NodeRecord;

use super::surroundings::{check, or_outage};
use crate::{
    Assistant,
    gate::Request,
    tools::{Context, ToolError},
};

#[derive(Debug, Clone, Default)]
pub struct Vitals {
    pub disks: Option<Vec<Disk>>,
    pub bitcoin: Option<Bitcoin>,
    pub force_closing_channels: Option<usize>,
}

/// What a node has recorded of itself.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Past {
    /// Each with the category that it tells of.
    pub alerts: Option<Vec<(Category, Alert)>>,
    pub history: Option<Vec<Sample>>,
    pub uptime_secs: Option<u64>,
}

impl Assistant {
    /// An app that Skerry is changing reads as `Updating`, whatever states the change takes it through.
    pub async fn watched_apps(self: &Arc<Self>, node: &NodeRecord) -> Option<AppList> {
        let cx = self.watching(node)?;
        let mut list = read(true, async { Ok(cx.apps()?.list().await?) }).await?;
        for app in list.apps.iter_mut().filter(|app| app.state != AppState::Running) {
            let write = self.store.last_write(&node.id, &app.id).ok().flatten();
            if write.is_some_and(|write| write.state == Some(WriteState::Working)) {
                app.state = AppState::Updating;
            }
        }
        Some(list)
    }

    pub async fn vitals(self: &Arc<Self>, node: &NodeRecord) -> Vitals {
        let Some(cx) = self.watching(node) else { return Vitals::default() };
        let (disks, bitcoin, channels) = tokio::join!(
            read(true, async { Ok(cx.system()?.disks().await?) }),
            read(cx.is_archipelago(), async { Ok(cx.reads(Category::Bitcoin)?.bitcoin().await?) }),
            read(cx.is_archipelago(), async { or_outage(cx.reads(Category::Wallet)?.channels().await) }),
        );
        let force_closing_channels = channels.and_then(Result::ok).map(|channels| {
            channels.iter().filter(|channel| channel.state == ChannelState::ForceClosing).count()
        });
        Vitals { disks: disks.filter(|disks| !disks.is_empty()), bitcoin, force_closing_channels }
    }

    pub async fn past(self: &Arc<Self>, node: &NodeRecord, span: Duration) -> Past {
        let Some(cx) = self.watching(node) else { return Past::default() };
        let alerts = async {
            let all = cx.reads(Category::System).or_else(|_| cx.reads(Category::Apps))?.alerts().await?;
            let sorted = all.into_iter().map(|alert| match alert.kind {
                AlertKind::Crash => (Category::Apps, alert),
                _ => (Category::System, alert),
            });
            Ok(sorted.filter(|(category, _)| cx.open(*category).is_ok()).collect())
        };
        let (alerts, history, stats) = tokio::join!(
            read(true, alerts),
            read(true, cx.history(span)),
            read(true, async { Ok(cx.system()?.stats().await?) }),
        );
        Past { alerts, history, uptime_secs: stats.and_then(|stats| stats.uptime_secs) }
    }

    fn watching(self: &Arc<Self>, node: &NodeRecord) -> Option<Context> {
        Context::new(self, &Request::by_owner(node.id.clone()), node).ok()
    }
}

async fn read<T>(wanted: bool, read: impl Future<Output = Result<T, ToolError>>) -> Option<T> {
    check(wanted, read).await?.ok()
}
