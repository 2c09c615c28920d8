//! Any server that speaks OpenAI's chat API, llama-server among them.

mod paid;
mod request;
mod stream;

use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use skerry_net::{Outside, is_loopback};
use skerry_protocol::{ModelInfo, Provider};

pub use paid::{Bill, PaidModel, PaidReply, PaidRequest};

use crate::{
    Model, ModelError,
    hosted::{Hosted, Refusal, base_url},
    model::{Backend, Job},
    reply::{Incoming, count},
    retry::Failure,
};

const USUAL_URL: &str = "https://api.openai.com/v1";
const MAX_MODELS: usize = 2000;

#[derive(Debug, Clone)]
pub struct OpenAi {
    pub(crate) hosted: Hosted,
    local: bool,
}

impl OpenAi {
    /// Does no I/O. No `outside` is the owner's word that the models run on this computer, since a
    /// loopback address may be a gateway.
    pub fn at(
        url: Option<&str>,
        key: Option<&SecretString>,
        outside: Option<&Outside>,
    ) -> Result<Self, ModelError> {
        let mut base = base_url(url.unwrap_or(USUAL_URL), &["/chat/completions"], key.is_some())?;
        if outside.is_none() && !is_loopback(&base) {
            return Err(ModelError::NotHere);
        }
        if base.path() == "/" {
            base.set_path("/v1");
        }
        let name = base.authority().to_owned();
        let mut hosted = Hosted::new(base, name, outside);
        hosted
            .headers
            .extend(key.map(|key| ("authorization", format!("Bearer {}", key.expose_secret()).into())));
        Ok(Self { hosted, local: outside.is_none() })
    }

    pub fn model(&self, info: ModelInfo) -> Model {
        let info = ModelInfo { local: self.local, ..info };
        Model::new(Backend::OpenAi(self.clone()), Provider::Openai, info)
    }

    /// Empty for a server that keeps no list.
    pub(crate) async fn list(&self) -> Result<Vec<ModelInfo>, ModelError> {
        let list = match self.hosted.get("/models").await? {
            Ok(response) => self.hosted.json(response).await?,
            Err(Refusal { status: 404 | 405, .. }) => return Ok(Vec::new()),
            Err(refusal) => return Err(self.hosted.explain(refusal).error),
        };
        let rows = list["data"].as_array().or(list.as_array()).ok_or_else(|| self.hosted.wrong_kind())?;
        self.check_key().await?;
        Ok(rows.iter().take(MAX_MODELS).filter_map(|row| self.listed(row)).collect())
    }

    pub(crate) fn unlisted(&self, id: &str) -> ModelInfo {
        ModelInfo {
            id: id.to_owned(),
            local: self.local,
            tools: true,
            size_bytes: None,
            context_tokens: None,
        }
    }

    pub(crate) async fn chat(&self, job: &Job<'_>, incoming: &mut Incoming<'_>) -> Result<(), Failure> {
        let origin = format!("{} {}", self.hosted.address(), job.model.id);
        let mut body = request::body(job, &origin);
        let response = loop {
            match self.hosted.post("/chat/completions", &body, job.deadlines).await? {
                Ok(response) => break response,
                Err(Refusal { status: 400 | 422, said, .. }) if request::mend(&mut body, &said) => {}
                Err(refusal) => return Err(self.hosted.explain(refusal)),
            }
        };
        Ok(stream::read(&self.hosted, response, &origin, incoming).await?)
    }

    /// llama-server and OpenRouter show their list to anyone, so it says nothing of the key. Both
    /// answer 401 here to a wrong or missing one, at no cost.
    async fn check_key(&self) -> Result<(), ModelError> {
        let Err(refusal @ Refusal { status: 401, .. }) = self.hosted.get("/key").await? else {
            return Ok(());
        };
        let stranger = Hosted { headers: Vec::new(), ..self.hosted.clone() };
        match stranger.get("/models").await? {
            Ok(_) => Err(self.hosted.explain(refusal).error),
            Err(_) => Ok(()),
        }
    }

    fn listed(&self, row: &Value) -> Option<ModelInfo> {
        // llama-server's `n_ctx_train` is not the size that it runs with.
        let sizes =
            [&row["context_length"], &row["context_window"], &row["max_model_len"], &row["meta"]["n_ctx"]];
        Some(ModelInfo {
            tools: row["supported_parameters"]
                .as_array()
                .is_none_or(|all| all.iter().any(|one| one == "tools")),
            size_bytes: row["meta"]["size"].as_u64(),
            context_tokens: sizes.into_iter().filter_map(count).find(|&tokens| tokens > 0),
            ..self.unlisted(row["id"].as_str()?)
        })
    }
}
