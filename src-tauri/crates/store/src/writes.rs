//! The record of writes and their answers. It also allows only one at a time per target, across
//! processes.

use rusqlite::{Connection, OptionalExtension, Row, params};
use skerry_protocol::{
    ActivityId, Answer, ChatId, Message, MessageId, Millis, NoteId, ToolCall, Wording, WriteState,
};

use crate::{
    NewMessage, NodeId, Sources, Store, StoredMessage, Subject,
    database::{json_column, name_column, to_json},
    endings::Ending,
    error::{Result, StoreError, is_unique_violation},
    messages, now,
};

/// Of the writes that were never sent. Those that were are all kept.
const MOST_REFUSALS: u32 = 10_000;

const SELECT: &str = "SELECT id, at, node, wording, sources, undo, answer, state, detail FROM writes";

pub struct NewWrite<'a> {
    pub node: &'a NodeId,
    pub target: &'a str,
    pub call: &'a ToolCall,
    pub wording: &'a Wording,
    pub sources: &'a Sources,
    pub undo: Option<&'a ToolCall>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct WriteRecord {
    pub id: ActivityId,
    pub at: Millis,
    pub node: NodeId,
    pub wording: Wording,
    pub sources: Sources,
    pub undo: Option<ToolCall>,
    pub answer: Answer,
    pub state: Option<WriteState>,
    pub detail: Option<String>,
}

impl Store {
    pub fn check_target_free(&self, node: &NodeId, target: &str) -> Result<()> {
        self.recover()?;
        let sql = "SELECT 1 FROM writes WHERE node = ? AND target = ? AND state = 'working'";
        let busy = self.connection().prepare_cached(sql)?.exists([&node.0, target])?;
        if busy { Err(StoreError::TargetBusy) } else { Ok(()) }
    }

    /// The receipt joins its chat in the same transaction, so that a crash cannot part the two.
    pub fn begin_write(
        &self,
        write: &NewWrite,
        receipt: Option<(&ChatId, &NewMessage)>,
    ) -> Result<(ActivityId, Option<Message>)> {
        // The write is recorded all the same, since it changes something that lasts.
        if let Some((chat, message)) = receipt.filter(|(chat, _)| chat.is_temporary()) {
            let (id, _) = self.begin_write(write, None)?;
            return Ok((id, self.add_temporary_receipt(chat, message, id).ok()));
        }
        self.flushed_transaction(|db| {
            let receipt = receipt.map(|(chat, message)| messages::insert(db, chat, message)).transpose()?;
            let id =
                self.insert_write(db, write, Answer::Approved, receipt.as_ref().map(|message| message.id))?;
            Ok((id, receipt))
        })
    }

    pub fn end_write(&self, id: ActivityId, state: WriteState, detail: &str) -> Result<()> {
        self.end(Ending::Write { id, state, detail: detail.to_owned() })
    }

    /// So that the entry of the write under way, which quotes the note, goes when the note does.
    pub fn tie_write_to_note(&self, node: &NodeId, target: &str, note: NoteId) -> Result<()> {
        let sql = "UPDATE writes SET subject = ? WHERE node = ? AND target = ? AND state = 'working'";
        self.connection().execute(sql, params![Subject::Note(note).key(), node.0, target])?;
        Ok(())
    }

    /// For a write that was asked about and not sent. It goes with its chat, so a temporary one leaves none.
    pub fn record_refusal(&self, write: &NewWrite, answer: Answer, chat: Option<&ChatId>) -> Result<()> {
        if chat.is_some_and(ChatId::is_temporary) {
            return Ok(());
        }
        self.transaction(|db| {
            let id = self.insert_write(db, write, answer, None)?;
            db.execute("UPDATE writes SET chat = ? WHERE id = ?", params![chat.map(|chat| &chat.0), id])?;
            db.execute("DELETE FROM writes WHERE state IS NULL AND id = ?", [id - i64::from(MOST_REFUSALS)])?;
            Ok(())
        })
    }

    /// Once a write is done, the earlier ones to its target have nothing left to undo. Returns the
    /// receipts that lost their button.
    pub fn withdraw_undos_before(&self, done: ActivityId) -> Result<Vec<(ChatId, StoredMessage)>> {
        const EARLIER: &str =
            "id < ?1 AND undo != 'null' AND (node, target) = (SELECT node, target FROM writes WHERE id = ?1)";
        let (earlier, mut receipts) = self.transaction(|db| {
            let undoable = format!("FROM writes WHERE state = 'done' AND {EARLIER}");
            let earlier: String =
                db.query_row(&format!("SELECT json_group_array(id) {undoable}"), [done], |row| row.get(0))?;
            let receipts = remove_buttons(db, &format!("SELECT message {undoable}"), done)?;
            db.execute(&format!("UPDATE writes SET undo = 'null' WHERE {EARLIER}"), [done])?;
            Ok((earlier, receipts))
        })?;
        if let Some(memory) = self.temporary.get() {
            let which = "SELECT message FROM receipts WHERE entry IN (SELECT value FROM json_each(?1))";
            receipts.extend(remove_buttons(&memory.lock(), which, earlier)?);
        }
        Ok(receipts)
    }

    /// The latest write that was sent to this target.
    pub fn last_write(&self, node: &NodeId, target: &str) -> Result<Option<WriteRecord>> {
        let sql =
            format!("{SELECT} WHERE node = ? AND target = ? AND state IS NOT NULL ORDER BY id DESC LIMIT 1");
        Ok(self.connection().query_row(&sql, [&node.0, target], read_write).optional()?)
    }

    /// Newest first.
    pub fn writes(&self, before: Option<ActivityId>, limit: u32) -> Result<Vec<WriteRecord>> {
        let connection = self.connection();
        let mut query =
            connection.prepare_cached(&format!("{SELECT} WHERE id < ? ORDER BY id DESC LIMIT ?"))?;
        let records = query.query_map(params![before.unwrap_or(ActivityId::MAX), limit], read_write)?;
        Ok(records.collect::<rusqlite::Result<_>>()?)
    }

    pub(crate) fn insert_write(
        &self,
        db: &Connection,
        write: &NewWrite,
        answer: Answer,
        message: Option<MessageId>,
    ) -> Result<ActivityId> {
        let inserted = db.execute(
            "INSERT INTO writes (at, node, target, call, wording, sources, undo, answer, message, runner, state)
             VALUES (?, ?, ?, ?, ?, ?, ?, ? ->> '$', ?, ?, ?)",
            params![
                now(),
                write.node.0,
                write.target,
                to_json(write.call)?,
                to_json(write.wording)?,
                to_json(write.sources)?,
                to_json(&write.undo)?,
                to_json(&answer)?,
                message,
                self.runner.id,
                (answer == Answer::Approved).then_some("working"),
            ],
        );
        match inserted {
            Ok(_) => Ok(db.last_insert_rowid()),
            Err(error) if is_unique_violation(&error) => Err(StoreError::TargetBusy),
            Err(error) => Err(error.into()),
        }
    }
}

/// `which` selects the ids of messages.
fn remove_buttons(
    db: &Connection,
    which: &str,
    value: impl rusqlite::ToSql,
) -> Result<Vec<(ChatId, StoredMessage)>> {
    let changed: Vec<(String, MessageId)> = db
        .prepare(&format!(
            "UPDATE messages SET body = json_set(body, '$.card.actions', json_array())
             WHERE id IN ({which}) RETURNING chat, id"
        ))?
        .query_map([&value], |row| row.try_into())?
        .collect::<rusqlite::Result<_>>()?;
    changed.into_iter().map(|(chat, id)| Ok((ChatId(chat), messages::get(db, id)?))).collect()
}

fn read_write(row: &Row) -> rusqlite::Result<WriteRecord> {
    Ok(WriteRecord {
        id: row.get(0)?,
        at: row.get(1)?,
        node: NodeId(row.get(2)?),
        wording: json_column(row, 3)?,
        sources: json_column(row, 4)?,
        undo: json_column(row, 5)?,
        answer: name_column(row, 6)?,
        state: row.get_ref(7)?.as_str_or_null()?.map(|_| name_column(row, 7)).transpose()?,
        detail: row.get(8)?,
    })
}
