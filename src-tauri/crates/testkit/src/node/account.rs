//! The owner's account: logins, second factors, device tokens and the login limiter.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};

use super::{SimNode, planted, random_hex_64};

pub const MAX_DEVICE_TOKENS: usize = 32;
const MAX_SESSIONS: usize = 50;
const LOGIN_FAILURES_PER_WINDOW: usize = 5;
const LOGIN_WINDOW: Duration = Duration::from_secs(60);
const PENDING_LIFETIME: Duration = Duration::from_secs(300);
const PENDING_TRIES: u32 = 5;

#[derive(Default)]
pub struct Account {
    pub totp: bool,
    pub totp_codes_used: u32,
    pub backup_codes_used: u32,
    /// By name.
    pub device_tokens: BTreeMap<String, String>,
    pub login_failures: Vec<Instant>,
    /// Older builds send no fresh `csrf_token` cookie with their 403.
    pub bare_csrf_refusals: bool,
    pub issued: Vec<String>,
    /// Least recently used first.
    sessions: VecDeque<String>,
    pending: HashMap<String, PendingLogin>,
    remembered: HashSet<String>,
    csrf_key: u8,
}

struct PendingLogin {
    began: Instant,
    tries: u32,
}

impl Account {
    pub fn new(totp: bool) -> Self {
        Self { totp, ..Self::default() }
    }

    pub fn totp_code(&self) -> String {
        (246_810 + self.totp_codes_used).to_string()
    }

    pub fn backup_code(&self) -> String {
        format!("KQ7M-{}", 4821 + self.backup_codes_used)
    }

    pub fn csrf_token(&self, session: &str) -> String {
        hex::encode(Sha256::new().chain_update([self.csrf_key]).chain_update(session).finalize())
    }

    pub fn login_limited(&self) -> bool {
        let recent = self.login_failures.iter().filter(|at| at.elapsed() < LOGIN_WINDOW);
        recent.count() >= LOGIN_FAILURES_PER_WINDOW
    }

    /// Whether the session is live. If so, it counts as just used.
    pub fn use_session(&mut self, session: &str) -> bool {
        let live = self.sessions.iter().any(|known| known == session);
        if live {
            self.end_session(session);
            self.sessions.push_back(session.to_owned());
        }
        live
    }

    pub fn end_session(&mut self, session: &str) {
        self.sessions.retain(|known| known != session);
        self.pending.remove(session);
    }

    pub fn remembers(&self, cookie: &str) -> bool {
        self.remembered.contains(cookie)
    }

    /// Returns the session, having added its two cookies.
    pub fn open_session(&mut self, cookies: &mut Vec<String>) -> String {
        let session = self.issue_session(cookies);
        if self.sessions.len() == MAX_SESSIONS {
            self.sessions.pop_front();
        }
        self.sessions.push_back(session.clone());
        session
    }

    pub fn open_pending(&mut self, cookies: &mut Vec<String>) {
        let session = self.issue_session(cookies);
        self.pending.insert(session, PendingLogin { began: Instant::now(), tries: 0 });
    }

    /// Spends one try of a pending login, if it has any left.
    pub fn try_pending(&mut self, session: &str) -> bool {
        self.pending.get_mut(session).is_some_and(|login| {
            login.tries += 1;
            login.tries <= PENDING_TRIES && login.began.elapsed() < PENDING_LIFETIME
        })
    }

    pub fn log_in(&mut self, cookies: &mut Vec<String>) {
        self.open_session(cookies);
        let remember = self.issue(format!("{}:{}", &random_hex_64()[..16], random_hex_64()));
        cookies.push(format!("remember={remember}; HttpOnly; SameSite=Lax; Path=/; Max-Age=2592000"));
        self.remembered.insert(remember);
    }

    pub fn csrf_cookie(&mut self, session: &str) -> String {
        format!("csrf_token={}; SameSite=Lax; Path=/", self.issue(self.csrf_token(session)))
    }

    pub fn create_device_token(&mut self, name: &str) -> String {
        let token = self.issue(random_hex_64());
        self.device_tokens.insert(name.to_owned(), token.clone());
        token
    }

    fn issue_session(&mut self, cookies: &mut Vec<String>) -> String {
        let session = self.issue(random_hex_64());
        cookies.push(format!("session={session}; HttpOnly; SameSite=Lax; Path=/"));
        cookies.push(self.csrf_cookie(&session));
        session
    }

    fn issue(&mut self, secret: String) -> String {
        self.issued.push(secret.clone());
        secret
    }
}

impl SimNode {
    pub fn password(&self) -> &'static str {
        planted::PASSWORD
    }

    pub fn require_totp(&self) {
        self.state.edit(|state| state.account.totp = true);
    }

    /// The code that works now. It works once.
    pub fn totp_code(&self) -> String {
        self.state.read(|state| state.account.totp_code())
    }

    /// A backup code that is still unused.
    pub fn backup_code(&self) -> String {
        self.state.read(|state| state.account.backup_code())
    }

    /// Ends every session and pending login. `remember` cookies still work.
    pub fn expire_sessions(&self) {
        self.state.edit(|state| {
            state.account.sessions.clear();
            state.account.pending.clear();
        });
    }

    /// Ends every session and `remember` cookie, leaving only the password and the device tokens.
    pub fn expire_logins(&self) {
        self.expire_sessions();
        self.state.edit(|state| state.account.remembered.clear());
    }

    pub fn live_sessions(&self) -> usize {
        self.state.read(|state| state.account.sessions.len())
    }

    /// Makes every CSRF token issued so far wrong.
    pub fn rotate_csrf(&self) {
        self.state.edit(|state| state.account.csrf_key += 1);
    }

    /// Like older builds, sends no fresh cookie with a CSRF refusal.
    pub fn refuse_csrf_without_cookie(&self) {
        self.state.edit(|state| state.account.bare_csrf_refusals = true);
    }

    /// Their names.
    pub fn device_tokens(&self) -> Vec<String> {
        self.state.read(|state| state.account.device_tokens.keys().cloned().collect())
    }

    pub fn revoke_device_tokens(&self) {
        self.state.edit(|state| state.account.device_tokens.clear());
    }

    /// Leaves no room for another device token.
    pub fn fill_device_tokens(&self) {
        self.state.edit(|state| {
            for number in state.account.device_tokens.len()..MAX_DEVICE_TOKENS {
                state.account.create_device_token(&format!("device-{number}"));
            }
        });
    }
}
