//! The two calls that move money at a provider. Its words are matched here and never passed on.

use secrecy::SecretString;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use skerry_net::{Client, Deadlines, NetError, Request};

const LARGEST_REPLY: usize = 256 << 10;

pub enum Refund {
    Token(String),
    /// Nothing is left, or less than a sat.
    Empty,
    /// It has taken the money back for good.
    Swept,
    /// Surely no refund was made.
    NotNow,
    /// One may have been made.
    Unknown,
}

/// Known before the token is sent.
pub fn key_for(token: &str) -> SecretString {
    format!("sk-{}", hex::encode(Sha256::digest(token))).into()
}

/// The msats that it says it credited, or why it did not say.
pub async fn deposit(client: &Client, deadlines: Deadlines, token: &str) -> Result<u64, String> {
    let (status, body) =
        call(client.get("/v1/balance/info"), deadlines, token).await.map_err(|error| error.to_string())?;
    body["balance"].as_u64().filter(|_| status == 200).ok_or_else(|| format!("it answered HTTP {status}"))
}

pub async fn refund(client: &Client, deadlines: Deadlines, key: &str) -> Refund {
    let (status, body) = match call(client.post("/v1/balance/refund", &json!({})), deadlines, key).await {
        Ok(reply) => reply,
        Err(error) if error.surely_not_sent() => return Refund::NotNow,
        Err(_) => return Refund::Unknown,
    };
    let text = body.to_string().to_lowercase();
    match (status, body["token"].as_str()) {
        (200, Some(token)) => Refund::Token(token.to_owned()),
        (400, _) if text.contains("no balance") || text.contains("too small") => Refund::Empty,
        (410, _) => Refund::Swept,
        (400 | 401 | 500 | 503, _) if body.is_object() => Refund::NotNow,
        _ => Refund::Unknown,
    }
}

async fn call(request: Request<'_>, deadlines: Deadlines, bearer: &str) -> Result<(u16, Value), NetError> {
    let response = request.header("authorization", &format!("Bearer {bearer}")).send(deadlines).await?;
    let status = response.status();
    Ok((status, serde_json::from_slice(&response.bytes(LARGEST_REPLY).await?).unwrap_or_default()))
}
