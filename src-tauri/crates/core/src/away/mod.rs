//! "While you were away": after a start or sleep, each node is asked what it recorded meanwhile.

mod digest;

use std::{cmp::Reverse, collections::BTreeMap, time::Duration};

use futures::future::join_all;
use parking_lot::Mutex;
use skerry_assistant::Past;
use skerry_protocol::{Away, Card, CardBody, Category, Item, Link, Millis, Reply, Update};
use skerry_store::{NodeId, NodeRecord, Preference};

use crate::{
    Core,
    sleep::{self, MINUTE},
};

/// How much of a run a crash can pass off as absence.
const NOTING_PERIOD: Millis = 5 * MINUTE;
/// For how long after an absence a node that has not answered is still asked.
const ASKING_PERIOD: Millis = 15 * MINUTE;
const MOST_ROWS: usize = 40;

#[derive(Default)]
pub(crate) struct Absences(Mutex<State>);

#[derive(Default)]
struct State {
    /// `None` until the first check.
    present_at: Option<Millis>,
    noted_at: Millis,
    /// The latest, until the owner dismisses it.
    absence: Option<Absence>,
    rows: BTreeMap<NodeId, Vec<(Category, Item)>>,
}

#[derive(Clone, Copy)]
struct Absence {
    since: Millis,
    until: Millis,
    read_at: Millis,
}

impl Core {
    /// For the desktop to spawn once, beside [`Core::run_background`]. It never returns.
    pub async fn follow_absences(self) {
        let mut updates = self.updates();
        loop {
            if let Err(problem) = self.check_absence(skerry_store::now()).await {
                tracing::error!("could not look back on an absence: {problem}");
            }
            sleep::pause(&mut updates, None, |update| matches!(update, Update::Overview)).await;
        }
    }

    /// Notes that Skerry is running, and asks the nodes about an absence that has just ended.
    pub async fn check_absence(&self, now: Millis) -> Reply<()> {
        let Some(absence) = self.note_presence(now)?.filter(|it| now - it.until < ASKING_PERIOD) else {
            return Ok(());
        };
        let nodes = self.assistant.fleet.nodes()?;
        let is_due = |node: &&NodeRecord| {
            node.remote.is_some()
                && self.following.link(node) == Link::Online
                && !self.absences.0.lock().rows.contains_key(&node.id)
        };
        let span = Duration::from_millis((now - absence.since).max(0) as u64);
        let ask = |node| async move {
            let past = self.assistant.past(node, span).await;
            if past != Past::default() {
                let rows = digest::rows(&node.name, &past, Absence { read_at: now, ..absence });
                self.absences.0.lock().rows.insert(node.id.clone(), rows);
                self.update(Update::Away);
            }
        };
        join_all(nodes.all().iter().filter(is_due).map(ask)).await;
        Ok(())
    }

    pub(crate) fn away(&self) -> Reply<Option<Away>> {
        let nodes = self.assistant.fleet.nodes()?;
        let state = self.absences.0.lock();
        let mut items = Vec::new();
        for node in nodes.all() {
            let rows = state.rows.get(&node.id).into_iter().flatten();
            let open = rows.filter(|(category, _)| node.is_open(*category));
            items.extend(open.map(|(_, item)| item.clone()));
        }
        let Some(Absence { since, until, .. }) = state.absence.filter(|_| !items.is_empty()) else {
            return Ok(None);
        };
        items
            .sort_by_key(|item| Reverse((item.at.is_some(), item.badge.as_ref().map(|it| it.tone), item.at)));
        let more = items.len().saturating_sub(MOST_ROWS) as u32;
        items.truncate(MOST_ROWS);
        let (title, body) = ("While you were away".to_owned(), CardBody::List { items, more });
        Ok(Some(Away {
            since,
            until,
            card: Card { title, node: None, body, actions: Vec::new(), as_of: None },
        }))
    }

    pub(crate) fn dismiss_away(&self) {
        self.absences.0.lock().absence = None;
        self.update(Update::Away);
    }

    /// The next absence begins now, if this run has been following them.
    pub(crate) fn note_leaving(&self) {
        let now = skerry_store::now();
        if self.absences.0.lock().present_at.is_some_and(|at| !sleep::was_absent(at, now)) {
            self.store_presence(now);
        }
    }

    fn note_presence(&self, now: Millis) -> Reply<Option<Absence>> {
        let mut state = self.absences.0.lock();
        let last = match state.present_at.replace(now) {
            None => self.assistant.store.preference(Preference::PRESENT_AT)?,
            last => last,
        };
        if let Some(last) = last.filter(|last| sleep::was_absent(*last, now)) {
            // What the owner has not dismissed, they may not have seen.
            let since = state.absence.map_or(last, |unseen| unseen.since);
            (state.absence, state.rows) =
                (Some(Absence { since, until: now, read_at: now }), BTreeMap::new());
        }
        if !(0..NOTING_PERIOD).contains(&(now - state.noted_at)) {
            state.noted_at = now;
            self.store_presence(now);
        }
        Ok(state.absence)
    }

    fn store_presence(&self, now: Millis) {
        if let Err(error) = self.assistant.store.set_preference(Preference::PRESENT_AT, Some(now)) {
            tracing::warn!(%error, "could not note the time");
        }
    }
}
