//! Named tokens, of which only a hash is kept, and the chats that are theirs.

use rusqlite::{OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use skerry_protocol::{Access, Category, ChatId, Entered, Millis};
use uuid::Uuid;

use crate::{
    NodeId, Store,
    database::{json_column, to_json},
    error::{Result, StoreError, is_unique_violation},
    name_key, now,
};

const SELECT: &str = "SELECT id, name, scope, created_at, last_used, has_read FROM tokens";

/// Never used twice, so a token made again under an old name inherits no chat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TokenId(i64);

/// A secret is long and random, so a slow hash would add nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TokenHash([u8; 32]);

#[derive(Debug, Clone, PartialEq)]
pub struct TokenRecord {
    pub id: TokenId,
    pub name: String,
    pub scope: TokenScope,
    /// How far the owner must have opened a category before this token sees it.
    pub needs: Access,
    pub created_at: Millis,
    pub last_used: Option<Millis>,
    /// Whether it was ever given a node's data.
    pub has_read: bool,
}

/// The wire's `Scope`, with nodes by id: one added later under the same name is not in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TokenScope {
    pub nodes: Vec<NodeId>,
    pub categories: Vec<Category>,
    pub write: bool,
    pub spend: bool,
    pub calls_a_minute: Option<u32>,
}

impl TokenHash {
    pub fn of(secret: &Entered) -> Self {
        Self(Sha256::digest(secret.expose()).into())
    }
}

pub fn new_token_secret() -> Entered {
    Entered::new(format!("skerry_{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple()))
}

impl TokenRecord {
    /// One that is never stored. Its id is negative, so it is no stored token's.
    pub fn unstored(name: &str, scope: TokenScope, needs: Access) -> Self {
        let id = TokenId(Uuid::new_v4().as_u64_pair().1 as i64 | i64::MIN);
        Self { id, name: name.to_owned(), scope, needs, created_at: now(), last_used: None, has_read: false }
    }
}

impl Store {
    /// Oldest first.
    pub fn tokens(&self) -> Result<Vec<TokenRecord>> {
        let connection = self.connection();
        let mut query = connection.prepare(&format!("{SELECT} ORDER BY id"))?;
        Ok(query.query_map([], read_token)?.collect::<rusqlite::Result<_>>()?)
    }

    pub fn token(&self, id: TokenId) -> Result<Option<TokenRecord>> {
        let connection = self.connection();
        let mut query = connection.prepare_cached(&format!("{SELECT} WHERE id = ?"))?;
        Ok(query.query_row([id.0], read_token).optional()?)
    }

    pub fn token_with(&self, hash: TokenHash) -> Result<Option<TokenRecord>> {
        let connection = self.connection();
        let mut query = connection.prepare_cached(&format!("{SELECT} WHERE hash = ?"))?;
        Ok(query.query_row([hash.0], read_token).optional()?)
    }

    pub fn add_token(&self, name: &str, hash: TokenHash, scope: &TokenScope) -> Result<TokenRecord> {
        self.flushed_transaction(|db| {
            let sql = "INSERT INTO tokens (name, name_key, hash, scope, created_at) VALUES (?, ?, ?, ?, ?)";
            match db.execute(sql, params![name, name_key(name), hash.0, to_json(scope)?, now()]) {
                Err(error) if is_unique_violation(&error) => Err(StoreError::TokenNameTaken(name.to_owned())),
                Err(error) => Err(error.into()),
                Ok(_) => Ok(db.query_row(&format!("{SELECT} WHERE hash = ?"), [hash.0], read_token)?),
            }
        })
    }

    /// False if the token is gone, or its scope is no longer `shown.scope`.
    pub fn replace_scope(&self, shown: &TokenRecord, scope: &TokenScope) -> Result<bool> {
        let values = params![to_json(scope)?, shown.id.0, to_json(&shown.scope)?];
        self.flushed_transaction(|db| {
            Ok(db.execute("UPDATE tokens SET scope = ? WHERE id = ? AND scope = ?", values)? > 0)
        })
    }

    /// Its chats stay, for the owner.
    pub fn remove_token(&self, id: TokenId) -> Result<()> {
        self.flushed_transaction(|db| Ok(db.execute("DELETE FROM tokens WHERE id = ?", [id.0]).map(drop)?))
    }

    pub fn note_token_use(&self, id: TokenId) -> Result<()> {
        self.connection().execute("UPDATE tokens SET last_used = ? WHERE id = ?", [now(), id.0])?;
        Ok(())
    }

    pub fn note_token_read(&self, id: TokenId) -> Result<()> {
        self.connection().execute("UPDATE tokens SET has_read = 1 WHERE id = ?", [id.0])?;
        Ok(())
    }

    /// `None` makes it the owner's alone.
    pub fn give_chat(&self, chat: &ChatId, token: Option<TokenId>) -> Result<()> {
        let sql = "UPDATE chats SET token = ?1 WHERE id = ?2 AND token IS NOT ?1";
        self.connection().execute(sql, params![token.map(|id| id.0), chat.0])?;
        Ok(())
    }

    /// Anyone else's chat fails exactly as one that does not exist.
    pub fn check_chat_of(&self, chat: &ChatId, token: TokenId) -> Result<()> {
        let sql = "SELECT 1 FROM chats WHERE id = ? AND token = ? AND deleted_at IS NULL";
        let is_own = self.connection().prepare_cached(sql)?.exists(params![chat.0, token.0])?;
        if is_own { Ok(()) } else { Err(StoreError::NotTheTokensChat) }
    }
}

fn read_token(row: &Row) -> rusqlite::Result<TokenRecord> {
    Ok(TokenRecord {
        id: TokenId(row.get(0)?),
        name: row.get(1)?,
        scope: json_column(row, 2)?,
        needs: Access::Local,
        created_at: row.get(3)?,
        last_used: row.get(4)?,
        has_read: row.get(5)?,
    })
}
