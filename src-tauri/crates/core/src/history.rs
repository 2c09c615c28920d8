//! How long chats are kept, the bin, and deleting for good, which no untrusted window can do.

use std::time::Duration;

use skerry_assistant::{Nodes, counted, quoted};
use skerry_protocol::{
    Binned, Category, Change, Erasable, ErrorCode, Fact, History, MAX_KEEP_DAYS, Millis, Problem, Reply,
    Stake, Update, Wording,
};
use skerry_store::{ErasableRecord, Home, Preference, Store, StoreError, now};

use crate::{Core, Door};

const BETWEEN_TIDYINGS: Duration = Duration::from_secs(3600);
const IS_FINAL: &str = "This cannot be undone. Backups and exports made earlier keep their copy.";

impl Core {
    /// Applies the retention setting and empties the bin of what is due. For a command to call as it starts.
    pub fn tidy_history(&self) {
        match self.assistant.store.tidy(self.home(), now()) {
            Ok(true) => self.update(Update::Refresh),
            Ok(false) => {}
            Err(error) => tracing::error!(%error, "could not tidy the history"),
        }
    }

    /// For a process that stays. It never returns.
    pub async fn keep_history_tidy(self) {
        loop {
            let core = self.clone();
            let _ = tokio::task::spawn_blocking(move || core.tidy_history()).await;
            tokio::time::sleep(BETWEEN_TIDYINGS).await;
        }
    }

    pub(crate) fn history(&self, limit: u32) -> Reply<History> {
        let (store, nodes, listed_at) = (&self.assistant.store, self.assistant.fleet.nodes()?, now());
        let all = store.bin()?;
        let binned = |record: &ErasableRecord| Binned {
            item: record.item.clone(),
            title: shown_title(&nodes, record).map(str::to_owned),
            deleted_at: record.deleted_at.unwrap_or_default(),
            aged_out: record.aged_out,
        };
        Ok(History {
            keep_days: store.preference(Preference::KEEP_DAYS)?,
            bin: all.iter().take(limit as usize).map(binned).collect(),
            in_bin: all.len() as u32,
            // A deletion may be dated ahead, by a clock that was wrong.
            as_of: all.first().and_then(|latest| latest.deleted_at).unwrap_or_default().max(listed_at),
        })
    }

    /// Off the runtime's threads, as it rewrites the database. The rows are gone even if that fails.
    pub(crate) async fn delete_for_good(
        &self,
        delete: impl FnOnce(&Store, &Home) -> Result<(), StoreError> + Send + 'static,
    ) -> Reply<()> {
        let core = self.clone();
        let deleted = tokio::task::spawn_blocking(move || delete(&core.assistant.store, core.home())).await;
        self.update(Update::Refresh);
        Ok(deleted.map_err(|_| Problem::new(ErrorCode::Storage, "Deleting broke off. Try again."))??)
    }
}

impl Door {
    pub(crate) async fn change_retention(&self, days: Option<u32>) -> Reply<()> {
        if days.is_some_and(|days| !(1..=MAX_KEEP_DAYS).contains(&days)) {
            let message = format!("Choose 1 to {MAX_KEEP_DAYS} days, or keep chats forever.");
            return Err(Problem::new(ErrorCode::Invalid, message));
        }
        let store = &self.core.assistant.store;
        let before = store.preference(Preference::KEEP_DAYS)?;
        if days.unwrap_or(u32::MAX) < before.unwrap_or(u32::MAX) {
            let span =
                |days: Option<u32>| days.map_or("Forever".to_owned(), |days| counted(days.into(), "day"));
            self.confirm_unless_trusted(Wording {
                changes: vec![Change {
                    what: "Chats are kept".to_owned(),
                    from: span(before),
                    to: span(days),
                }],
                consequences: vec![
                    "Older chats go to the bin, and after 30 days there are gone for good.".to_owned(),
                ],
                ..self.question(Stake::Write, "Keep chats for less time?".to_owned(), "Change")
            })
            .await?;
        }
        store.set_preference(Preference::KEEP_DAYS, days)?;
        store.bin_by_age(now())?;
        self.core.update(Update::Refresh);
        Ok(())
    }

    pub(crate) async fn erase_item(&self, item: Erasable) -> Reply<()> {
        let (core, noun) = (&self.core, item.noun());
        let record = core.assistant.store.erasable(&item)?.ok_or_else(|| {
            let message = format!("There is no such {noun}. It may be gone already: list them again.");
            Problem::new(ErrorCode::NotFound, message)
        })?;
        let title = shown_title(&core.assistant.fleet.nodes()?, &record).map(quoted);
        self.confirm_unless_trusted(Wording {
            values: vec![Fact::new(
                "Title",
                title.as_deref().unwrap_or("Hidden, since its category is closed"),
            )],
            consequences: vec![IS_FINAL.to_owned()],
            ..self.question(Stake::Write, format!("Delete this {noun} for good?"), "Delete")
        })
        .await?;
        match &item {
            Erasable::Chat(chat) => {
                core.refuse_if_running(chat)?;
                core.assistant.stop(chat).await;
            }
            Erasable::Purchase(id) => core.forget_owned_thumbnail(*id, &record.title)?,
            Erasable::Note(_) | Erasable::Playlist(_) => {}
        }
        let erased = core.delete_for_good(move |store, home| store.erase(home, &item)).await;
        if let Erasable::Chat(chat) = record.item
            && core.assistant.store.chat(&chat).is_err()
        {
            core.update(Update::ChatDeleted { chat });
        }
        erased
    }

    pub(crate) async fn erase_bin(&self, as_of: Millis) -> Reply<()> {
        let bin = self.core.assistant.store.bin()?;
        let due = bin.iter().filter(|record| record.deleted_at <= Some(as_of)).count();
        self.confirm_unless_trusted(Wording {
            values: vec![Fact::new("In the bin", counted(due as u64, "item"))],
            consequences: vec![
                "Earlier versions of notes and playlists, former titles and snapshots go too.".to_owned(),
                IS_FINAL.to_owned(),
            ],
            ..self.question(Stake::Write, "Empty the bin?".to_owned(), "Empty")
        })
        .await?;
        self.core.delete_for_good(move |store, home| store.empty_bin(home, as_of)).await
    }
}

/// As elsewhere, what came from a removed node stays on the screen.
fn shown_title<'a>(nodes: &Nodes, record: &'a ErasableRecord) -> Option<&'a str> {
    let is_shown = match record.item {
        Erasable::Note(_) => {
            record.node.as_ref().and_then(|id| nodes.get(id)).is_none_or(|node| node.is_open(Category::Notes))
        }
        Erasable::Playlist(_) => nodes.all().iter().any(|node| node.is_open(Category::Media)),
        Erasable::Chat(_) | Erasable::Purchase(_) => true,
    };
    is_shown.then_some(&record.title)
}
