//! Who is behind a token, and how often it may call.
//!
//! A stored token is read anew at each use, so another process's revocation counts at once.

mod allowance;
mod view;

use std::collections::{HashMap, HashSet};

use parking_lot::Mutex;
use skerry_protocol::{Access, Entered, ErrorCode, Millis, Problem, Reply};
use skerry_store::{Store, TokenHash, TokenId, TokenRecord, TokenScope, new_token_secret, now};

use allowance::Allowance;

const MINUTE: Millis = 60_000;

pub struct Tokens {
    store: Store,
    lent: Mutex<HashMap<TokenHash, TokenRecord>>,
    allowances: Mutex<HashMap<TokenId, Allowance>>,
    /// Those whose `has_read` this process has set. It is never unset, so this cannot go stale.
    readers: Mutex<HashSet<TokenId>>,
}

impl Tokens {
    pub(crate) fn new(store: Store) -> Self {
        let (lent, allowances, readers) = Default::default();
        Self { store, lent, allowances, readers }
    }

    pub fn identify(&self, secret: &Entered) -> Reply<TokenRecord> {
        let hash = TokenHash::of(secret);
        let lent = self.lent.lock().get(&hash).cloned();
        lent.map_or_else(|| self.store.token_with(hash), |token| Ok(Some(token)))?.ok_or_else(unknown)
    }

    /// A token in memory only. It sees only what is open to the cloud, because it goes to a vendor's program.
    pub fn lend(&self, name: &str, scope: TokenScope) -> (TokenId, Entered) {
        let (token, secret) = (TokenRecord::unstored(name, scope, Access::Cloud), new_token_secret());
        let id = token.id;
        self.lent.lock().insert(TokenHash::of(&secret), token);
        (id, secret)
    }

    pub fn revoke(&self, id: TokenId) -> Reply<()> {
        self.allowances.lock().remove(&id);
        self.readers.lock().remove(&id);
        let was_lent = self.lent.lock().extract_if(|_, token| token.id == id).count() > 0;
        if was_lent { Ok(()) } else { Ok(self.store.remove_token(id)?) }
    }

    /// Counts one call against the token's rate.
    pub fn charge(&self, token: &TokenRecord) -> Reply<()> {
        let now = now();
        if let Some(rate) = token.scope.calls_a_minute {
            let taken = self.allowances.lock().entry(token.id).or_default().take(rate, now);
            taken.map_err(|wait| {
                let seconds = wait.unsigned_abs().div_ceil(1000);
                let message = format!("This token's limit is {rate} a minute. Call again in {seconds} s.");
                Problem::new(ErrorCode::TooFast, message)
            })?;
        }
        if token.last_used.is_none_or(|last| (now - last).abs() >= MINUTE) {
            self.store.note_token_use(token.id)?;
        }
        Ok(())
    }

    pub(crate) fn get(&self, id: TokenId) -> Reply<TokenRecord> {
        let lent = self.lent.lock().values().find(|token| token.id == id).cloned();
        lent.map_or_else(|| self.store.token(id), |token| Ok(Some(token)))?.ok_or_else(unknown)
    }

    /// Call before it is given any of a node's data.
    pub(crate) fn note_read(&self, id: TokenId) -> Reply<()> {
        let mut readers = self.readers.lock();
        if !readers.contains(&id) {
            self.store.note_token_read(id)?;
            readers.insert(id);
        }
        Ok(())
    }

    pub(crate) fn has_read(&self, id: TokenId) -> Reply<bool> {
        Ok(self.get(id)?.has_read || self.readers.lock().contains(&id))
    }
}

fn unknown() -> Problem {
    Problem::new(
        ErrorCode::BadToken,
        "That token is unknown, or has been revoked. Make one with `skerry token create`.",
    )
}
