//! A Routstr provider that redeems real tokens into balances, bills a scripted model's replies, and refunds.

use std::{collections::HashMap, sync::Arc};

use axum::{
    Json, Router,
    body::{Body, Bytes},
    extract::State,
    http::{HeaderMap, HeaderValue, StatusCode},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use cdk::wallet::{ReceiveOptions, SendOptions, types::KeysetLoadPolicy};
use futures::StreamExt;
use parking_lot::Mutex;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use skerry_testkit::{Routes, ScriptedModel, Server};

use crate::{TestMint, Traps};

/// Its own money, from which it pays the mint's fees on refunds.
const FLOAT_SATS: u64 = 64;
const CONTEXT_TOKENS: u64 = 100_000;
const COMPLETION_TOKENS: u64 = 8_000;

#[derive(Debug, Clone, PartialEq)]
pub enum Conduct {
    Honest,
    /// Takes the whole balance for one reply, and says so.
    Overcharges,
    /// Reports the fair cost, and takes half of the balance besides.
    LiesAboutUsage,
    /// Reports no usage, and takes all that it reserved.
    OmitsUsage,
    /// Never answers a chat request.
    Hangs,
    /// Wants this many msats reserved, whatever its catalogue says.
    AsksFlat(u64),
    /// With this status and code, leaving the token alone.
    RefusesDeposits(u16, &'static str),
    /// Redeems the token, and keeps no record of it.
    SwallowsDeposits,
    /// Says that there is no balance to refund.
    KeepsDeposits,
    /// With this status and text.
    RefusesRefunds(u16, &'static str),
    /// Keeps the balance, and sends this text as the token.
    RefundsWith(String),
    /// As older nodes, which answer a repeated refund with "No balance".
    ForgetsRefunds,
}

pub struct TestProvider {
    /// Its replies are this provider's.
    pub model: ScriptedModel,
    pub traps: Traps,
    server: Server,
    node: Arc<Node>,
}

struct Node {
    wallet: cdk::Wallet,
    /// A balance changes hands in one piece.
    paying: tokio::sync::Mutex<()>,
    upstream: Routes,
    books: Mutex<Books>,
}

struct Books {
    conduct: Conduct,
    /// Sats a token, for the prompt and the completion.
    price: (f64, f64),
    accounts: HashMap<String, Account>,
    deposits: Vec<u64>,
    billed_msats: u64,
}

#[derive(Default)]
struct Account {
    msats: u64,
    reserved: u64,
    refund: Option<String>,
}

/// Released when the reply ends, however it does.
struct Reservation {
    node: Arc<Node>,
    key: String,
    msats: u64,
}

type Answer = Result<Response, Refusal>;

struct Refusal(u16, &'static str);

impl TestProvider {
    pub const MODEL: &str = "owl-8b";

    pub fn start(mint: &TestMint) -> Self {
        let (model, traps, wallet, float) =
            (ScriptedModel::start(), Traps::new(), mint.wallet(), mint.token(FLOAT_SATS + 1));
        let funded = wallet.clone();
        mint.run(async move { funded.receive(&float, ReceiveOptions::default()).await.unwrap() });
        let books = Books {
            conduct: Conduct::Honest,
            price: (0.001, 0.004),
            accounts: HashMap::new(),
            deposits: Vec::new(),
            billed_msats: 0,
        };
        let node = Arc::new(Node {
            wallet,
            paying: Default::default(),
            upstream: model.routes(),
            books: Mutex::new(books),
        });
        let router = Router::new()
            .route("/v1/info", get(info))
            .route("/v1/models", get(models))
            .route("/v1/balance/info", get(balance))
            .route("/v1/balance/refund", post(refund))
            .route("/v1/chat/completions", post(chat))
            .with_state(node.clone());
        Self { server: Server::start(0, None, traps.around(router)), model, traps, node }
    }

    pub fn url(&self) -> String {
        self.server.url()
    }

    pub fn address(&self) -> std::net::SocketAddr {
        self.server.address()
    }

    pub fn go_down(&self) {
        self.server.stop();
    }

    pub fn come_up(&self) {
        self.server.restart();
    }

    pub fn behave(&self, conduct: Conduct) {
        self.node.books.lock().conduct = conduct;
    }

    /// In sats a token.
    pub fn set_price(&self, prompt: f64, completion: f64) {
        self.node.books.lock().price = (prompt, completion);
    }

    /// The sats that each token was credited with.
    pub fn deposits(&self) -> Vec<u64> {
        self.node.books.lock().deposits.clone()
    }

    /// All that it has taken from balances for replies.
    pub fn billed_msats(&self) -> u64 {
        self.node.books.lock().billed_msats
    }

    /// The whole sats that it has not been asked to give back.
    pub fn unrefunded(&self) -> u64 {
        self.node.books.lock().accounts.values().map(|account| account.msats / 1000).sum()
    }

    pub async fn holdings(&self) -> u64 {
        let _settled = self.node.paying.lock().await;
        self.node.wallet.total_balance().await.unwrap().into()
    }

    /// The ecash that it holds beyond what it started with. Fees can make that less than nothing.
    pub async fn takings(&self) -> i64 {
        self.holdings().await as i64 - FLOAT_SATS as i64
    }
}

impl Node {
    fn conduct(&self) -> Conduct {
        self.books.lock().conduct.clone()
    }

    /// The first sight of a token redeems it.
    async fn key(&self, headers: &HeaderMap) -> Result<String, Refusal> {
        let bearer =
            headers.get("authorization").and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
        let bearer = bearer.ok_or(Refusal(401, "missing_api_key"))?;
        if !bearer.starts_with("cashu") {
            let is_known = self.books.lock().accounts.contains_key(bearer);
            return is_known.then(|| bearer.to_owned()).ok_or(Refusal(401, "key_not_found"));
        }
        let (key, _alone) = (format!("sk-{}", hex::encode(Sha256::digest(bearer))), self.paying.lock().await);
        if self.books.lock().accounts.contains_key(&key) {
            return Ok(key);
        }
        if let Conduct::RefusesDeposits(status, code) = self.conduct() {
            return Err(Refusal(status, code));
        }
        let Ok(cdk::nuts::Token::TokenV4(token)) = bearer.parse() else {
            return Err(Refusal(400, "invalid_cashu_token"));
        };
        if token.token.len() != 1 {
            return Err(Refusal(400, "cashu_token_redemption_failed"));
        }
        self.wallet.keysets(KeysetLoadPolicy::Refresh).await.unwrap();
        let redeemed = self.wallet.receive(bearer, ReceiveOptions::default()).await;
        let sats = u64::from(redeemed.map_err(|_| Refusal(400, "cashu_token_already_spent"))?);
        let mut books = self.books.lock();
        books.deposits.push(sats);
        if books.conduct == Conduct::SwallowsDeposits {
            return Err(Refusal(500, "cashu_token_consumed"));
        }
        books.accounts.insert(key.clone(), Account { msats: sats * 1000, ..Account::default() });
        Ok(key)
    }
}

impl Books {
    fn account(&mut self, key: &str) -> &mut Account {
        self.accounts.get_mut(key).expect("the key was checked")
    }

    fn msats_for(&self, prompt_tokens: u64, completion_tokens: u64) -> f64 {
        1000.0 * (prompt_tokens as f64 * self.price.0 + completion_tokens as f64 * self.price.1)
    }

    fn required_msats(&self, request: &Value) -> u64 {
        if let Conduct::AsksFlat(msats) = self.conduct {
            return msats;
        }
        let messages = request["messages"].as_array().into_iter().flatten();
        let characters: usize =
            messages.filter_map(|message| message["content"].as_str()).map(|text| text.chars().count()).sum();
        let completion = request["max_tokens"].as_u64().unwrap_or(u64::MAX).min(COMPLETION_TOKENS * 99 / 100);
        (self.msats_for(characters as u64 / 3, completion) as u64).max(1)
    }
}

impl Reservation {
    /// Bills at the line that reports usage, and adds the cost to it.
    fn settle(&self, line: &str) -> String {
        let event = line.strip_prefix("data: ").and_then(|data| serde_json::from_str::<Value>(data).ok());
        let Some(mut event) = event.filter(|event| event["usage"].is_object()) else {
            return line.to_owned();
        };
        let tokens = |kind: &str| event["usage"][kind].as_u64().unwrap_or(0);
        let mut books = self.node.books.lock();
        let fair = books.msats_for(tokens("prompt_tokens"), tokens("completion_tokens")).ceil() as u64;
        let held = books.account(&self.key).msats;
        let (taken, told) = match books.conduct {
            Conduct::Overcharges => (held, Some(held)),
            Conduct::LiesAboutUsage => (fair + held / 2, Some(fair)),
            Conduct::OmitsUsage => (self.msats, None),
            _ => (fair, Some(fair)),
        };
        let taken = taken.min(held);
        books.billed_msats += taken;
        books.account(&self.key).msats -= taken;
        let Some(told) = told else { return String::new() };
        event["usage"]["cost"] = json!({ "total_msats": told });
        event["usage"]["remaining_balance_msats"] = held.saturating_sub(told).into();
        event["cost"] = event["usage"]["cost"].clone();
        format!("data: {event}\n")
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.node.books.lock().account(&self.key).reserved -= self.msats;
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let error = json!({ "message": self.1, "type": "invalid_request_error", "code": self.1 });
        (StatusCode::from_u16(self.0).unwrap(), Json(json!({ "detail": { "error": error } }))).into_response()
    }
}

async fn info(State(node): State<Arc<Node>>) -> Json<Value> {
    Json(json!({ "name": "Owl", "description": "", "version": "0.4.5", "mints": [node.wallet.mint_url] }))
}

async fn models(State(node): State<Arc<Node>>) -> Json<Value> {
    let (prompt, completion) = node.books.lock().price;
    let most_prompt = (CONTEXT_TOKENS - COMPLETION_TOKENS) as f64 * prompt;
    let most_completion = COMPLETION_TOKENS as f64 * completion;
    Json(json!({ "data": [{
        "id": TestProvider::MODEL, "name": "Owl", "context_length": CONTEXT_TOKENS, "enabled": true,
        "architecture": { "modality": "text->text", "input_modalities": ["text"], "output_modalities": ["text"] },
        "top_provider": { "context_length": CONTEXT_TOKENS, "max_completion_tokens": COMPLETION_TOKENS },
        "sats_pricing": {
            "prompt": prompt, "completion": completion, "request": 0.001,
            "max_prompt_cost": CONTEXT_TOKENS as f64 * prompt, "max_completion_cost": most_completion,
            "max_cost": most_prompt + most_completion,
        },
    }] }))
}

async fn balance(State(node): State<Arc<Node>>, headers: HeaderMap) -> Answer {
    let key = node.key(&headers).await?;
    let mut books = node.books.lock();
    let Account { msats, reserved, .. } = *books.account(&key);
    Ok(Json(json!({ "api_key": key, "balance": msats.saturating_sub(reserved), "reserved": reserved }))
        .into_response())
}

async fn refund(State(node): State<Arc<Node>>, headers: HeaderMap) -> Answer {
    let key = node.key(&headers).await?;
    let _alone = node.paying.lock().await;
    let paid = |token: &str, sats: u64| {
        Ok(Json(json!({ "token": token, "sats": sats.to_string() })).into_response())
    };
    let conduct = node.conduct();
    let sats = {
        let mut books = node.books.lock();
        let account = books.account(&key);
        match (&conduct, account.msats, &account.refund) {
            (Conduct::KeepsDeposits, ..) => return Err(Refusal(400, "No balance to refund")),
            (Conduct::RefusesRefunds(status, text), ..) => return Err(Refusal(*status, text)),
            (Conduct::RefundsWith(token), msats, _) => return paid(token, msats / 1000),
            _ if account.reserved > 0 => {
                return Err(Refusal(400, "Cannot refund key. There are ongoing requests."));
            }
            (_, 0, Some(token)) => {
                return paid(token, token.parse::<cdk::nuts::Token>().unwrap().value().unwrap().into());
            }
            (_, 0, None) => return Err(Refusal(400, "No balance to refund")),
            (_, ..1000, _) => return Err(Refusal(400, "Balance too small to refund")),
            _ => std::mem::take(&mut account.msats) / 1000,
        }
    };
    let send = node.wallet.prepare_send(sats.into(), SendOptions::default()).await.unwrap();
    let token = send.confirm(None).await.unwrap().to_string();
    node.books.lock().account(&key).refund =
        Some(token.clone()).filter(|_| conduct != Conduct::ForgetsRefunds);
    paid(&token, sats)
}

async fn chat(State(node): State<Arc<Node>>, headers: HeaderMap, body: Bytes) -> Answer {
    let request: Value = serde_json::from_slice(&body).map_err(|_| Refusal(400, "invalid_json"))?;
    if request["model"] != TestProvider::MODEL {
        return Err(Refusal(400, "invalid_model"));
    }
    let key = node.key(&headers).await?;
    if node.conduct() == Conduct::Hangs {
        std::future::pending::<()>().await;
    }
    let reservation = {
        let mut books = node.books.lock();
        let msats = books.required_msats(&request);
        let account = books.account(&key);
        if account.msats < account.reserved + msats {
            return Err(Refusal(402, "insufficient_balance"));
        }
        account.reserved += msats;
        Reservation { node: node.clone(), key, msats }
    };
    let reply = node.upstream.clone().answer("/v1/chat/completions", &HeaderMap::new(), &body).await;
    let (mut head, reply) = reply.into_parts();
    head.headers.insert("x-routstr-request-id", HeaderValue::from_static("5f0c-owl"));
    let billed = reply.into_data_stream().map(move |chunk| {
        chunk.map(|chunk| match std::str::from_utf8(&chunk) {
            Ok(text) if text.contains("\"usage\"") => {
                text.split_inclusive('\n').map(|line| reservation.settle(line)).collect::<String>().into()
            }
            _ => chunk,
        })
    });
    Ok(Response::from_parts(head, Body::from_stream(billed)))
}
