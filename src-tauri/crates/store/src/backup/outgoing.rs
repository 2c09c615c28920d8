//! Reads one moment of the database on a connection of its own, so that no chat waits for a backup.

use std::collections::{BTreeMap, HashMap};

use rusqlite::{Connection, OpenFlags, Row};

use super::{
    GONE, NamedSources, PortableChat, PortableKind, PortableMessage, PortableNote, PortablePlaylist,
};
use crate::{
    Home, Sources,
    database::{json_column, name_column},
    error::{Result, StoreError},
    nodes::SHELVED,
};

pub struct Outgoing {
    db: Connection,
    /// By id.
    node_names: HashMap<String, String>,
    /// If so, an id stands in for a name, and an import can still map it to a node.
    are_names_lost: bool,
}

/// All of a table that could be read.
pub struct Salvaged<T> {
    pub items: Vec<T>,
    /// Why that is not all of it.
    pub fault: Option<StoreError>,
}

impl Outgoing {
    pub fn open(home: &Home) -> Result<Self> {
        let db = Connection::open_with_flags(home.database(), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        db.execute_batch("BEGIN")?;
        let names = salvage(&db, "id, name", "nodes", |row| Ok((row.get(0)?, row.get(1)?)));
        Ok(Self { db, are_names_lost: names.fault.is_some(), node_names: names.items.into_iter().collect() })
    }

    /// Oldest first. Deleted chats and skills' runs are left out.
    pub fn chat_ids(&self) -> Salvaged<String> {
        // The `+` too keeps SQLite from an index, which may be what is damaged.
        let rows = "chats NOT INDEXED WHERE deleted_at IS NULL AND id NOT IN (SELECT +chat FROM skill_runs NOT INDEXED)";
        salvage(&self.db, "id", rows, |row| row.get(0))
    }

    pub fn notes(&self) -> Salvaged<PortableNote> {
        salvage(&self.db, "node, title, text, changed_at", "notes", |row| {
            let node: String = row.get(0)?;
            let node = self.name_of(&node).unwrap_or(node);
            Ok(PortableNote { node, title: row.get(1)?, text: row.get(2)?, changed_at: row.get(3)? })
        })
    }

    pub fn playlists(&self) -> Salvaged<PortablePlaylist> {
        salvage(&self.db, "name, items", "playlists WHERE replaced_at IS NULL", |row| {
            Ok(PortablePlaylist { name: row.get(0)?, items: json_column(row, 1)? })
        })
    }

    pub fn chat(&self, id: &str) -> Result<PortableChat> {
        self.read_chat(id, "").or_else(|_| self.read_chat(id, "NOT INDEXED"))
    }

    fn read_chat(&self, id: &str, how: &str) -> Result<PortableChat> {
        let sql =
            format!("SELECT at, body, for_model, sources FROM messages {how} WHERE chat = ? ORDER BY id");
        let message = |row: &Row| {
            Ok(PortableMessage {
                at: row.get(0)?,
                body: json_column(row, 1)?,
                for_model: row.get(2)?,
                sources: self.named(&json_column(row, 3)?),
            })
        };
        let messages =
            self.db.prepare_cached(&sql)?.query_map([id], message)?.collect::<rusqlite::Result<_>>()?;
        let mut query = self.db.prepare_cached(&format!(
            "SELECT title, agent, model, summary, coalesce(summary_sources, '[]'), last_active,
                    coalesce(node, awaited_node, ''), kind, provider, mode, exit_code
             FROM chats {how} WHERE id = ?"
        ))?;
        Ok(query.query_row([id], |row| {
            Ok(PortableChat {
                id: id.to_owned(),
                title: row.get(0)?,
                agent: row.get(1)?,
                model: row.get(2)?,
                summary: row.get(3)?,
                summary_sources: self.named(&json_column(row, 4)?),
                last_active: row.get(5)?,
                node: self.name_of(row.get_ref(6)?.as_str()?),
                kind: match row.get_ref(7)?.as_str()? {
                    "terminal" => PortableKind::Terminal { exit_code: row.get(10)? },
                    _ => PortableKind::Native { provider: row.get(8)?, mode: name_column(row, 9)? },
                },
                messages,
            })
        })?)
    }

    fn named(&self, sources: &Sources) -> NamedSources {
        sources.iter().map(|(node, category)| (self.name_of(node.as_str()), category)).collect()
    }

    fn name_of(&self, id: &str) -> Option<String> {
        let stand_in = (self.are_names_lost && !["", GONE].contains(&id)).then_some(id);
        self.node_names
            .get(id)
            .map(String::as_str)
            .or(id.strip_prefix(SHELVED))
            .or(stand_in)
            .map(str::to_owned)
    }
}

/// In the order of the rows. A damaged page ends a reading, so the rest is then read from the table's other end.
fn salvage<T>(
    db: &Connection,
    columns: &str,
    rows: &str,
    read: impl Fn(&Row) -> rusqlite::Result<T>,
) -> Salvaged<T> {
    let (mut found, mut fault) = (BTreeMap::new(), None);
    for direction in ["ASC", "DESC"] {
        let mut pass = || {
            let mut select =
                db.prepare(&format!("SELECT {columns}, rowid FROM {rows} ORDER BY rowid {direction}"))?;
            let (last_column, mut rows) = (select.column_count() - 1, select.query([])?);
            while let Some(row) = rows.next()? {
                match read(row) {
                    Ok(item) => drop(found.insert(row.get::<_, i64>(last_column)?, item)),
                    Err(error) => fault = Some(error),
                }
            }
            Ok(())
        };
        match pass() {
            Ok(()) => break,
            Err(error) => fault = Some(error),
        }
    }
    Salvaged { items: found.into_values().collect(), fault: fault.map(Into::into) }
}
