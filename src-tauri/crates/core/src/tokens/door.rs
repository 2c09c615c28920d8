//! The core as the holder of a token sees it: turns and a list of tools, and nothing that manages or approves.

use skerry_assistant::{Caller, Turn};
use skerry_protocol::{Ask, Category, ChatId, Entered, Reply, ToolInfo, USUAL_CALLS_A_MINUTE};
use skerry_store::{NodeId, TokenId, TokenRecord, TokenScope};

use crate::Core;

/// Good for one request.
pub struct TokenDoor<'a> {
    core: &'a Core,
    token: TokenRecord,
}

/// A token that is stored nowhere, and is revoked when dropped.
pub struct LentToken {
    core: Core,
    id: TokenId,
    secret: Entered,
}

impl Core {
    /// Fails with `bad_token` unless the token is good now.
    pub fn token_door(&self, secret: &Entered) -> Reply<TokenDoor<'_>> {
        Ok(TokenDoor { core: self, token: self.assistant.tokens.identify(secret)? })
    }

    /// For a program that Skerry starts. A vendor reads what it is given, so it sees only those of
    /// `categories` that are open to the cloud.
    pub fn lend_token(
        &self,
        name: &str,
        node: &NodeId,
        categories: &[Category],
        write: bool,
    ) -> Reply<LentToken> {
        let scope = TokenScope {
            nodes: vec![node.clone()],
            categories: categories.to_vec(),
            write,
            spend: false,
            calls_a_minute: Some(USUAL_CALLS_A_MINUTE),
        };
        let (id, secret) = self.assistant.tokens.lend(name, scope);
        self.assistant.scrubber.remember(secret.expose());
        Ok(LentToken { core: self.clone(), id, secret })
    }
}

impl TokenDoor<'_> {
    /// Only those that it can call now.
    pub fn tools(&self) -> Reply<Vec<ToolInfo>> {
        self.core.assistant.tools_of_token(self.token.id)
    }

    pub async fn ask(&self, ask: Ask) -> Reply<Turn> {
        self.core.assistant.tokens.charge(&self.token)?;
        self.core.assistant.ask(Caller::Token(self.token.id), ask).await
    }
}

impl LentToken {
    pub fn secret(&self) -> &str {
        self.secret.expose()
    }

    pub(crate) fn keep_calls_in(&self, chat: &ChatId) {
        self.core.assistant.terminal_chats.follow(self.id, chat);
    }
}

impl Drop for LentToken {
    fn drop(&mut self) {
        self.core.assistant.terminal_chats.forget(self.id);
        if let Err(error) = self.core.assistant.tokens.revoke(self.id) {
            tracing::error!(%error, "could not revoke a lent token");
        }
    }
}
