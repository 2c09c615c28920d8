//! The watching itself: reads the nodes through the gate, and hands what it saw to the ledgers.

use std::collections::HashMap;

use futures::future::join_all;
use skerry_assistant::Vitals;
use skerry_nodes::{AppList, ThisComputer, is_loopback};
use skerry_protocol::{Link, Millis, Reply, Update};
use skerry_store::{Grants, NodeId, NodeRecord, Preference};

use super::{
    Notice,
    notice::notices,
    symptoms::{Sight, is_cut_off},
};
use crate::{
    Core,
    sleep::{self, MINUTE},
};

/// Apps and links announce their changes. The vitals do not, and change slowly.
const VITALS_PERIOD: Millis = 5 * MINUTE;

pub struct Watcher {
    core: Core,
    polls: HashMap<NodeId, Poll>,
    last_look: Millis,
    /// The records as the database has them.
    stored: serde_json::Value,
}

struct Poll {
    at: Millis,
    grants: Grants,
    vitals: Vitals,
}

impl Core {
    /// It needs [`Core::run_background`], and carries on with the incidents of the last run.
    pub fn watcher(&self) -> Watcher {
        let stored = self.assistant.store.preference(Preference::INCIDENTS).unwrap_or_default();
        // Unreadable records cost at most a second notification.
        *self.watching.records.lock() = Some(serde_json::from_value(stored.clone()).unwrap_or_default());
        self.update(Update::Watch);
        Watcher { core: self.clone(), polls: HashMap::new(), last_look: 0, stored }
    }
}

impl Watcher {
    /// It never returns.
    pub async fn run(mut self, notify: impl Fn(Notice)) {
        let mut updates = self.core.updates();
        loop {
            let now = skerry_store::now();
            match self.look(now).await {
                Ok(notices) => notices.into_iter().for_each(&notify),
                Err(problem) => tracing::error!("could not watch the nodes: {problem}"),
            }
            let due = self.core.watching.due_after(now).map(|due| due - skerry_store::now());
            sleep::pause(&mut updates, due, |update| {
                matches!(update, Update::Apps { .. } | Update::Overview | Update::Refresh)
            })
            .await;
        }
    }

    /// Looks at every node once, and returns what the owner is to be told.
    pub async fn look(&mut self, now: Millis) -> Reply<Vec<Notice>> {
        let core = self.core.clone();
        let woke = sleep::was_absent(std::mem::replace(&mut self.last_look, now), now);
        let asked = core.assistant.fleet.nodes()?;
        let is_online = |node: &NodeRecord| core.following.link(node) == Link::Online;
        self.polls.retain(|id, poll| {
            let is_recent = !woke && (0..VITALS_PERIOD).contains(&(now - poll.at));
            is_recent && asked.get(id).is_some_and(|node| is_online(node) && node.grants == poll.grants)
        });
        let reads = asked.all().iter().filter(|node| is_online(node)).map(|node| self.read(node, now));
        let mut reads: HashMap<_, _> = join_all(reads).await.into_iter().collect();

        // Read again, because a slow read must not outlive its grant.
        let nodes = core.assistant.fleet.nodes()?;
        let watch = core.watch_at(now)?;
        let muted = !watch.settings.notify || watch.snoozed_until.is_some();
        let far: Vec<_> = nodes.all().iter().filter(|node| is_beyond_loopback(node)).collect();
        let links: Vec<_> = far.iter().map(|node| core.following.link(node)).collect();
        let cut_off = is_cut_off(&links, ThisComputer::has_network);

        let (mut news, unread) = (Vec::new(), Vitals::default());
        let kept = {
            let mut records = core.watching.records.lock();
            let records = records.get_or_insert_default();
            records.retain(|id, _| nodes.get(id).is_some());
            for node in nodes.all() {
                let record = records.entry(node.id.clone()).or_default();
                let (apps, poll) = reads.remove(&node.id).unwrap_or_default();
                if woke {
                    record.ledger.wake();
                }
                if let Some(apps) = &apps {
                    record.trends.note_apps(apps, now);
                }
                if let Some(poll) = poll {
                    record.trends.note_vitals(&poll.vitals, now);
                    self.polls.insert(node.id.clone(), poll);
                }
                let sight = Sight {
                    node,
                    link: core.following.link(node),
                    cut_off: cut_off && (node.remote.is_none() || far.contains(&node)),
                    apps: apps.as_ref(),
                    vitals: self.polls.get(&node.id).map_or(&unread, |poll| &poll.vitals),
                    disk_percent: watch.settings.disk_percent,
                };
                let condition = |subject: &_| sight.condition(subject, &record.trends);
                news.extend(record.ledger.review(sight.subjects(), condition, muted, now));
            }
            serde_json::to_value(&*records).unwrap_or_default()
        };
        if kept != self.stored {
            // A full disk is just when the news must still get out.
            if let Err(error) = core.assistant.store.set_preference(Preference::INCIDENTS, kept.clone()) {
                tracing::error!(%error, "could not keep the incidents");
            }
            self.stored = kept;
        }
        core.announce_watch(now)?;
        Ok(notices(news))
    }

    async fn read(&self, node: &NodeRecord, now: Millis) -> (NodeId, (Option<AppList>, Option<Poll>)) {
        let assistant = &self.core.assistant;
        let poll = async {
            if self.polls.contains_key(&node.id) {
                return None;
            }
            Some(Poll { at: now, grants: node.grants.clone(), vitals: assistant.vitals(node).await })
        };
        (node.id.clone(), tokio::join!(assistant.watched_apps(node), poll))
    }
}

fn is_beyond_loopback(node: &NodeRecord) -> bool {
    let mut addresses = node.remote.iter().flat_map(|remote| &remote.addresses);
    addresses.any(|address| !is_loopback(&address.url))
}
