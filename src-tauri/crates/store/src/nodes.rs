//! The owner's nodes, and what is open on each.

use std::{collections::BTreeMap, net::IpAddr};

use rusqlite::{OptionalExtension, params, types::ValueRef};
use serde::{Deserialize, Serialize};
use skerry_protocol::{Access, Category, Millis};
use url::Url;

use crate::{
    Store,
    backup::adopt,
    database::{json_column, name_column, to_json},
    error::{Result, StoreError, is_unique_violation},
    notes::move_notes,
    random_id,
};

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NodeId(pub(crate) String);

#[derive(Debug, Clone, PartialEq)]
pub struct NodeRecord {
    pub id: NodeId,
    pub name: String,
    /// `None` for this computer.
    pub remote: Option<Remote>,
    pub grants: Grants,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Remote {
    /// In the owner's order of preference. Never empty.
    pub addresses: Vec<Address>,
    /// The SOCKS5 proxy for the onion addresses.
    pub proxy: Option<Url>,
    /// The SHA-256 of the certificate that every HTTPS address must present.
    pub fingerprint: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Address {
    pub url: Url,
    /// For a name over plain HTTP: where it led when the owner agreed to it.
    pub agreed: Vec<IpAddr>,
}

/// The address that last worked. It is no part of a [`NodeRecord`], so a failover voids no approval.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Favourite {
    pub url: Url,
    /// When the addresses before it last had their turn.
    pub since: Millis,
}

/// Two values are equal only if nothing was granted or revoked between reading them.
#[derive(Debug, Clone, PartialEq)]
pub struct Grants {
    revision: i64,
    open: BTreeMap<Category, Access>,
}

/// Makes "Attic Node" and "attic-node" the same name.
pub fn name_key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(crate) const SHELVED: &str = "removed:";

/// Stands for a node that is not here, as the owner of its notes and of imported chats.
pub(crate) fn shelved(name_key: &str) -> String {
    format!("{SHELVED}{name_key}")
}

impl NodeId {
    pub fn random() -> Self {
        Self(random_id())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<Url> for Address {
    fn from(url: Url) -> Self {
        Self { url, agreed: Vec::new() }
    }
}

impl NodeRecord {
    /// To the owner's screen, at least.
    pub fn is_open(&self, category: Category) -> bool {
        self.grants.access(category) != Access::Closed
    }
}

impl Grants {
    pub fn access(&self, category: Category) -> Access {
        self.open.get(&category).copied().unwrap_or(Access::Closed)
    }

    /// Closes all the rest, in this copy only.
    pub fn keep(&mut self, is_kept: impl Fn(Category, Access) -> bool) {
        self.open.retain(|&category, &mut access| is_kept(category, access));
    }
}

impl Store {
    /// This computer first, then in the order added.
    pub fn nodes(&self) -> Result<Vec<NodeRecord>> {
        let connection = self.connection();
        let mut query = connection.prepare_cached(
            "SELECT id, name, remote, grants_revision, category, access
             FROM nodes LEFT JOIN grants ON node = id ORDER BY nodes.rowid",
        )?;
        let mut rows = query.query([])?;
        let mut nodes: Vec<NodeRecord> = Vec::new();
        while let Some(row) = rows.next()? {
            let id = NodeId(row.get(0)?);
            if nodes.last().is_none_or(|last| last.id != id) {
                let is_remote = row.get_ref(2)? != ValueRef::Null;
                nodes.push(NodeRecord {
                    id,
                    name: row.get(1)?,
                    remote: is_remote.then(|| json_column(row, 2)).transpose()?,
                    grants: Grants { revision: row.get(3)?, open: BTreeMap::new() },
                });
            }
            if let (Some(node), Some(_)) = (nodes.last_mut(), row.get::<_, Option<String>>(4)?) {
                node.grants.open.insert(name_column(row, 4)?, name_column(row, 5)?);
            }
        }
        Ok(nodes)
    }

    pub fn add_node(&self, id: &NodeId, name: &str, remote: &Remote) -> Result<()> {
        self.flushed_transaction(|db| {
            match db.execute(
                "INSERT INTO nodes (id, name, name_key, remote) VALUES (?, ?, ?, ?)",
                params![id.0, name, name_key(name), to_json(remote)?],
            ) {
                Err(error) if is_unique_violation(&error) => {
                    return Err(StoreError::NameTaken(name.to_owned()));
                }
                result => result?,
            };
            adopt(db, &name_key(name), id)
        })
    }

    /// Its notes are kept for the next node that is added under its name.
    pub fn remove_node(&self, id: &NodeId) -> Result<()> {
        self.flushed_transaction(|db| {
            let sql = "DELETE FROM nodes WHERE id = ? AND remote IS NOT NULL RETURNING name_key";
            let key: Option<String> = db.query_row(sql, [&id.0], |row| row.get(0)).optional()?;
            key.map_or(Ok(()), |key| move_notes(db, &id.0, &shelved(&key)))
        })
    }

    /// Edits what is stored now, so that no other process's change is lost, and forgets the favourite.
    /// `None` if the node is gone.
    pub fn edit_remote<T>(&self, id: &NodeId, edit: impl FnOnce(&mut Remote) -> T) -> Result<Option<T>> {
        self.flushed_transaction(|db| {
            let sql = "SELECT remote FROM nodes WHERE id = ? AND remote IS NOT NULL";
            let Some(mut remote) = db.query_row(sql, [&id.0], |row| json_column(row, 0)).optional()? else {
                return Ok(None);
            };
            let result = edit(&mut remote);
            let sql = "UPDATE nodes SET remote = ?1, favourite = NULL WHERE id = ?2 AND remote != ?1";
            db.execute(sql, [&to_json(&remote)?, &id.0])?;
            Ok(Some(result))
        })
    }

    pub fn favourite(&self, id: &NodeId) -> Result<Option<Favourite>> {
        let sql = "SELECT favourite FROM nodes WHERE id = ? AND favourite IS NOT NULL";
        Ok(self.connection().query_row(sql, [&id.0], |row| json_column(row, 0)).optional()?)
    }

    pub fn set_favourite(&self, id: &NodeId, favourite: Option<&Favourite>) -> Result<()> {
        let values = params![favourite.map(to_json).transpose()?, id.0];
        self.connection().execute("UPDATE nodes SET favourite = ? WHERE id = ?", values)?;
        Ok(())
    }

    pub fn set_access(&self, id: &NodeId, categories: &[Category], access: Access) -> Result<()> {
        self.flushed_transaction(|db| {
            let mut changed = 0;
            for category in categories {
                changed += match access {
                    Access::Closed => {
                        db.execute("DELETE FROM grants WHERE node = ? AND category = ?", [&id.0, category.name()])?
                    }
                    Access::Local | Access::Cloud => db.execute(
                        "INSERT INTO grants VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET access = ?3 WHERE access != ?3",
                        [&id.0, category.name(), access.name()],
                    )?,
                };
            }
            if changed > 0 {
                db.execute("UPDATE nodes SET grants_revision = grants_revision + 1 WHERE id = ?", [&id.0])?;
            }
            Ok(())
        })
    }
}
