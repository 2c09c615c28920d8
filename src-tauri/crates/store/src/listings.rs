//! What each source of a node last listed, kept for browsing while it cannot be reached.

use rusqlite::{OptionalExtension, params};
use serde::{Serialize, de::DeserializeOwned};
use skerry_protocol::{MediaKind, Millis, Problem};

use crate::{
    NodeId, Store,
    database::{json_column, to_json},
    error::Result,
    now,
};

pub struct Listing<Source> {
    pub source: Source,
    pub name: String,
    /// When it was last asked, whatever came of that.
    pub checked_at: Option<Millis>,
    pub listed_at: Option<Millis>,
    /// Why the last asking failed.
    pub problem: Option<Problem>,
    /// Why the kept items may not be all.
    pub gap: Option<String>,
}

impl Store {
    /// In the order of `set_sources`.
    pub fn listings<Source: DeserializeOwned>(&self, node: &NodeId) -> Result<Vec<Listing<Source>>> {
        let connection = self.connection();
        let mut select = connection.prepare_cached(
            "SELECT source, name, checked_at, listed_at, problem, gap FROM listings WHERE node = ? ORDER BY position",
        )?;
        let listings = select.query_map([&node.0], |row| {
            Ok(Listing {
                source: json_column(row, 0)?,
                name: row.get(1)?,
                checked_at: row.get(2)?,
                listed_at: row.get(3)?,
                problem: json_column(row, 4)?,
                gap: row.get(5)?,
            })
        })?;
        Ok(listings.collect::<rusqlite::Result<_>>()?)
    }

    /// Each with its name. Any other source is forgotten, with its items.
    pub fn set_sources(&self, node: &NodeId, sources: &[(impl Serialize, String)]) -> Result<()> {
        self.transaction(|db| {
            db.execute("UPDATE listings SET position = NULL WHERE node = ?", [&node.0])?;
            for (position, (source, name)) in sources.iter().enumerate() {
                db.execute(
                    "INSERT INTO listings (node, source, name, position) VALUES (?1, ?2, ?3, ?4)
                     ON CONFLICT DO UPDATE SET name = ?3, position = ?4",
                    params![node.0, to_json(source)?, name, position],
                )?;
            }
            db.execute("DELETE FROM listings WHERE node = ? AND position IS NULL", [&node.0])?;
            Ok(())
        })
    }

    /// Each item comes with its id and kind. Of those with one id, the first is kept.
    pub fn keep_listing<'a, Item: Serialize + 'a>(
        &self,
        node: &NodeId,
        source: &impl Serialize,
        items: impl Iterator<Item = (&'a str, MediaKind, &'a Item)>,
        gap: Option<&str>,
    ) -> Result<()> {
        let rows = items.map(|(id, kind, item)| Ok((id, to_json(&kind)?, to_json(item)?)));
        let (rows, source) = (rows.collect::<Result<Vec<_>>>()?, to_json(source)?);
        self.transaction(|db| {
            let sql = "UPDATE listings SET checked_at = ?3, listed_at = ?3, problem = 'null', gap = ?4
                       WHERE node = ?1 AND source = ?2 RETURNING id";
            let listing = db.query_row(sql, params![node.0, source, now(), gap], |row| row.get::<_, i64>(0));
            // Its node or folder may have been removed while it was being listed.
            let Some(listing) = listing.optional()? else { return Ok(()) };
            db.execute("DELETE FROM listed_items WHERE listing = ?", [listing])?;
            let mut insert = db.prepare("INSERT OR IGNORE INTO listed_items VALUES (?, ?, ?, ?)")?;
            for (id, kind, item) in &rows {
                insert.execute(params![listing, id, kind, item])?;
            }
            Ok(())
        })
    }

    /// Its items stay.
    pub fn fail_listing(&self, node: &NodeId, source: &impl Serialize, problem: &Problem) -> Result<()> {
        let sql = "UPDATE listings SET checked_at = ?, problem = ? WHERE node = ? AND source = ?";
        self.connection().execute(sql, params![now(), to_json(problem)?, node.0, to_json(source)?])?;
        Ok(())
    }

    /// Those of one kind, or with `None` all.
    pub fn listed_items<Item: DeserializeOwned>(
        &self,
        node: &NodeId,
        source: &impl Serialize,
        kind: Option<MediaKind>,
    ) -> Result<Vec<Item>> {
        let values = params![node.0, to_json(source)?, kind.as_ref().map(to_json).transpose()?];
        let connection = self.connection();
        let mut select = connection.prepare_cached(&format!("{ITEMS} AND (?3 IS NULL OR kind = ?3)"))?;
        let items = select.query_map(values, |row| json_column(row, 0))?;
        Ok(items.collect::<rusqlite::Result<_>>()?)
    }

    pub fn listed_item<Item: DeserializeOwned>(
        &self,
        node: &NodeId,
        source: &impl Serialize,
        id: &str,
    ) -> Result<Option<Item>> {
        let (sql, values) =
            (format!("{ITEMS} AND listed_items.id = ?3"), params![node.0, to_json(source)?, id]);
        Ok(self.connection().query_row(&sql, values, |row| json_column(row, 0)).optional()?)
    }
}

const ITEMS: &str =
    "SELECT item FROM listed_items JOIN listings ON listings.id = listing WHERE node = ?1 AND source = ?2";
