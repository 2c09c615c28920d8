//! The encrypted record of every sat, and the ceiling. Each write is on disk when it returns.

use std::path::Path;

use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, Params, TransactionBehavior, params, types::Type};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use skerry_protocol::{ErrorCode, LedgerId, Problem, Reply, USUAL_DEPOSIT_SATS};
use skerry_store::{Fault, Schema};

use super::{entry::Entry, no_entry};
use crate::Address;

/// Add a migration, even an empty one, when a record changes or cdk is upgraded: an older Skerry would
/// drop what it does not know, and cdk does not refuse a newer `proofs.db`.
pub const SCHEMA: Schema = Schema {
    file: "journal.db",
    first: "",
    migrations: &["
        CREATE TABLE terms (id INTEGER PRIMARY KEY CHECK (id = 1), body TEXT NOT NULL);
        CREATE TABLE entries (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            sats INTEGER NOT NULL,
            used INTEGER NOT NULL,
            is_watched INTEGER NOT NULL,
            body TEXT NOT NULL
        );
        CREATE INDEX totals ON entries (sats, used);
        CREATE INDEX watched ON entries (id) WHERE is_watched;
    "],
    pragmas: "PRAGMA synchronous = FULL;",
};

pub struct Journal(Mutex<Connection>);

/// What the owner has chosen.
#[derive(Serialize, Deserialize)]
pub struct Terms {
    pub budget: u64,
    pub deposit_limit: u64,
    pub mint: Option<Address>,
    /// No mint has seen the seed, so there is nothing to restore.
    pub is_seed_new: bool,
}

#[derive(Default)]
pub struct Totals {
    pub balance: u64,
    pub used: u64,
}

impl Default for Terms {
    fn default() -> Self {
        Self { budget: 0, deposit_limit: USUAL_DEPOSIT_SATS, mint: None, is_seed_new: false }
    }
}

impl Journal {
    pub fn open(folder: &Path, key: &str) -> Reply<Self> {
        Ok(Self(Mutex::new(SCHEMA.open(folder, Some(key)).map_err(faulty)?)))
    }

    pub fn terms(&self) -> Reply<Terms> {
        self.read(terms)
    }

    pub fn totals(&self) -> Reply<Totals> {
        self.read(totals)
    }

    /// Oldest first.
    pub fn watched(&self) -> Reply<Vec<Entry>> {
        self.read(watched)
    }

    pub fn snapshot(&self) -> Reply<(Terms, Totals, Vec<Entry>)> {
        self.read(|db| Ok((terms(db)?, totals(db)?, watched(db)?)))
    }

    pub fn page(&self, before: Option<LedgerId>, limit: u32) -> Reply<Vec<Entry>> {
        let before = before.unwrap_or(LedgerId::MAX);
        self.read(|db| entries(db, "id < ? ORDER BY id DESC LIMIT ?", params![before, limit]))
    }

    pub fn entry(&self, id: LedgerId) -> Reply<Entry> {
        self.read(|db| entries(db, "id = ?", [id]))?.pop().ok_or_else(|| no_entry(id))
    }

    pub fn edit_terms(&self, edit: impl FnOnce(&mut Terms)) -> Reply<()> {
        self.write(|db| {
            let mut terms = terms(db)?;
            edit(&mut terms);
            db.execute("INSERT OR REPLACE INTO terms VALUES (1, ?)", [to_json(&terms)?]).map(drop)
        })
    }

    /// The ceiling: a deposit is saved only if it fits the budget, in the transaction that checks that.
    pub fn reserve(&self, deposit: &mut Entry) -> Reply<bool> {
        self.write(|db| {
            let fits = totals(db)?.used.saturating_add(deposit.used()) <= terms(db)?.budget;
            if fits {
                save(db, deposit)?;
            }
            Ok(fits)
        })
    }

    pub fn save(&self, entry: &mut Entry) -> Reply<()> {
        self.write(|db| save(db, entry))
    }

    pub fn edit(&self, id: LedgerId, edit: impl FnOnce(&mut Entry)) -> Reply<()> {
        let found = self.write(|db| {
            let Some(mut entry) = entries(db, "id = ?", [id])?.pop() else { return Ok(None) };
            edit(&mut entry);
            save(db, &mut entry).map(Some)
        })?;
        found.ok_or_else(|| no_entry(id))
    }

    /// Only for an entry that came to nothing.
    pub fn forget(&self, id: LedgerId) -> Reply<()> {
        self.write(|db| db.execute("DELETE FROM entries WHERE id = ? AND sats = 0", [id]).map(drop))
    }

    fn read<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Reply<T> {
        self.transaction(TransactionBehavior::Deferred, work)
    }

    fn write<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Reply<T> {
        self.transaction(TransactionBehavior::Immediate, work)
    }

    fn transaction<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Reply<T> {
        let mut db = self.0.lock();
        let transaction = db.transaction_with_behavior(behavior).map_err(faulty)?;
        let value = work(&transaction).map_err(faulty)?;
        transaction.commit().map(|()| value).map_err(faulty)
    }
}

pub fn faulty(fault: impl Into<Fault>) -> Problem {
    let cure = "Quit Skerry, move the `wallet` folder out of its data folder and keep it, then choose the same mint \
                again: the seed in the keyring brings the balance back.";
    Problem::new(ErrorCode::Storage, fault.into().explain("The wallet's database", cure))
}

pub fn unusable(error: impl std::fmt::Display) -> Problem {
    let message = format!(
        "The wallet's files could not be used ({error}). Check that they are writable and that the disk has \
         room, then run `skerry doctor`. Keep the `wallet` folder: it holds your ecash."
    );
    Problem::new(ErrorCode::Storage, message)
}

fn terms(db: &Connection) -> rusqlite::Result<Terms> {
    let terms = db.prepare_cached("SELECT body FROM terms")?.query_row([], from_json).optional()?;
    Ok(terms.unwrap_or_default())
}

fn totals(db: &Connection) -> rusqlite::Result<Totals> {
    db.prepare_cached("SELECT coalesce(sum(sats), 0), coalesce(sum(used), 0) FROM entries")?
        .query_row([], |row| Ok(Totals { balance: row.get(0)?, used: row.get(1)? }))
}

fn watched(db: &Connection) -> rusqlite::Result<Vec<Entry>> {
    entries(db, "is_watched ORDER BY id", [])
}

fn entries(db: &Connection, wanted: &'static str, params: impl Params) -> rusqlite::Result<Vec<Entry>> {
    let mut query = db.prepare_cached(&format!("SELECT body, id FROM entries WHERE {wanted}"))?;
    query.query_map(params, |row| Ok(Entry { id: row.get(1)?, ..from_json(row)? }))?.collect()
}

fn save(db: &Connection, entry: &mut Entry) -> rusqlite::Result<()> {
    let id = Some(entry.id).filter(|&id| id != 0);
    let row = params![id, entry.sats(), entry.used(), entry.is_watched(), to_json(entry)?];
    db.prepare_cached("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?)")?.execute(row)?;
    entry.id = db.last_insert_rowid();
    Ok(())
}

fn to_json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

/// Serde's own message could quote a token.
fn from_json<T: DeserializeOwned>(row: &rusqlite::Row) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(0)?.as_str()?)
        .map_err(|_| rusqlite::Error::FromSqlConversionFailure(0, Type::Text, "an unknown record".into()))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use skerry_protocol::{LedgerKind, LedgerState};

    use super::*;

    fn open_in(folder: &Path) -> Reply<Journal> {
        Journal::open(folder, &format!("x'{}'", "7".repeat(64)))
    }

    #[test]
    fn a_journal_from_a_newer_skerry_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let db = open_in(folder.path()).unwrap().0.into_inner();
        db.pragma_update(None, "user_version", SCHEMA.migrations.len() + 1).unwrap();

        let Err(refusal) = open_in(folder.path()) else { panic!("it was opened") };
        assert!(refusal.message.contains("newer Skerry"), "{refusal}");
    }

    /// Each thread has a connection of its own, as each process would.
    #[test]
    fn reservations_that_race_fill_the_budget_and_never_pass_it() {
        let folder = tempfile::tempdir().unwrap();
        let open = || open_in(folder.path()).unwrap();
        open().edit_terms(|terms| terms.budget = 500).unwrap();
        let granted = AtomicU64::new(0);

        std::thread::scope(|scope| {
            for (seed, journal) in (0..8).map(|seed| (seed, open())) {
                let granted = &granted;
                scope.spawn(move || {
                    let mut random = fastrand::Rng::with_seed(seed);
                    for reserved in (0..30).map(|_| random.u64(1..60)).chain([1; 60]) {
                        let mut deposit = Entry::new(LedgerKind::Deposit, reserved);
                        (deposit.state, deposit.reserved) = (LedgerState::Reserved, reserved);
                        if journal.reserve(&mut deposit).unwrap() {
                            granted.fetch_add(reserved, SeqCst);
                        }
                    }
                });
            }
        });

        assert_eq!((granted.into_inner(), open().totals().unwrap().used), (500, 500));
    }
}
