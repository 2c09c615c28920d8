//! Runs of skills. Each is a chat that the list of chats and its search leave out.

use rusqlite::{OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};
use skerry_protocol::{ChatId, FieldValues, MessageId, SkillOrigin};

use crate::{
    NodeId, Sources, Store, Subject,
    database::{json_column, to_json},
    error::Result,
    now, random_id,
};

pub(crate) const IS_NO_RUN: &str = "chats.id NOT IN (SELECT chat FROM skill_runs)";

#[derive(Debug, Clone, PartialEq)]
pub struct SkillRunRecord {
    /// The skill's file as it was, so that a later edit cannot change what applying does.
    pub skill: Option<String>,
    pub asked_from: AskedFrom,
    pub result: Option<SkillResult>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AskedFrom {
    pub origin: SkillOrigin,
    pub fields: FieldValues,
    pub sources: Sources,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SkillResult {
    /// The request that it answers.
    pub request: Option<MessageId>,
    pub rows: Vec<FieldValues>,
    pub sources: Sources,
}

impl Store {
    /// Its chat has no message yet.
    pub fn add_skill_run(
        &self,
        title: &str,
        node: &NodeId,
        skill: Option<&str>,
        asked_from: &AskedFrom,
    ) -> Result<ChatId> {
        let id = ChatId(random_id());
        self.transaction(|db| {
            db.execute(
                "INSERT INTO chats (id, title, agent, last_active, node, kind, turn_status, context_tokens)
                 VALUES (?, ?, 'skerry', ?, ?, 'native', 'idle', 0)",
                params![id.0, title, now(), node.0],
            )?;
            let sql = "INSERT INTO skill_runs VALUES (?, ?, ?, 'null')";
            Ok(db.execute(sql, params![id.0, skill, to_json(asked_from)?])?)
        })?;
        Ok(id)
    }

    /// Newest first, without the dismissed.
    pub fn skill_runs(&self) -> Result<Vec<ChatId>> {
        let connection = self.connection();
        let mut query = connection.prepare_cached(
            "SELECT chat FROM skill_runs CROSS JOIN chats ON id = chat WHERE deleted_at IS NULL ORDER BY number DESC",
        )?;
        Ok(query.query_map([], |row| row.get(0).map(ChatId))?.collect::<rusqlite::Result<_>>()?)
    }

    /// `None` for any other chat.
    pub fn skill_run(&self, chat: &ChatId) -> Result<Option<SkillRunRecord>> {
        let connection = self.connection();
        let mut query =
            connection.prepare_cached("SELECT skill, asked_from, result FROM skill_runs WHERE chat = ?")?;
        Ok(query.query_row([&chat.0], read_run).optional()?)
    }

    pub fn set_run_skill(&self, chat: &ChatId, skill: &str) -> Result<()> {
        let sql = "UPDATE skill_runs SET skill = ?, result = 'null' WHERE chat = ?";
        self.connection().execute(sql, [skill, &chat.0])?;
        Ok(())
    }

    pub fn set_skill_result(&self, chat: &ChatId, result: &SkillResult) -> Result<()> {
        let sql = "UPDATE skill_runs SET result = ? WHERE chat = ?";
        self.connection().execute(sql, [&to_json(result)?, &chat.0])?;
        Ok(())
    }

    /// Unlike dismissing it, this cannot be undone. Its requests stay in the privacy record, and from now
    /// on go with the chat and the note that it was asked from.
    pub fn remove_skill_run(&self, chat: &ChatId) -> Result<()> {
        let Some(SkillRunRecord { asked_from: AskedFrom { origin, .. }, .. }) = self.skill_run(chat)? else {
            return Ok(());
        };
        let (from, subject) = (origin.chat.map(|from| from.0), origin.note.map(|id| Subject::Note(id).key()));
        self.transaction(|db| {
            db.execute(
                "UPDATE departures SET chat = (SELECT id FROM chats WHERE id = ?), subject = ? WHERE chat = ?",
                params![from, subject, chat.0],
            )?;
            Ok(db.execute("DELETE FROM chats WHERE id = ?", [&chat.0]).map(drop)?)
        })
    }
}

fn read_run(row: &Row) -> rusqlite::Result<SkillRunRecord> {
    Ok(SkillRunRecord { skill: row.get(0)?, asked_from: json_column(row, 1)?, result: json_column(row, 2)? })
}
