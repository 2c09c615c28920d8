//! A model that is paid for by the request. Its requests are sent once and unchanged: a second try
//! could be charged too, and without `max_tokens` the provider reserves the price of its longest reply.

use std::time::Duration;

use secrecy::{ExposeSecret, SecretString};
use skerry_net::{Client, Deadlines};
use skerry_protocol::{ModelInfo, Provider};

use super::{OpenAi, request, stream};
use crate::{
    Completion, Model, ModelError, Prompt,
    hosted::{Hosted, Refusal},
    model::Backend,
    reply::Incoming,
};

/// All of it is reserved in the deposit, so it is less than other hosted models get.
const MOST_REPLY_TOKENS: u32 = 2048;
/// Short enough to leave the turn time for another provider.
const DEADLINES: Deadlines = Deadlines {
    first_byte: Duration::from_secs(60),
    idle: Duration::from_secs(60),
    total: Duration::from_secs(240),
};

#[derive(Debug, Clone)]
pub struct PaidModel {
    /// For sizes and names. It has no key.
    pub model: Model,
    server: Hosted,
}

/// One request, written but not sent.
pub struct PaidRequest<'a> {
    to: &'a PaidModel,
    body: serde_json::Value,
    pub max_tokens: u32,
}

pub struct PaidReply {
    pub reply: Result<Completion, ModelError>,
    pub bill: Bill,
    pub request_id: Option<String>,
}

/// By the provider's word.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bill {
    Msat(u64),
    /// The request never left, or was refused.
    Nothing,
    /// Refused for want of money on the key, or because the key is unknown.
    KeyRefused,
    /// Refused because the model cannot call tools.
    ToolsRefused,
    Unknown,
}

impl PaidModel {
    /// `client`'s address has no `/v1`.
    pub fn new(client: Client, info: ModelInfo, most_reply_tokens: Option<u32>) -> Self {
        let server = Hosted { name: client.base().authority().to_owned(), client, headers: Vec::new() };
        let backend = Backend::OpenAi(OpenAi { hosted: server.clone(), local: false });
        let model = Model::new(backend, Provider::Routstr, info)
            .with_most_reply_tokens(most_reply_tokens.unwrap_or(u32::MAX).min(MOST_REPLY_TOKENS));
        Self { model, server }
    }

    pub fn request(&self, prompt: &Prompt) -> PaidRequest<'_> {
        let max_tokens = self.model.reply_tokens();
        PaidRequest {
            to: self,
            body: request::body(&self.model.job(prompt, max_tokens), &self.origin()),
            max_tokens,
        }
    }

    fn origin(&self) -> String {
        format!("{} {}", self.server.address(), self.model.info().id)
    }
}

impl PaidRequest<'_> {
    pub fn bytes(&self) -> usize {
        self.body.to_string().len()
    }

    /// Drop the future to cancel.
    pub async fn send(self, key: &SecretString, on_text: &mut (dyn FnMut(&str) + Send)) -> PaidReply {
        let headers = vec![("authorization", format!("Bearer {}", key.expose_secret()).into())];
        let server = Hosted { headers, ..self.to.server.clone() };
        let (error, bill) = match server.post("/v1/chat/completions", &self.body, DEADLINES).await {
            Ok(Ok(response)) => {
                let request_id = response.headers("x-routstr-request-id").next().map(crate::error::quotable);
                let mut incoming = Incoming::new(on_text);
                let read = stream::read(&server, response, &self.to.origin(), &mut incoming).await;
                let bill = incoming.billed_msat.map_or(Bill::Unknown, Bill::Msat);
                return PaidReply { reply: read.and_then(|()| incoming.finish()), bill, request_id };
            }
            Ok(Err(Refusal { status: 401..=403, .. })) => {
                (ModelError::DepositRefused { server: server.name }, Bill::KeyRefused)
            }
            Ok(Err(refusal)) => {
                let lacks_tools = self.body.get("tools").is_some() && refuses_tools(&refusal.said);
                (server.explain(refusal).error, if lacks_tools { Bill::ToolsRefused } else { Bill::Nothing })
            }
            Err(failure) if matches!(failure.error, ModelError::Interrupted(_)) => {
                (failure.error, Bill::Unknown)
            }
            Err(failure) => (failure.error, Bill::Nothing),
        };
        PaidReply { reply: Err(error), bill, request_id: None }
    }
}

/// As in "No endpoints found that support tool use" and "this model does not support tools".
fn refuses_tools(said: &str) -> bool {
    let said = said.to_lowercase();
    said.contains("support") && (said.contains("tool") || said.contains("function call"))
}
