//! Terminal chats. The session id and the transcript leave the database only as [`LocalOnly`],
//! which cannot be serialised.

use rusqlite::{Connection, params};
use skerry_protocol::{Author, ChatId, Message, MessageBody};

use crate::{NewMessage, NodeId, Store, database::to_json, error::Result, messages, now, random_id};

const LOST: &str = "It ended when Skerry did.";

#[derive(Default)]
pub struct LocalOnly {
    pub session_id: Option<String>,
    pub transcript: Option<Vec<u8>>,
}

pub struct NewTerminalChat<'a> {
    pub title: &'a str,
    pub agent: &'a str,
    pub node: &'a NodeId,
    pub session_id: Option<&'a str>,
    /// The chat's first message.
    pub sentence: &'a str,
}

impl Store {
    pub fn begin_terminal(&self, new: &NewTerminalChat) -> Result<ChatId> {
        let id = ChatId(random_id());
        self.transaction(|db| {
            db.execute(
                "INSERT INTO chats (id, title, agent, last_active, node, kind, session_status, session_id, runner)
                 VALUES (?, ?, ?, ?, ?, 'terminal', 'active', ?, ?)",
                params![id.0, new.title, new.agent, now(), new.node.0, new.session_id, self.runner.id],
            )?;
            say(db, &id, new.sentence)
        })?;
        Ok(id)
    }

    /// Returns the chat's last message, which is `sentence`.
    pub fn end_terminal(
        &self,
        chat: &ChatId,
        exit_code: Option<i32>,
        kept: &LocalOnly,
        sentence: &str,
    ) -> Result<Message> {
        self.transaction(|db| end(db, chat, exit_code, kept, sentence))
    }

    /// Keeps a model's reply both as a message and as the chat's summary.
    pub fn set_summary(&self, chat: &ChatId, summary: &NewMessage) -> Result<Message> {
        self.transaction(|db| {
            if let MessageBody::Reply { text, .. } = &summary.body {
                db.execute(
                    "UPDATE chats SET summary = ?, summary_sources = ? WHERE id = ?",
                    params![text, to_json(&summary.sources)?, chat.0],
                )?;
            }
            messages::insert(db, chat, summary)
        })
    }

    pub fn local_only(&self, chat: &ChatId) -> Result<LocalOnly> {
        let sql = "SELECT session_id, transcript FROM chats WHERE id = ?";
        let read = |row: &rusqlite::Row| Ok(LocalOnly { session_id: row.get(0)?, transcript: row.get(1)? });
        Ok(self.connection().query_row(sql, [&chat.0], read)?)
    }
}

pub(crate) fn close_lost(db: &Connection, runner: &str) -> Result<()> {
    let chats: Vec<String> = db
        .prepare("SELECT id FROM chats WHERE runner = ? AND kind = 'terminal'")?
        .query_map([runner], |row| row.get(0))?
        .collect::<rusqlite::Result<_>>()?;
    chats.into_iter().try_for_each(|chat| end(db, &ChatId(chat), None, &LocalOnly::default(), LOST).map(drop))
}

fn end(
    db: &Connection,
    chat: &ChatId,
    exit_code: Option<i32>,
    kept: &LocalOnly,
    sentence: &str,
) -> Result<Message> {
    db.execute(
        "UPDATE chats SET session_status = 'ended', runner = NULL, exit_code = ?, last_active = ?,
             session_id = coalesce(?, session_id), transcript = ?
         WHERE id = ?",
        params![exit_code, now(), kept.session_id, kept.transcript, chat.0],
    )?;
    say(db, chat, sentence)
}

fn say(db: &Connection, chat: &ChatId, sentence: &str) -> Result<Message> {
    let body =
        MessageBody::Reply { text: sentence.to_owned(), by: Author::Instant, partial: false, notice: None };
    messages::insert(db, chat, &NewMessage::plain(body))
}
