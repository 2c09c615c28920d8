//! Chats: their list, whose turn is running, and deletions and renames, which can be undone.

use rusqlite::{Connection, OptionalExtension, Row, params};
use skerry_protocol::{Author, Chat, ChatChange, ChatChangeKind, ChatId, ChatKind, Message, MessageId, Mode};

use crate::{
    NewMessage, NodeId, Store,
    database::name_column,
    endings::Ending,
    error::{Result, StoreError},
    messages, now, random_id,
    skill_runs::IS_NO_RUN,
};

/// A summary is left out while any of its sources is closed.
const SELECT: &str = "SELECT chats.id, title, agent, model,
        CASE WHEN summary IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM json_each(summary_sources) AS source JOIN nodes AS origin ON origin.id = source.value ->> 0
            WHERE (origin.id, source.value ->> 1) NOT IN (SELECT node, category FROM grants)
        ) THEN summary END,
        last_active, nodes.name, kind,
        provider, turn_status, context_tokens, session_status, exit_code, pinned_model,
        mode, context_limit, trimmed_before
    FROM chats LEFT JOIN nodes ON nodes.id = chats.node WHERE deleted_at IS NULL";

pub struct ContextUse {
    pub tokens: u32,
    pub limit: u32,
    pub trimmed_before: Option<MessageId>,
}

impl Store {
    pub fn chats(&self, offset: u32, limit: u32) -> Result<Vec<Chat>> {
        let connection = self.connection();
        let mut query = connection.prepare_cached(&format!(
            "{SELECT} AND {IS_NO_RUN} ORDER BY last_active DESC, number DESC LIMIT ? OFFSET ?"
        ))?;
        Ok(query.query_map([limit, offset], read_chat)?.collect::<rusqlite::Result<_>>()?)
    }

    pub fn chat(&self, id: &ChatId) -> Result<Chat> {
        if id.is_temporary() {
            return self.temporary_chat(id);
        }
        get(&self.connection(), id).map(|chat| self.as_ended(chat))
    }

    /// Makes a native chat whose first turn is running, with its first message.
    pub fn begin_chat(&self, title: &str, node: &NodeId, first: &NewMessage) -> Result<(ChatId, Message)> {
        let id = ChatId(random_id());
        let message = self.transaction(|db| self.insert_chat(db, &id, title, node, first))?;
        Ok((id, message))
    }

    /// Claims the chat for one turn, against other processes too, and keeps the request.
    pub fn begin_turn(&self, chat: &ChatId, request: &NewMessage) -> Result<Message> {
        self.recover()?;
        self.transaction_for(chat, |db| {
            if let ChatKind::Terminal { .. } = get(db, chat)?.kind {
                return Err(StoreError::TerminalChat);
            }
            let claimed = db.execute(
                "UPDATE chats SET turn_status = 'running', runner = ?, last_active = ?
                 WHERE id = ? AND kind = 'native' AND runner IS NULL",
                params![self.runner.id, now(), chat.0],
            )?;
            if claimed == 0 { Err(StoreError::ChatBusy) } else { messages::insert(db, chat, request) }
        })
    }

    pub fn end_turn(&self, chat: &ChatId) -> Result<()> {
        self.end(Ending::Turn(chat.clone()))
    }

    pub fn note_model_use(&self, chat: &ChatId, author: &Author, context: ContextUse) -> Result<()> {
        if let Author::Model { provider, model, .. } = author {
            self.connection_for(chat)?.execute(
                "UPDATE chats SET provider = ?, model = ?, context_tokens = ?, context_limit = ?, trimmed_before = ?
                 WHERE id = ?",
                params![provider, model, context.tokens, context.limit, context.trimmed_before, chat.0],
            )?;
        }
        Ok(())
    }

    pub fn set_chat_mode(&self, chat: &ChatId, mode: Mode) -> Result<()> {
        self.change_chat(chat, "UPDATE chats SET mode = ? WHERE id = ?", [mode.name(), &chat.0])
    }

    pub fn tool_group(&self, chat: &ChatId) -> Result<Option<String>> {
        Ok(self.connection_for(chat)?.query_row(
            "SELECT tool_group FROM chats WHERE id = ?",
            [&chat.0],
            |row| row.get(0),
        )?)
    }

    pub fn set_tool_group(&self, chat: &ChatId, group: &str) -> Result<()> {
        self.connection_for(chat)?
            .execute("UPDATE chats SET tool_group = ? WHERE id = ?", [group, &chat.0])?;
        Ok(())
    }

    /// Keeps the title from before the first of a run of renames, so that more cannot push it out.
    pub fn rename_chat(&self, chat: &ChatId, title: &str) -> Result<()> {
        self.change_chat(
            chat,
            "UPDATE chats SET former_title = coalesce(former_title, title), renamed_at = ?2, title = ?3
             WHERE id = ?1 AND deleted_at IS NULL",
            params![chat.0, now(), title],
        )
    }

    /// To the bin, unless it is temporary.
    pub fn delete_chat(&self, chat: &ChatId) -> Result<()> {
        if chat.is_temporary() {
            return self.change_chat(chat, "DELETE FROM chats WHERE id = ?", [&chat.0]);
        }
        let sql = "UPDATE chats SET deleted_at = ?2 WHERE id = ?1 AND deleted_at IS NULL";
        self.change_chat(chat, sql, params![chat.0, now()])
    }

    pub fn undo_chat_change(&self, chat: &ChatId, change: ChatChangeKind) -> Result<()> {
        match change {
            // One that is past its time counts as used now, or it would go straight back.
            ChatChangeKind::Deleted => self.change_chat(
                chat,
                "UPDATE chats SET deleted_at = NULL, aged_out = 0, last_active = iif(last_active < ?2, ?3, last_active)
                 WHERE id = ?1",
                params![chat.0, self.oldest_kept(now())?, now()],
            ),
            ChatChangeKind::Renamed => self.change_chat(
                chat,
                "UPDATE chats SET title = coalesce(former_title, title), former_title = NULL, renamed_at = NULL
                 WHERE id = ?",
                [&chat.0],
            ),
        }
    }

    pub fn chat_changes(&self) -> Result<Vec<ChatChange>> {
        let connection = self.connection();
        let mut query = connection.prepare(
            "SELECT id, 'deleted', title, deleted_at FROM chats WHERE deleted_at IS NOT NULL
             UNION ALL
             SELECT id, 'renamed', former_title, renamed_at FROM chats
             WHERE renamed_at IS NOT NULL AND deleted_at IS NULL
             ORDER BY 4 DESC",
        )?;
        let changes = query.query_map([], |row| {
            Ok(ChatChange {
                chat: ChatId(row.get(0)?),
                change: name_column(row, 1)?,
                title: row.get(2)?,
                at: row.get(3)?,
            })
        })?;
        Ok(changes.collect::<rusqlite::Result<_>>()?)
    }

    pub(crate) fn insert_chat(
        &self,
        db: &Connection,
        id: &ChatId,
        title: &str,
        node: &NodeId,
        first: &NewMessage,
    ) -> Result<Message> {
        db.execute(
            "INSERT INTO chats (id, title, agent, last_active, node, kind, turn_status, context_tokens, runner)
             VALUES (?, ?, 'skerry', ?, ?, 'native', 'running', 0, ?)",
            params![id.0, title, now(), node.0, self.runner.id],
        )?;
        messages::insert(db, id, first)
    }

    fn change_chat(&self, chat: &ChatId, sql: &str, values: impl rusqlite::Params) -> Result<()> {
        match self.connection_for(chat)?.execute(sql, values)? {
            0 => Err(StoreError::NoChat(chat.clone())),
            _ => Ok(()),
        }
    }
}

pub(crate) fn get(db: &Connection, id: &ChatId) -> Result<Chat> {
    let mut query = db.prepare_cached(&format!("{SELECT} AND chats.id = ?"))?;
    query.query_row([&id.0], read_chat).optional()?.ok_or_else(|| StoreError::NoChat(id.clone()))
}

fn read_chat(row: &Row) -> rusqlite::Result<Chat> {
    let kind = match row.get_ref(7)?.as_str()? {
        "terminal" => ChatKind::Terminal { session_status: name_column(row, 11)?, exit_code: row.get(12)? },
        _ => ChatKind::Native {
            provider: row.get(8)?,
            turn_status: name_column(row, 9)?,
            mode: name_column(row, 14)?,
            context_tokens: row.get(10)?,
            context_limit: row.get(15)?,
            trimmed_before: row.get(16)?,
            pinned_model: row.get(13)?,
        },
    };
    Ok(Chat {
        id: ChatId(row.get(0)?),
        title: row.get(1)?,
        agent: row.get(2)?,
        model: row.get(3)?,
        summary: row.get(4)?,
        last_active: row.get(5)?,
        node: row.get(6)?,
        kind,
    })
}
