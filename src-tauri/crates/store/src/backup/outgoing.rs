//! Reads one moment of the database on a connection of its own, so that no chat waits for a backup.

use std::collections::HashMap;

use rusqlite::{Connection, OpenFlags, Row};

use super::{NamedSources, PortableChat, PortableKind, PortableMessage, PortableNote, PortablePlaylist};
use crate::{
    Home, Sources,
    database::{json_column, name_column},
    error::Result,
    nodes::SHELVED,
    skill_runs::IS_NO_RUN,
};

pub struct Outgoing {
    db: Connection,
    /// By id.
    node_names: HashMap<String, String>,
}

impl Outgoing {
    pub fn open(home: &Home) -> Result<Self> {
        let db = Connection::open_with_flags(home.database(), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        db.execute_batch("BEGIN")?;
        let node_names = all(&db, "SELECT id, name FROM nodes", |row| row.try_into())?;
        Ok(Self { db, node_names })
    }

    /// Oldest first, and each read only when it is asked for. Deleted chats and skills' runs are left out.
    pub fn chats(&self) -> Result<impl Iterator<Item = Result<PortableChat>>> {
        let sql = format!("SELECT id FROM chats WHERE deleted_at IS NULL AND {IS_NO_RUN} ORDER BY number");
        let ids: Vec<String> = all(&self.db, &sql, |row| row.get(0))?;
        Ok(ids.into_iter().map(|id| self.chat(&id)))
    }

    pub fn notes(&self) -> Result<Vec<PortableNote>> {
        all(&self.db, "SELECT node, title, text, changed_at FROM notes ORDER BY id", |row| {
            let (node, title, text, changed_at): (String, _, _, _) = row.try_into()?;
            Ok(PortableNote { node: self.name_of(&node).unwrap_or(node), title, text, changed_at })
        })
    }

    pub fn playlists(&self) -> Result<Vec<PortablePlaylist>> {
        all(&self.db, "SELECT name, items FROM playlists WHERE replaced_at IS NULL ORDER BY id", |row| {
            Ok(PortablePlaylist { name: row.get(0)?, items: json_column(row, 1)? })
        })
    }

    fn chat(&self, id: &str) -> Result<PortableChat> {
        let sql = "SELECT at, body, for_model, sources FROM messages WHERE chat = ? ORDER BY id";
        let message = |row: &Row| {
            Ok(PortableMessage {
                at: row.get(0)?,
                body: json_column(row, 1)?,
                for_model: row.get(2)?,
                sources: self.named(&json_column(row, 3)?),
            })
        };
        let messages =
            self.db.prepare_cached(sql)?.query_map([id], message)?.collect::<rusqlite::Result<_>>()?;
        let mut query = self.db.prepare_cached(
            "SELECT title, agent, model, summary, coalesce(summary_sources, '[]'), last_active,
                    coalesce(node, awaited_node, ''), kind, provider, mode, exit_code
             FROM chats WHERE id = ?",
        )?;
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
        self.node_names.get(id).cloned().or_else(|| id.strip_prefix(SHELVED).map(str::to_owned))
    }
}

fn all<T, All: FromIterator<T>>(
    db: &Connection,
    sql: &str,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> Result<All> {
    Ok(db.prepare(sql)?.query_map([], read)?.collect::<rusqlite::Result<_>>()?)
}
