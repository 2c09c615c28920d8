//! Trades the owner's password for a device token, and gives the token back. The password is
//! sent once and kept nowhere.

use serde_json::{Value, json};
use skerry_protocol::Login;

use super::{
    Archipelago,
    credentials::{Cookies, Credentials, is_usable},
    method::Method,
    rpc::{Refusal, Reply},
    session::NO_SESSION,
};
use crate::NodeError;

impl Archipelago {
    /// Checks the keyring first, signs in, keeps a device token and the session, forgets the password.
    pub async fn sign_in(&self, login: &Login) -> Result<(), NodeError> {
        if login.password.expose().is_empty() {
            return Err(NodeError::EmptyPassword);
        }
        self.session.vault.check().await?;
        // The same name replaces the earlier token, which would otherwise stay valid for ever.
        let name = match self.session.vault.read().await? {
            Some(earlier) => earlier.token_name,
            None => format!("skerry-{}", &uuid::Uuid::new_v4().simple().to_string()[..12]),
        };
        let credentials = self.create_token(name, &self.log_in(login).await?).await?;
        let kept = self.session.adopt(credentials.clone()).await;
        if kept.is_err() {
            let token = json!({ "name": credentials.token_name });
            let _ = self.session.rpc.send(Method::RevokeDeviceToken, &token, &credentials.cookies).await;
        }
        kept
    }

    /// Revokes the device token and ends the session. A token that is already dead is a success.
    pub async fn sign_out(&self) -> Result<(), NodeError> {
        let Some(stored) = self.session.vault.read().await? else {
            return self.forget().await;
        };
        match self.session.call(Method::RevokeDeviceToken, json!({ "name": stored.token_name })).await {
            // If this fails the session lapses by itself, and nobody holds its cookies.
            Ok(_) => drop(self.session.call(Method::Logout, json!({})).await),
            Err(NodeError::SignedOut) => {}
            Err(error) => return Err(error),
        }
        // Logging out leaves the `remember` cookie valid.
        self.forget().await
    }

    /// Deletes the keyring entry.
    pub async fn forget(&self) -> Result<(), NodeError> {
        self.session.forget().await
    }

    async fn log_in(&self, login: &Login) -> Result<Cookies, NodeError> {
        let password = login.password.expose();
        let (result, mut cookies) =
            self.step(Method::Login, "password", password, &Cookies::default()).await?;
        if result["requires_totp"] == true {
            let code = login.code.as_ref().map(|code| code.expose().trim()).filter(|code| !code.is_empty());
            let (method, code) = classify(code.ok_or(NodeError::NeedsCode)?);
            (_, cookies) = self.step(method, "code", &code, &cookies).await?;
        }
        if cookies.session.is_some() { Ok(cookies) } else { Err(NO_SESSION) }
    }

    async fn step(
        &self,
        method: Method,
        field: &str,
        secret: &str,
        cookies: &Cookies,
    ) -> Result<(Value, Cookies), NodeError> {
        let Reply { cookies, result } =
            self.session.rpc.send(method, &json!({ field: secret }), cookies).await?;
        let value = result.map_err(|refusal| match refusal {
            Refusal::Said(message) if message.starts_with("Password Incorrect") => NodeError::WrongPassword,
            Refusal::Said(message) if method != Method::Login && message.starts_with("Invalid") => {
                NodeError::WrongCode
            }
            // The scrubber is never told a password, so it could not catch an echo of one.
            Refusal::Said(message) => self.session.rpc.explain(Refusal::Said(message.replace(secret, "…"))),
            Refusal::Other(NodeError::RateLimited) => NodeError::TooManySignIns,
            other => self.session.rpc.explain(other),
        })?;
        Ok((value, cookies))
    }

    async fn create_token(&self, name: String, cookies: &Cookies) -> Result<Credentials, NodeError> {
        let Reply { cookies, result } =
            self.session.rpc.send(Method::CreateDeviceToken, &json!({ "name": name }), cookies).await?;
        let created = result.map_err(|refusal| match self.session.rpc.explain(refusal) {
            NodeError::Refused(_) => NodeError::NoDeviceToken,
            other => other,
        })?;
        let field = |key| created[key].as_str().filter(|value| is_usable(value)).map(str::to_owned);
        let token = field("token").ok_or(NodeError::Garbled("it gave no device token"))?;
        Ok(Credentials { token_name: field("name").unwrap_or(name), token, refused_at: None, cookies })
    }
}

/// Authenticator apps show their six digits in two groups.
fn classify(code: &str) -> (Method, String) {
    let digits: String = code.split_whitespace().collect();
    if digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        (Method::LoginTotp, digits)
    } else {
        (Method::LoginBackup, code.to_owned())
    }
}
