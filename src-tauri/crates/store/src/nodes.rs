//! The owner's nodes, and what is open on each.

use std::collections::BTreeMap;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use skerry_protocol::{Access, Category};

use crate::{
    Store,
    database::name_column,
    error::{Result, StoreError, is_unique_violation},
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

#[derive(Debug, Clone, PartialEq)]
pub struct Remote {
    pub url: String,
    pub fingerprint: Option<String>,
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

impl NodeId {
    pub fn random() -> Self {
        Self(random_id())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Grants {
    pub fn access(&self, category: Category) -> Access {
        self.open.get(&category).copied().unwrap_or(Access::Closed)
    }
}

impl Store {
    /// This computer first, then in the order added.
    pub fn nodes(&self) -> Result<Vec<NodeRecord>> {
        let connection = self.connection();
        let mut query = connection.prepare_cached(
            "SELECT id, name, url, fingerprint, grants_revision, category, access
             FROM nodes LEFT JOIN grants ON node = id ORDER BY nodes.rowid",
        )?;
        let mut rows = query.query([])?;
        let mut nodes: Vec<NodeRecord> = Vec::new();
        while let Some(row) = rows.next()? {
            let id = NodeId(row.get(0)?);
            if nodes.last().is_none_or(|last| last.id != id) {
                let (url, fingerprint): (Option<String>, _) = (row.get(2)?, row.get(3)?);
                nodes.push(NodeRecord {
                    id,
                    name: row.get(1)?,
                    remote: url.map(|url| Remote { url, fingerprint }),
                    grants: Grants { revision: row.get(4)?, open: BTreeMap::new() },
                });
            }
            if let (Some(node), Some(_)) = (nodes.last_mut(), row.get::<_, Option<String>>(5)?) {
                node.grants.open.insert(name_column(row, 5)?, name_column(row, 6)?);
            }
        }
        Ok(nodes)
    }

    pub fn add_node(&self, id: &NodeId, name: &str, remote: &Remote) -> Result<()> {
        self.flushed_transaction(|db| {
            match db.execute(
                "INSERT INTO nodes (id, name, name_key, url, fingerprint) VALUES (?, ?, ?, ?, ?)",
                params![id.0, name, name_key(name), remote.url, remote.fingerprint],
            ) {
                Err(error) if is_unique_violation(&error) => Err(StoreError::NameTaken(name.to_owned())),
                result => Ok(result.map(drop)?),
            }
        })
    }

    pub fn remove_node(&self, id: &NodeId) -> Result<()> {
        self.flushed_transaction(|db| {
            db.execute("DELETE FROM nodes WHERE id = ? AND url IS NOT NULL", [&id.0])?;
            Ok(())
        })
    }

    pub fn pin_certificate(&self, id: &NodeId, fingerprint: &str) -> Result<()> {
        self.flushed_transaction(|db| {
            db.execute("UPDATE nodes SET fingerprint = ? WHERE id = ?", [fingerprint, &id.0])?;
            Ok(())
        })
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
