//! Which model answers. Skerry picks only a local one by itself; any other is the owner's choice.

use skerry_models::{Model, ModelError, Ollama};
use skerry_protocol::{ErrorCode, Problem, Reply};
use skerry_store::{ChosenModel, Preference, Store};

pub struct ModelChooser {
    store: Store,
    ollama_host: Option<String>,
}

impl ModelChooser {
    pub fn new(store: Store, ollama_host: Option<String>) -> Self {
        Self { store, ollama_host }
    }

    /// The server at `url`, or else at `OLLAMA_HOST`.
    pub fn server(&self, url: Option<&str>) -> Result<Ollama, ModelError> {
        Ollama::at(url.or(self.ollama_host.as_deref()))
    }

    /// Checked afresh each turn. The inner error says why there is no model when the owner has
    /// chosen none, which is a normal way to run; the outer one is a fault.
    pub async fn active(&self) -> Reply<Result<Model, Problem>> {
        let Some(ChosenModel { choice, local }) = self.store.preference(Preference::MODEL)? else {
            let picked = async { self.server(None)?.pick().await }.await;
            return Ok(picked.map_err(Problem::from));
        };
        let model = self.server(choice.url.as_deref())?.model(&choice.model).await?;
        if local && !model.info().local {
            return Err(Problem::new(
                ErrorCode::Model,
                format!(
                    "{} ran on this computer when you chose it, but no longer does, so nothing was sent. \
                     Choose a model again in Settings.",
                    choice.model
                ),
            ));
        }
        Ok(Ok(model))
    }
}
