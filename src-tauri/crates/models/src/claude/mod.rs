//! Claude, through Anthropic's Messages API.

mod request;
mod stream;

use secrecy::SecretString;
use serde_json::Value;
use skerry_net::Outside;
use skerry_protocol::{ModelInfo, Provider};
use url::form_urlencoded::byte_serialize;

use crate::{
    Model, ModelError,
    hosted::{Hosted, base_url},
    model::{Backend, Job},
    reply::{Incoming, count},
    retry::Failure,
};

const USUAL_URL: &str = "https://api.anthropic.com";
const API_VERSION: &str = "2023-06-01";
const MOST_PAGES: usize = 5;

#[derive(Debug, Clone)]
pub struct Claude {
    pub(crate) hosted: Hosted,
}

impl Claude {
    /// Does no I/O.
    pub fn at(url: Option<&str>, key: &SecretString, outside: &Outside) -> Result<Self, ModelError> {
        let base = base_url(url.unwrap_or(USUAL_URL), &["/messages", "/v1"], true)?;
        let headers = vec![("x-api-key", key.clone()), ("anthropic-version", API_VERSION.into())];
        Ok(Self { hosted: Hosted { headers, ..Hosted::new(base, "Claude".to_owned(), Some(outside)) } })
    }

    pub fn model(&self, info: ModelInfo) -> Model {
        Model::new(Backend::Claude(self.clone()), Provider::Claude, ModelInfo { local: false, ..info })
    }

    pub(crate) async fn list(&self) -> Result<Vec<ModelInfo>, ModelError> {
        let (mut models, mut after) = (Vec::new(), String::new());
        for _ in 0..MOST_PAGES {
            let answer = self.hosted.get(&format!("/v1/models?limit=1000{after}")).await?;
            let page =
                self.hosted.json(answer.map_err(|refusal| self.hosted.explain(refusal).error)?).await?;
            let rows = page["data"].as_array().ok_or_else(|| self.hosted.wrong_kind())?;
            models.extend(rows.iter().filter_map(Self::listed));
            let Some(last) = page["last_id"].as_str().filter(|_| page["has_more"] == true) else { break };
            after = format!("&after_id={}", byte_serialize(last.as_bytes()).collect::<String>());
        }
        Ok(models)
    }

    pub(crate) fn unlisted(id: &str) -> ModelInfo {
        ModelInfo { id: id.to_owned(), local: false, tools: true, size_bytes: None, context_tokens: None }
    }

    pub(crate) async fn chat(&self, job: &Job<'_>, incoming: &mut Incoming<'_>) -> Result<(), Failure> {
        let origin = format!("{} {}", self.hosted.address(), job.model.id);
        let answer = self.hosted.post("/v1/messages", &request::body(job, &origin), job.deadlines).await?;
        let response = answer.map_err(|refusal| self.hosted.explain(refusal))?;
        Ok(stream::read(&self.hosted, response, &origin, incoming).await?)
    }

    fn listed(row: &Value) -> Option<ModelInfo> {
        let context_tokens = count(&row["max_input_tokens"]).filter(|&tokens| tokens > 0);
        Some(ModelInfo { context_tokens, ..Self::unlisted(row["id"].as_str()?) })
    }
}
