//! A chat's messages, each with the sources that decide who may see it.

use rusqlite::{Connection, OptionalExtension, Row, params};
use skerry_protocol::{ChatId, Message, MessageBody, MessageId};

use crate::{
    Sources, Store,
    database::{json_column, to_json},
    error::Result,
    now,
};

const SELECT: &str = "SELECT id, at, body, for_model, sources FROM messages";

#[derive(Debug, Clone, PartialEq)]
pub struct NewMessage {
    pub body: MessageBody,
    /// What a model is told about a tool's result.
    pub for_model: Option<String>,
    pub sources: Sources,
}

#[derive(Debug, Clone, PartialEq)]
pub struct StoredMessage {
    pub message: Message,
    pub for_model: Option<String>,
    pub sources: Sources,
}

impl NewMessage {
    /// A message that holds nothing from any node.
    pub fn plain(body: MessageBody) -> Self {
        Self { body, for_model: None, sources: Sources::default() }
    }
}

impl Store {
    pub fn add_message(&self, chat: &ChatId, message: &NewMessage) -> Result<Message> {
        insert(&*self.connection_for(chat)?, chat, message)
    }

    /// For a receipt or a card that is still being filled in.
    pub fn replace_message(&self, chat: &ChatId, id: MessageId, new: &NewMessage) -> Result<()> {
        replace(&*self.connection_for(chat)?, id, new)
    }

    /// The last `limit` messages before `before`, oldest first.
    pub fn messages(
        &self,
        chat: &ChatId,
        before: Option<MessageId>,
        limit: u32,
    ) -> Result<Vec<StoredMessage>> {
        let connection = self.connection_for(chat)?;
        let mut query = connection
            .prepare_cached(&format!("{SELECT} WHERE chat = ? AND id < ? ORDER BY id DESC LIMIT ?"))?;
        let newest_first =
            query.query_map(params![chat.0, before.unwrap_or(MessageId::MAX), limit], read_message)?;
        let mut messages = newest_first.collect::<rusqlite::Result<Vec<_>>>()?;
        messages.reverse();
        Ok(messages)
    }

    pub fn last_request(&self, chat: &ChatId) -> Result<Option<StoredMessage>> {
        let sql = format!("{SELECT} WHERE chat = ? AND body ->> 'role' = 'user' ORDER BY id DESC LIMIT 1");
        Ok(self.connection_for(chat)?.query_row(&sql, [&chat.0], read_message).optional()?)
    }
}

pub(crate) fn get(db: &Connection, id: MessageId) -> Result<StoredMessage> {
    Ok(db.query_row(&format!("{SELECT} WHERE id = ?"), [id], read_message)?)
}

pub(crate) fn insert(db: &Connection, chat: &ChatId, new: &NewMessage) -> Result<Message> {
    let at = now();
    let id = db
        .prepare_cached("INSERT INTO messages (chat, at, body, for_model, sources) VALUES (?, ?, ?, ?, ?)")?
        .insert(params![chat.0, at, to_json(&new.body)?, new.for_model, to_json(&new.sources)?])?;
    Ok(Message { id, at, body: new.body.clone() })
}

pub(crate) fn replace(db: &Connection, id: MessageId, new: &NewMessage) -> Result<()> {
    db.execute(
        "UPDATE messages SET body = ?, for_model = ?, sources = ? WHERE id = ?",
        params![to_json(&new.body)?, new.for_model, to_json(&new.sources)?, id],
    )?;
    Ok(())
}

fn read_message(row: &Row) -> rusqlite::Result<StoredMessage> {
    Ok(StoredMessage {
        message: Message { id: row.get(0)?, at: row.get(1)?, body: json_column(row, 2)? },
        for_model: row.get(3)?,
        sources: json_column(row, 4)?,
    })
}
