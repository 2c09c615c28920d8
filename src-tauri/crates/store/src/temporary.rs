//! Temporary chats. They are in a second database of the same schema, in memory, so no list, search
//! or export meets them, and a killed process leaves nothing to clear up.

use parking_lot::{Mutex, MutexGuard};
use rusqlite::{Connection, OptionalExtension, Transaction};
use skerry_protocol::{ActivityId, Chat, ChatId, Message, TEMPORARY_PREFIX};

use crate::{
    NewMessage, NodeId, Store, chats,
    database::{SCHEMA, commit},
    error::{Result, StoreError},
    messages, random_id,
};

/// Beyond it the oldest idle one ends, since a door may have gone without ending its own.
const MOST_TEMPORARY: u32 = 20;
const MOST_PAGES: u32 = (256 << 20) / 4096;
/// Ties a receipt to its entry in the activity log, which is on disk and cannot point here.
const RECEIPTS: &str =
    "CREATE TABLE receipts (message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    entry INTEGER)";

impl Store {
    /// Like [`Store::begin_chat`]. Every other call finds it by its id.
    pub fn begin_temporary_chat(
        &self,
        title: &str,
        node: &NodeId,
        first: &NewMessage,
    ) -> Result<(ChatId, Message)> {
        let id = ChatId(format!("{TEMPORARY_PREFIX}{}", random_id()));
        let memory = match self.temporary.get() {
            Some(memory) => memory,
            None => open_in_memory().map(|new| self.temporary.get_or_init(|| Mutex::new(new)))?,
        };
        let message = commit(&mut memory.lock(), |db| {
            db.execute(
                "DELETE FROM chats WHERE runner IS NULL
                 AND number NOT IN (SELECT number FROM chats ORDER BY last_active DESC, number DESC LIMIT ?)",
                [MOST_TEMPORARY - 1],
            )?;
            // Its id stands in for its name, since the node may be removed meanwhile.
            db.execute("INSERT OR IGNORE INTO nodes (id, name, name_key) VALUES (?1, ?1, ?1)", [&node.0])?;
            self.insert_chat(db, &id, title, node, first)
        })?;
        Ok((id, message))
    }

    pub(crate) fn temporary_chat(&self, id: &ChatId) -> Result<Chat> {
        let chat = chats::get(&*self.connection_for(id)?, id)?;
        let sql = "SELECT name FROM nodes WHERE id = ?";
        let node = self.connection().query_row(sql, [&chat.node], |row| row.get(0)).optional()?;
        Ok(Chat { node, ..chat })
    }

    pub(crate) fn add_temporary_receipt(
        &self,
        chat: &ChatId,
        receipt: &NewMessage,
        entry: ActivityId,
    ) -> Result<Message> {
        self.transaction_for(chat, |db| {
            let message = messages::insert(db, chat, receipt)?;
            db.execute("INSERT INTO receipts VALUES (?, ?)", [message.id, entry])?;
            Ok(message)
        })
    }

    /// The database that holds this chat and its messages.
    pub(crate) fn connection_for(&self, chat: &ChatId) -> Result<MutexGuard<'_, Connection>> {
        match chat.is_temporary() {
            true => self.temporary.get().map(Mutex::lock).ok_or_else(|| StoreError::NoChat(chat.clone())),
            false => Ok(self.connection()),
        }
    }

    pub(crate) fn transaction_for<T>(
        &self,
        chat: &ChatId,
        work: impl FnOnce(&Transaction) -> Result<T>,
    ) -> Result<T> {
        match chat.is_temporary() {
            true => commit(&mut *self.connection_for(chat)?, work),
            false => self.transaction(work),
        }
    }
}

fn open_in_memory() -> Result<Connection> {
    let memory = Connection::open_in_memory()?;
    SCHEMA.migrations.iter().try_for_each(|sql| memory.execute_batch(sql))?;
    memory.execute_batch(RECEIPTS)?;
    // Without `temp_store`, a large sort would spill into a file.
    memory.execute_batch("PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; DELETE FROM nodes;")?;
    memory.pragma_update(None, "max_page_count", MOST_PAGES)?;
    Ok(memory)
}
