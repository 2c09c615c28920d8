//! The RPC methods. Each file lists its own in `METHODS`.

mod apps;
mod auth;
mod monitoring;
mod system;

pub use apps::{add_if_absent, manage};
use serde_json::Value;

use super::{State, content, files, installs, market, music, radio, services, settings};
use crate::watched::Watched;

const GROUPS: &[&[Method]] = &[
    apps::METHODS,
    auth::METHODS,
    monitoring::METHODS,
    system::METHODS,
    content::METHODS,
    files::METHODS,
    installs::METHODS,
    market::METHODS,
    radio::METHODS,
    music::METHODS,
    services::METHODS,
    settings::METHODS,
];

pub fn find(name: &str) -> Option<&'static Method> {
    GROUPS.iter().copied().flatten().find(|method| method.name == name)
}

/// An error is the handler's own text, before sanitising.
pub type Answer = Result<Value, String>;

pub struct Method {
    name: &'static str,
    pub access: Access,
    /// Whether it counts in `SimNode::writes`.
    pub writes: bool,
    pub run: fn(&mut Call) -> Answer,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Open,
    /// A login, but no CSRF token.
    Login,
    Full,
}

pub const fn read(name: &'static str, run: fn(&mut Call) -> Answer) -> Method {
    Method { name, access: Access::Full, writes: false, run }
}

pub const fn write(name: &'static str, run: fn(&mut Call) -> Answer) -> Method {
    Method { writes: true, ..read(name, run) }
}

impl Method {
    pub const fn without_csrf(self) -> Self {
        Self { access: Access::Login, ..self }
    }

    pub const fn without_login(self) -> Self {
        Self { access: Access::Open, ..self }
    }
}

pub struct Call<'a> {
    /// Only for work that goes on after the reply: it is locked for as long as `state` is lent.
    pub node: &'a Watched<State>,
    pub state: &'a mut State,
    pub params: &'a Value,
    pub session: String,
    /// `Set-Cookie` values for the reply.
    pub cookies: Vec<String>,
}

impl<'a> Call<'a> {
    pub fn text(&self, key: &str) -> Result<&'a str, String> {
        if self.params.is_null() {
            return Err("Missing params".to_owned());
        }
        self.params[key].as_str().ok_or_else(|| format!("Missing {key}"))
    }

    pub fn number_or(&self, key: &str, default: u64) -> u64 {
        self.params[key].as_u64().unwrap_or(default)
    }
}
