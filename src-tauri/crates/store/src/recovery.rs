//! Closes what a dead process left open. A write that it was watching becomes "could not
//! verify" and is never sent again.

use rusqlite::{Transaction, params};
use skerry_protocol::{
    CardBody, ChatId, ErrorCode, Message, MessageBody, MessageId, Outcome, Problem, WriteState,
};

use crate::{NewMessage, Store, StoredMessage, error::Result, messages, now, terminals};

const LOST_WRITE: &str = "Skerry could not verify this, because it ended before it saw the outcome. \
                          Check what the node shows now before asking again.";
const LOST_TURN: &str = "Skerry ended before it finished this answer. Ask again to carry on.";

impl Store {
    pub(crate) fn recover(&self) -> Result<()> {
        self.runner.sweep();
        let runners: Vec<String> = self
            .connection()
            .prepare_cached(
                "SELECT runner FROM chats WHERE runner IS NOT NULL
                 UNION SELECT runner FROM writes WHERE state = 'working'",
            )?
            .query_map([], |row| row.get(0))?
            .collect::<rusqlite::Result<_>>()?;
        for dead in runners.iter().filter(|runner| !self.runner.is_alive(runner)) {
            self.transaction(|db| {
                close_writes(db, dead)?;
                terminals::close_lost(db, dead)?;
                close_turns(db, dead)
            })?;
        }
        Ok(())
    }
}

/// Ends the message's receipt, if it has one that is still being watched.
pub fn give_up_on_write(body: &mut MessageBody) {
    if let MessageBody::Tool { outcome, sentence, card: Some(card), .. } = body
        && let CardBody::Receipt { state: state @ WriteState::Working, detail, .. } = &mut card.body
    {
        (*outcome, *state) = (Some(Outcome::Unverified), WriteState::Unverified);
        (*sentence, *detail) = (LOST_WRITE.to_owned(), LOST_WRITE.to_owned());
    }
}

fn close_writes(db: &Transaction, runner: &str) -> Result<()> {
    let receipts: Vec<Option<MessageId>> = db
        .prepare(
            "UPDATE writes SET state = 'unverified', detail = ?, ended_at = ?
             WHERE runner = ? AND state = 'working' RETURNING message",
        )?
        .query_map(params![LOST_WRITE, now(), runner], |row| row.get(0))?
        .collect::<rusqlite::Result<_>>()?;

    for id in receipts.into_iter().flatten() {
        let StoredMessage { message: Message { mut body, .. }, sources, .. } = messages::get(db, id)?;
        give_up_on_write(&mut body);
        messages::replace(db, id, &NewMessage { body, for_model: Some(LOST_WRITE.to_owned()), sources })?;
    }
    Ok(())
}

fn close_turns(db: &Transaction, runner: &str) -> Result<()> {
    let chats: Vec<String> = db
        .prepare("UPDATE chats SET turn_status = 'interrupted', runner = NULL WHERE runner = ? RETURNING id")?
        .query_map([runner], |row| row.get(0))?
        .collect::<rusqlite::Result<_>>()?;
    for chat in chats {
        let body = MessageBody::Error { problem: Problem::new(ErrorCode::Cancelled, LOST_TURN) };
        messages::insert(db, &ChatId(chat), &NewMessage::plain(body))?;
    }
    Ok(())
}
