//! Merges a backup into the database in one transaction. It only adds, and what it has added it
//! recognises the next time. Each method says whether it added anything.

use std::collections::HashMap;

use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};
use skerry_protocol::{Millis, Playable, Reply};

use super::{
    GONE, NamedSources, PortableChat, PortableKind, PortableMessage, PortableNote, PortablePlaylist,
};
use crate::{
    NodeId, Preference, Sources, Store,
    database::to_json,
    error::{Result, StoreError},
    name_key,
    nodes::shelved,
    notes::{self, move_notes},
    playlists, preferences,
};

pub struct Incoming<'a> {
    db: &'a Connection,
    nodes: &'a HashMap<String, NodeId>,
}

impl Store {
    /// `nodes` goes by the [`name_key`] of a name in the backup. `merge` must not use the store itself.
    pub fn take_in<T>(
        &self,
        nodes: &HashMap<String, NodeId>,
        merge: impl FnOnce(&Incoming) -> Reply<T>,
    ) -> Reply<T> {
        Ok(self.flushed_transaction(|db| {
            nodes.iter().try_for_each(|(key, node)| adopt(db, key, node))?;
            merge(&Incoming { db, nodes }).map_err(StoreError::Import)
        })?)
    }
}

impl Incoming<'_> {
    /// A chat that has only gone on there gets its new messages. One that has gone on in both places is kept twice.
    pub fn chat(&self, chat: &PortableChat) -> Result<bool> {
        let (mut id, is_terminal) = (chat.id.clone(), matches!(chat.kind, PortableKind::Terminal { .. }));
        let sql =
            "SELECT kind = 'terminal', runner IS NOT NULL, deleted_at IS NOT NULL FROM chats WHERE id = ?";
        while let Some((was_terminal, is_running, is_deleted)) = self
            .db
            .prepare_cached(sql)?
            .query_row([&id], |row| <(bool, bool, bool)>::try_from(row))
            .optional()?
        {
            // Times tell messages apart. Texts would not, since a receipt is rewritten as its write goes on.
            let times = self.message_times(&id)?;
            let parting = chat.messages.iter().zip(&times).find(|(message, at)| message.at != **at);
            if parting.is_some() || was_terminal != is_terminal {
                let fork = format!("{id} {}", parting.map_or(0, |(message, _)| message.at));
                id = hex::encode(&Sha256::digest(fork)[..6]);
                continue;
            }
            let later = chat.messages.get(times.len()..).unwrap_or_default();
            if later.is_empty() && !is_deleted {
                return Ok(false);
            }
            if is_running {
                return Err(StoreError::ChatBusy);
            }
            let sql = "UPDATE chats SET deleted_at = NULL, aged_out = 0, last_active = max(last_active, ?) WHERE id = ?";
            self.db.execute(sql, params![chat.last_active, id])?;
            return self.add_messages(&id, later).map(|()| true);
        }
        self.add_chat(&id, chat)?;
        self.add_messages(&id, &chat.messages).map(|()| true)
    }

    pub fn note(&self, PortableNote { node, title, text, changed_at }: &PortableNote) -> Result<bool> {
        let node = self.id_of(node).0;
        let sql = "SELECT 1 FROM notes WHERE node = ? AND title = ? AND text = ?";
        if self.db.prepare_cached(sql)?.exists([&node, title, text])? {
            return Ok(false);
        }
        notes::check_room_for_note(self.db)?;
        let sql = "INSERT INTO notes (node, title, text, changed_at) VALUES (?, ?, ?, ?)";
        self.db.execute(sql, params![node, title, text, changed_at])?;
        Ok(true)
    }

    /// One whose name is taken by other songs becomes "NAME (2)".
    pub fn playlist(&self, PortablePlaylist { name, items }: &PortablePlaylist) -> Result<bool> {
        let titles = |items: &[Playable]| items.iter().map(|item| item.title.clone()).collect::<Vec<_>>();
        let (here, mut wanted, mut number) = (playlists::all(self.db)?, name.clone(), 1);
        while let Some(namesake) = here.iter().find(|playlist| playlist.is_named(&wanted)) {
            if titles(&playlists::current(self.db, namesake.id)?.1) == titles(items) {
                return Ok(false);
            }
            number += 1;
            wanted = format!("{name} ({number})");
        }
        playlists::put(self.db, None, &wanted, items).map(|_| true)
    }

    pub fn set_preference<T: Serialize>(&self, key: Preference<T>, value: T) -> Result<()> {
        preferences::write(self.db, key.0, &value)
    }

    fn message_times(&self, chat: &str) -> Result<Vec<Millis>> {
        let mut query = self.db.prepare_cached("SELECT at FROM messages WHERE chat = ? ORDER BY id")?;
        Ok(query.query_map([chat], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
    }

    fn add_chat(&self, id: &str, chat: &PortableChat) -> Result<()> {
        let node = chat.node.as_ref().and_then(|name| self.nodes.get(&name_key(name))).map(NodeId::as_str);
        let awaited = chat.node.as_ref().filter(|_| node.is_none()).map(|name| self.id_of(name).0);
        let (kind, provider, mode, exit_code) = match &chat.kind {
            PortableKind::Native { provider, mode } => ("native", provider.as_ref(), mode.name(), None),
            PortableKind::Terminal { exit_code } => ("terminal", None, "auto", *exit_code),
        };
        let mut insert = self.db.prepare_cached(
            "INSERT INTO chats (kind, turn_status, context_tokens, session_status, provider, mode, exit_code,
                 id, title, agent, model, summary, summary_sources, last_active, node, awaited_node)
             VALUES (?1, iif(?1 = 'native', 'idle', NULL), iif(?1 = 'native', 0, NULL),
                 iif(?1 = 'terminal', 'ended', NULL), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        let PortableChat { title, agent, model, summary, last_active, .. } = chat;
        let sources = to_json(&self.sources(&chat.summary_sources))?;
        insert.execute(params![
            kind,
            provider,
            mode,
            exit_code,
            id,
            title,
            agent,
            model,
            summary,
            sources,
            last_active,
            node,
            awaited
        ])?;
        Ok(())
    }

    /// In one statement, because the search index writes a segment after each.
    fn add_messages(&self, chat: &str, messages: &[PortableMessage]) -> Result<()> {
        let row = |PortableMessage { at, body, for_model, sources }: &PortableMessage| {
            json!([at, body.get(), for_model, self.sources(sources)])
        };
        let mut insert = self.db.prepare_cached(
            "INSERT INTO messages (chat, at, body, for_model, sources)
             SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each(?) ORDER BY key",
        )?;
        insert.execute([chat, &to_json(&messages.iter().map(row).collect::<Vec<_>>())?])?;
        Ok(())
    }

    fn sources(&self, named: &NamedSources) -> Sources {
        let mut sources = Sources::default();
        for (name, category) in named {
            let node = name.as_ref().map_or_else(|| NodeId(GONE.to_owned()), |name| self.id_of(name));
            sources.add(&Sources::of(&node, *category));
        }
        sources
    }

    fn id_of(&self, name: &str) -> NodeId {
        let key = name_key(name);
        self.nodes.get(&key).cloned().unwrap_or_else(|| NodeId(shelved(&key)))
    }
}

/// Gives `node` the notes and imported chats that were waiting for a node of this name.
pub(crate) fn adopt(db: &Connection, name_key: &str, node: &NodeId) -> Result<()> {
    let waiting = shelved(name_key);
    move_notes(db, &waiting, &node.0)?;
    db.execute(
        "UPDATE chats SET node = ?2, awaited_node = NULL WHERE awaited_node = ?1",
        [&waiting, &node.0],
    )?;
    let in_json = [to_json(&waiting)?, to_json(node)?];
    for (table, column) in [("messages", "sources"), ("chats", "summary_sources")] {
        let sql =
            format!("UPDATE {table} SET {column} = replace({column}, ?1, ?2) WHERE instr({column}, ?1)");
        db.execute(&sql, [&in_json[0], &in_json[1]])?;
    }
    Ok(())
}
