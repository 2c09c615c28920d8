//! The models on this computer.

use skerry_nodes::InstalledModel;
use skerry_protocol::{Category, ErrorCode, ModelInfo, Problem};

use super::Context;
use crate::{tools::ToolError, words::clipped};

const LONGEST_NAME: usize = 80;

impl Context {
    /// Contacts nothing unless Ollama is on loopback.
    pub async fn chat_models_here(&self) -> Result<Vec<InstalledModel>, ToolError> {
        self.open(Category::AiLocal)?;
        let server = self.assistant.models.ollama(None)?;
        if !server.is_loopback() {
            let message = "OLLAMA_HOST names another machine, so its models are not this computer's. \
                           See them under Settings > Model.";
            return Err(Problem::new(ErrorCode::Model, message).into());
        }
        let installed = |model: ModelInfo| InstalledModel {
            name: clipped(&self.assistant.scrubber.outside_text(&model.id), LONGEST_NAME),
            size_bytes: model.size_bytes,
            forwarded: !model.local,
            detail: Some(if model.tools { "Can call tools" } else { "Cannot call tools" }.to_owned()),
        };
        Ok(server.list().await.map_err(Problem::from)?.into_iter().map(installed).collect())
    }
}
