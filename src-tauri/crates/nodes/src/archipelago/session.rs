//! Signed-in requests. A request is sent again only after a refusal that proves it did not run, so
//! writes are safe here too.

use std::time::Duration;

use serde_json::{Value, json};
use skerry_net::{Deadlines, NetError, Request, Response};
use skerry_protocol::Millis;
use tokio::{
    sync::{Mutex, Notify},
    time::Instant,
};

use super::{
    credentials::{Cookies, Credentials, Vault},
    method::Method,
    reach::{Repeat, Route},
    rpc::{Refusal, Reply, Rpc},
};
use crate::NodeError;

/// How long a refused token is left untried. Five failed logins in a minute would lock out the
/// owner's password as well.
const REFUSED_TOKEN_REST: Millis = 5 * 60 * 1000;

type Built<'a> = Result<Request<'a>, NetError>;

pub(super) struct Session {
    pub rpc: Rpc,
    pub vault: Vault,
    /// Notified whenever the node proves to be reachable and signed in to.
    pub working: Notify,
    /// Locked throughout a renewal, so that callers share one.
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    credentials: Option<Credentials>,
    /// The last attempt to get cookies, if it failed.
    failure: Option<(Instant, NodeError)>,
}

impl Session {
    pub fn new(rpc: Rpc, vault: Vault) -> Self {
        Self { rpc, vault, working: Notify::new(), held: Mutex::default() }
    }

    pub async fn call(&self, method: Method, params: Value) -> Result<Value, NodeError> {
        self.call_within(method, params, self.rpc.deadline).await
    }

    /// For a method that waits on another node.
    pub async fn call_within(
        &self,
        method: Method,
        params: Value,
        deadline: Duration,
    ) -> Result<Value, NodeError> {
        let mut sent = self.cookies(None).await?;
        let (mut may_retry, mut may_renew) = (true, true);
        loop {
            let Reply { cookies, result } = self.rpc.send_within(method, &params, &sent, deadline).await?;
            if cookies != sent {
                self.replace_cookies(&sent, &cookies).await;
            }
            sent = match result {
                Ok(value) => {
                    self.working.notify_waiters();
                    return Ok(value);
                }
                Err(Refusal::BadCsrfToken) if may_retry && cookies.csrf_token != sent.csrf_token => {
                    may_retry = false;
                    cookies
                }
                Err(Refusal::BadCsrfToken | Refusal::Unauthorized) if may_renew => {
                    may_renew = false;
                    self.cookies(Some(&cookies)).await?
                }
                Err(refusal) => return Err(self.rpc.explain(refusal)),
            };
        }
    }

    pub async fn get(
        &self,
        path: &str,
        headers: &[(&'static str, &str)],
        deadline: Duration,
    ) -> Result<Response, NodeError> {
        self.get_under(path, headers, Deadlines::within(deadline)).await
    }

    pub async fn get_under(
        &self,
        path: &str,
        headers: &[(&'static str, &str)],
        deadlines: Deadlines,
    ) -> Result<Response, NodeError> {
        self.send(deadlines, |route| {
            Ok(headers
                .iter()
                .fold(route.client.get(path), |request, (name, value)| request.header(name, value)))
        })
        .await
    }

    /// A request outside the RPC envelope that changes nothing, whatever its status. These routes
    /// cannot revive a session, so after a 401 an RPC does, and the request is sent once more.
    pub async fn send(
        &self,
        deadlines: Deadlines,
        build: impl Fn(&Route) -> Built<'_> + Sync,
    ) -> Result<Response, NodeError> {
        let response = self.send_once(deadlines, &build).await?;
        if response.status() != 401 {
            return Ok(response);
        }
        self.call(Method::State, json!({})).await?;
        self.send_once(deadlines, &build).await
    }

    async fn send_once(
        &self,
        deadlines: Deadlines,
        build: &(impl Fn(&Route) -> Built<'_> + Sync),
    ) -> Result<Response, NodeError> {
        let cookies = &self.cookies(None).await?;
        self.rpc.client.send(Repeat::Once, |route| self.send_by(route, build, cookies, deadlines)).await
    }

    async fn send_by(
        &self,
        route: &Route,
        build: &(impl Fn(&Route) -> Built<'_> + Sync),
        cookies: &Cookies,
        deadlines: Deadlines,
    ) -> Result<Response, NodeError> {
        let response = cookies.attach(build(route)?).send(deadlines).await?;
        // A missing file and a caller from outside get the same 404. The probe tells them apart.
        if response.status() == 404 && self.rpc.client.has_several() {
            route.probe().await?;
        }
        Ok(response)
    }

    /// The cookies to send: from memory, the keyring or a new login, and never the `dead` ones.
    pub async fn cookies(&self, dead: Option<&Cookies>) -> Result<Cookies, NodeError> {
        let asked = Instant::now();
        let mut held = self.held.lock().await;
        if let Some(credentials) = held.credentials.as_ref().filter(|held| is_alive(held, dead)) {
            return Ok(credentials.cookies.clone());
        }
        if let Some((_, error)) = held.failure.as_ref().filter(|(failed, _)| *failed > asked) {
            return Err(error.clone());
        }
        let renewed = self.renew(dead).await;
        held.failure = renewed.as_ref().err().map(|error| (Instant::now(), error.clone()));
        held.credentials = renewed.as_ref().ok().cloned();
        Ok(renewed?.cookies)
    }

    /// Makes `credentials` the ones in use, here and in the keyring.
    pub async fn adopt(&self, credentials: Credentials) -> Result<(), NodeError> {
        let mut held = self.held.lock().await;
        self.vault.write(&credentials).await?;
        *held = Held { credentials: Some(credentials), failure: None };
        self.working.notify_waiters();
        Ok(())
    }

    pub async fn forget(&self) -> Result<(), NodeError> {
        let mut held = self.held.lock().await;
        *held = Held::default();
        self.vault.delete().await
    }

    /// Starts from the keyring, because another process may have signed in meanwhile.
    async fn renew(&self, dead: Option<&Cookies>) -> Result<Credentials, NodeError> {
        let stored = self.vault.read().await?.ok_or(NodeError::SignedOut)?;
        // After a refusal, another process's session is not worth trying: it may be just as old.
        if dead.is_none() && is_alive(&stored, None) {
            return Ok(stored);
        }
        let now = skerry_store::now();
        if stored.refused_at.is_some_and(|then| (then..then + REFUSED_TOKEN_REST).contains(&now)) {
            return Err(NodeError::SignedOut);
        }
        let login = json!({ "token": stored.token });
        let Reply { cookies, result } = self.rpc.send(Method::Login, &login, &Cookies::default()).await?;
        match result {
            Ok(_) if cookies.session.is_some() => {
                let renewed = Credentials { cookies, refused_at: None, ..stored };
                self.vault.update(&renewed).await;
                Ok(renewed)
            }
            Ok(_) => Err(NO_SESSION),
            Err(Refusal::Said(message)) if message.starts_with("Invalid device token") => {
                let refused = Credentials { cookies: Cookies::default(), refused_at: Some(now), ..stored };
                self.vault.update(&refused).await;
                let newer = self.vault.read().await?.filter(|newer| newer.token != refused.token);
                newer.ok_or(NodeError::SignedOut)
            }
            Err(Refusal::Other(NodeError::RateLimited)) => Err(NodeError::TooManySignIns),
            Err(refusal) => Err(self.rpc.explain(refusal)),
        }
    }

    /// A late reply to a request from an earlier session must not mix its cookies into this one.
    async fn replace_cookies(&self, old: &Cookies, new: &Cookies) {
        let mut held = self.held.lock().await;
        if let Some(credentials) = held.credentials.as_mut().filter(|held| held.cookies == *old) {
            credentials.cookies = new.clone();
            self.vault.update(credentials).await;
        }
    }
}

pub(super) const NO_SESSION: NodeError = NodeError::Garbled("it accepted the sign-in but gave no session");

fn is_alive(credentials: &Credentials, dead: Option<&Cookies>) -> bool {
    credentials.cookies.session.is_some() && Some(&credentials.cookies) != dead
}
