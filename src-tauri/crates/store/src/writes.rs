//! The record of approved writes. It also allows only one at a time per target, across processes.

use rusqlite::params;
use skerry_protocol::{ChatId, Message, ToolCall, Wording, WriteState};

use crate::{
    NewMessage, NodeId, Store,
    database::{json_column, name_column, to_json},
    error::{Result, StoreError, is_unique_violation},
    messages, now,
};

#[derive(Debug, Clone, Copy)]
pub struct WriteId(i64);

pub struct NewWrite<'a> {
    pub node: &'a NodeId,
    pub target: &'a str,
    pub call: &'a ToolCall,
    pub wording: &'a Wording,
    /// Added to the chat in the same transaction, so that a crash cannot part the two.
    pub receipt: Option<(&'a ChatId, &'a NewMessage)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct WriteRecord {
    pub call: ToolCall,
    pub wording: Wording,
    pub state: WriteState,
}

impl Store {
    pub fn check_target_free(&self, node: &NodeId, target: &str) -> Result<()> {
        self.recover()?;
        let sql = "SELECT 1 FROM writes WHERE node = ? AND target = ? AND state = 'working'";
        let busy = self.connection().prepare_cached(sql)?.exists([&node.0, target])?;
        if busy { Err(StoreError::TargetBusy) } else { Ok(()) }
    }

    pub fn begin_write(&self, write: &NewWrite) -> Result<(WriteId, Option<Message>)> {
        self.flushed_transaction(|db| {
            let receipt =
                write.receipt.map(|(chat, message)| messages::insert(db, chat, message)).transpose()?;
            let inserted = db.execute(
                "INSERT INTO writes (at, node, target, call, wording, message, runner, state)
                 VALUES (?, ?, ?, ?, ?, ?, ?, 'working')",
                params![
                    now(),
                    write.node.0,
                    write.target,
                    to_json(write.call)?,
                    to_json(write.wording)?,
                    receipt.as_ref().map(|message| message.id),
                    self.runner.id
                ],
            );
            match inserted {
                Ok(_) => Ok((WriteId(db.last_insert_rowid()), receipt)),
                Err(error) if is_unique_violation(&error) => Err(StoreError::TargetBusy),
                Err(error) => Err(error.into()),
            }
        })
    }

    pub fn end_write(&self, id: WriteId, state: WriteState, detail: &str) -> Result<()> {
        self.connection().execute(
            "UPDATE writes SET state = ? ->> '$', detail = ?, ended_at = ? WHERE id = ?",
            params![to_json(&state)?, detail, now(), id.0],
        )?;
        Ok(())
    }

    /// Oldest first.
    pub fn writes(&self) -> Result<Vec<WriteRecord>> {
        let connection = self.connection();
        let mut query = connection.prepare("SELECT call, wording, state FROM writes ORDER BY id")?;
        let records = query.query_map([], |row| {
            Ok(WriteRecord {
                call: json_column(row, 0)?,
                wording: json_column(row, 1)?,
                state: name_column(row, 2)?,
            })
        })?;
        Ok(records.collect::<rusqlite::Result<_>>()?)
    }
}
