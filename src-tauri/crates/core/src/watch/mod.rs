//! Watching the nodes, with no model: how they are now, the settings, and the snooze.

mod ledger;
mod notice;
mod symptoms;
#[cfg(test)]
mod tests;
mod watcher;

use std::{cmp::Reverse, collections::BTreeMap};

pub use notice::Notice;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use skerry_assistant::counted;
use skerry_protocol::{
    Badge, Category, ErrorCode, Incident, Link, Millis, NodeHealth, Problem, Reply, Tone, Update, Watch,
    WatchSettings,
};
use skerry_store::{NodeId, NodeRecord, Preference};
pub use watcher::Watcher;

use self::{
    ledger::Ledger,
    symptoms::{Trends, is_open},
};
use crate::{Core, sleep::MINUTE};

const LONGEST_SNOOZE_MINUTES: u32 = 7 * 24 * 60;
/// With a minute for a look that began before the snooze did.
const LONGEST_SNOOZE_LEFT: Millis = (LONGEST_SNOOZE_MINUTES as Millis + 1) * MINUTE;
const WATCHED: [Category; 4] = [Category::Apps, Category::System, Category::Bitcoin, Category::Wallet];

#[derive(Default)]
pub(crate) struct Watching {
    /// `None` until there is a watcher.
    records: Mutex<Option<BTreeMap<NodeId, Record>>>,
    announced: Mutex<Option<Watch>>,
}

#[derive(Default, Serialize, Deserialize)]
struct Record {
    ledger: Ledger,
    trends: Trends,
}

impl Watching {
    fn due_after(&self, now: Millis) -> Option<Millis> {
        self.records.lock().as_ref()?.values().filter_map(|record| record.ledger.due_after(now)).min()
    }
}

impl Core {
    pub(crate) fn watch_at(&self, now: Millis) -> Reply<Watch> {
        let (store, nodes) = (&self.assistant.store, self.assistant.fleet.nodes()?);
        let (settings, snoozed_until) =
            (store.preference(Preference::WATCH)?, store.preference(Preference::SNOOZED_UNTIL)?);
        let records = self.watching.records.lock();
        let health = |node: &NodeRecord| {
            let ledger = records.as_ref()?.get(&node.id).map(|record| &record.ledger);
            let open = ledger.into_iter().flat_map(Ledger::incidents).filter(|(it, _)| is_open(node, it));
            let mut incidents: Vec<_> = open.map(|(_, incident)| incident).collect();
            incidents.sort_by_key(|incident| Reverse(incident.tone));
            let sees_inside = WATCHED.iter().any(|&category| node.is_open(category));
            (node.remote.is_some() || sees_inside || !incidents.is_empty()).then(|| NodeHealth {
                node: node.name.clone(),
                status: status(self.following.link(node), sees_inside, &incidents),
                incidents,
            })
        };
        Ok(Watch {
            running: records.is_some(),
            settings,
            // One that ends later still was begun before the clock was set back.
            snoozed_until: snoozed_until.filter(|until| (1..=LONGEST_SNOOZE_LEFT).contains(&(until - now))),
            nodes: nodes.all().iter().filter_map(health).collect(),
        })
    }

    pub(crate) fn set_watch(&self, settings: WatchSettings) -> Reply<()> {
        settings.check()?;
        self.assistant.store.set_preference(Preference::WATCH, settings)?;
        self.update(Update::Overview);
        Ok(())
    }

    pub(crate) fn snooze(&self, minutes: u32) -> Reply<()> {
        if minutes > LONGEST_SNOOZE_MINUTES {
            let message = "A snooze lasts a week at most. Switch notifications off instead.";
            return Err(Problem::new(ErrorCode::Limit, message));
        }
        let until = (minutes > 0).then(|| skerry_store::now() + Millis::from(minutes) * MINUTE);
        self.assistant.store.set_preference(Preference::SNOOZED_UNTIL, until)?;
        self.update(Update::Overview);
        Ok(())
    }

    fn announce_watch(&self, now: Millis) -> Reply<()> {
        let watch = self.watch_at(now)?;
        if self.watching.announced.lock().replace(watch.clone()) != Some(watch) {
            self.update(Update::Watch);
        }
        Ok(())
    }
}

/// `incidents` has the worst first.
fn status(link: Link, sees_inside: bool, incidents: &[Incident]) -> Badge {
    let worst = incidents.first().map(|incident| incident.tone);
    match (link, worst) {
        (Link::Unknown | Link::Connecting, _) => Badge::new("Connecting", worst.unwrap_or(Tone::Neutral)),
        (Link::Offline, _) => Badge::new("Out of reach", worst.unwrap_or(Tone::Neutral)),
        (_, Some(tone)) => Badge::new(counted(incidents.len() as u64, "problem"), tone),
        (Link::Online, None) if sees_inside => Badge::new("No problem seen", Tone::Good),
        (Link::Online, None) => Badge::new("Online", Tone::Good),
        (Link::SignedOut | Link::CertificateChanged | Link::Moved, None) => {
            Badge::new("Needs you", Tone::Bad)
        }
    }
}
