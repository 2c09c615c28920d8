//! Ends turns and writes. An ending that a full disk refuses is tried again at every later call, or its
//! chat or app would stay busy for as long as the process lives.

use rusqlite::{Connection, params};
use skerry_protocol::{ActivityId, Chat, ChatId, ChatKind, TurnStatus, WriteState};

use crate::{Store, database::to_json, error::Result, now};

pub(crate) enum Ending {
    Turn(ChatId),
    Write { id: ActivityId, state: WriteState, detail: String },
}

impl Store {
    pub(crate) fn end(&self, ending: Ending) -> Result<()> {
        if let Ending::Turn(chat) = &ending
            && chat.is_temporary()
        {
            return ending.keep(&*self.connection_for(chat)?);
        }
        let connection = self.connection();
        ending.keep(&connection).inspect_err(|_| self.unkept.lock().push(ending))
    }

    pub(crate) fn retry_endings(&self, db: &Connection) -> Result<()> {
        let mut unkept = self.unkept.lock();
        while let Some(ending) = unkept.last() {
            ending.keep(db)?;
            unkept.pop();
        }
        Ok(())
    }

    /// As it will be once there is room.
    pub(crate) fn as_ended(&self, mut chat: Chat) -> Chat {
        if let ChatKind::Native { turn_status, .. } = &mut chat.kind
            && self.unkept.lock().iter().any(|ending| matches!(ending, Ending::Turn(id) if *id == chat.id))
        {
            *turn_status = TurnStatus::Idle;
        }
        chat
    }
}

impl Ending {
    fn keep(&self, db: &Connection) -> Result<()> {
        match self {
            Self::Turn(chat) => db.execute(
                "UPDATE chats SET turn_status = 'idle', runner = NULL, last_active = ? WHERE id = ?",
                params![now(), chat.0],
            ),
            Self::Write { id, state, detail } => db.execute(
                "UPDATE writes SET state = ? ->> '$', detail = ?, ended_at = ? WHERE id = ?",
                params![to_json(state)?, detail, now(), id],
            ),
        }?;
        Ok(())
    }
}
