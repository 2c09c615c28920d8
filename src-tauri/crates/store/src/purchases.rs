//! What the owner has bought from peers, or has an invoice for. It outlasts the node that it went through.

use std::path::PathBuf;

use rusqlite::{Params, params};
use skerry_protocol::{MediaRef, Millis, Offer};

use crate::{
    Home, NodeId, Store,
    database::{json_column, to_json},
    error::Result,
    now,
};

#[derive(Debug, Clone, PartialEq)]
pub struct PurchaseRecord {
    pub id: i64,
    pub node: NodeId,
    pub offer: Offer,
    pub at: Millis,
    pub paid: bool,
    /// Its file is whole and flushed.
    pub owned: bool,
}

impl Home {
    /// Named by number, as its real name is the seller's to choose.
    pub fn owned_file(&self, purchase: i64) -> PathBuf {
        self.path().join("owned").join(purchase.to_string())
    }
}

impl Store {
    /// Oldest first.
    pub fn purchases(&self) -> Result<Vec<PurchaseRecord>> {
        self.purchases_where("true", [])
    }

    /// Those whose file is not here yet, oldest first.
    pub fn pending_purchases(&self) -> Result<Vec<PurchaseRecord>> {
        self.purchases_where("NOT owned", [])
    }

    pub fn purchase(&self, id: i64) -> Result<Option<PurchaseRecord>> {
        Ok(self.purchases_where("id = ?", [id])?.pop())
    }

    pub fn purchase_of(&self, media: &MediaRef) -> Result<Option<PurchaseRecord>> {
        Ok(self.purchases_where("offer -> 'media' = json(?)", [to_json(media)?])?.into_iter().next())
    }

    pub fn add_purchase(&self, node: &NodeId, offer: &Offer) -> Result<i64> {
        let values = params![to_json(node)?, to_json(offer)?, now()];
        self.flushed_transaction(|db| {
            db.execute("INSERT INTO purchases (node, offer, at) VALUES (?, ?, ?)", values)?;
            Ok(db.last_insert_rowid())
        })
    }

    pub fn mark_paid(&self, id: i64) -> Result<()> {
        self.change_purchase("UPDATE purchases SET paid = 1 WHERE id = ?", id)
    }

    pub fn mark_owned(&self, id: i64) -> Result<()> {
        self.change_purchase("UPDATE purchases SET owned = 1 WHERE id = ?", id)
    }

    pub fn remove_purchase(&self, id: i64) -> Result<()> {
        self.change_purchase("DELETE FROM purchases WHERE id = ?", id)
    }

    fn purchases_where(&self, wanted: &'static str, values: impl Params) -> Result<Vec<PurchaseRecord>> {
        let connection = self.connection();
        let mut query = connection.prepare_cached(&format!(
            "SELECT id, node, offer, at, paid, owned FROM purchases WHERE {wanted} ORDER BY id"
        ))?;
        let records = query.query_map(values, |row| {
            Ok(PurchaseRecord {
                id: row.get(0)?,
                node: json_column(row, 1)?,
                offer: json_column(row, 2)?,
                at: row.get(3)?,
                paid: row.get(4)?,
                owned: row.get(5)?,
            })
        })?;
        Ok(records.collect::<rusqlite::Result<_>>()?)
    }

    fn change_purchase(&self, sql: &str, id: i64) -> Result<()> {
        self.flushed_transaction(|db| Ok(db.execute(sql, [id]).map(drop)?))
    }
}
