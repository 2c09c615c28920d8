//! The models that the owner added, and which of them each chat may use. Keys are in the keyring.

use serde::{Deserialize, Serialize};
use skerry_protocol::{ChatId, ModelInfo, Provider};

use crate::{NodeId, Store, error::Result, random_id};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Chain {
    /// The latest first.
    pub links: Vec<Link>,
    /// The link that the owner put first.
    pub chosen: Option<String>,
    /// A non-local link that was added while there was no local model, which makes it the owner's
    /// choice until there is one.
    pub stand_in: Option<String>,
    pub automatic_fallback: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub id: String,
    pub server: LinkServer,
    /// As it was when added. One that stops being local is not what the owner chose.
    pub model: ModelInfo,
    pub has_key: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LinkServer {
    pub provider: Provider,
    /// `None` for a local Ollama means wherever `OLLAMA_HOST` points.
    pub url: Option<String>,
    pub node: Option<NodeId>,
}

/// Ids of links.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ChatModels {
    pub pinned: Option<String>,
    pub allowed: Option<String>,
}

impl Link {
    /// The id is new each time, so that a yes to an earlier link never covers this one.
    pub fn new(server: LinkServer, model: ModelInfo, has_key: bool) -> Self {
        Self { id: random_id(), server, model, has_key }
    }
}

impl LinkServer {
    /// Its keyring entry. The address is part of the name, so that a key goes to no other.
    pub fn key_name(&self) -> String {
        format!("model {} {}", self.provider.name(), self.url.as_deref().unwrap_or_default())
    }
}

impl Store {
    pub fn chat_models(&self, chat: &ChatId) -> Result<ChatModels> {
        let sql = "SELECT pinned_model, allowed_model FROM chats WHERE id = ?";
        let read = |row: &rusqlite::Row| Ok(ChatModels { pinned: row.get(0)?, allowed: row.get(1)? });
        Ok(self.connection_for(chat)?.query_row(sql, [&chat.0], read)?)
    }

    pub fn set_chat_models(&self, chat: &ChatId, models: &ChatModels) -> Result<()> {
        let sql = "UPDATE chats SET pinned_model = ?, allowed_model = ? WHERE id = ?";
        self.connection_for(chat)?.execute(sql, (&models.pinned, &models.allowed, &chat.0))?;
        Ok(())
    }
}
