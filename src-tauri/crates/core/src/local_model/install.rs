//! Getting a model into the chain, and off the disk again. Only one that proved to work is added.

use std::path::Path;

use skerry_assistant::quoted;
use skerry_models::{Entry, Hardware, LocalError};
use skerry_protocol::{
    ErrorCode, Fact, InstallStage, ModelStatus, Problem, Provider, Reply, Stake, Update, Wording,
};
use skerry_store::{Link, LinkServer, Preference};

use super::catalog::Runner;
use crate::{Core, Door};

const STARTS_A_PROGRAM: &str = "Skerry will start llama-server on this computer to run it.";

impl Door {
    pub(crate) async fn install_from_catalog(&self, id: Option<&str>) -> Reply<ModelStatus> {
        let core = &self.core;
        let catalog = core.catalog_in_use().await?.catalog;
        let entry = match id {
            Some(id) => catalog.find(id)?,
            None => catalog.recommended(&Hardware::detect().await).ok_or(LocalError::NothingFits)?,
        };
        let runner = core.runner().await?;
        let (from, consequence) = match runner {
            Runner::Ollama(_) => (entry.ollama_tag.as_str(), "Ollama will fetch it from its library."),
            Runner::LlamaServer(_) => (entry.url.as_str(), STARTS_A_PROGRAM),
        };
        self.confirm_unless_trusted(Wording {
            values: vec![Fact::new("Model", quoted(&entry.title)), Fact::new("From", quoted(from))],
            consequences: vec![
                format!("It takes about {} MB of the disk.", entry.size_bytes.div_ceil(1_000_000)),
                consequence.to_owned(),
            ],
            ..self.question(Stake::Access, "Download a model?".to_owned(), "Download")
        })
        .await?;
        core.set_up(&entry.title, InstallStage::Downloading, core.fetch(entry, runner)).await
    }

    pub(crate) async fn install_from_file(&self, path: &str) -> Reply<ModelStatus> {
        let core = &self.core;
        let name = Path::new(path).file_stem().filter(|_| Path::new(path).is_absolute());
        let name =
            name.ok_or_else(|| Problem::new(ErrorCode::Invalid, "Give the full path of a GGUF file."))?;
        let name = name.to_string_lossy();
        core.assistant.models.llama_model(path)?;
        self.confirm_unless_trusted(Wording {
            values: vec![Fact::new("File", quoted(path))],
            consequences: vec![STARTS_A_PROGRAM.to_owned()],
            ..self.question(Stake::Access, "Use this file as a model?".to_owned(), "Use it")
        })
        .await?;
        core.set_up(&name, InstallStage::Loading, core.load(&name, path)).await
    }
}

impl Core {
    /// Only ever a file that Skerry downloaded.
    pub(crate) async fn delete_download(&self, id: &str) -> Reply<ModelStatus> {
        let (models, file) = (&self.assistant.models, self.downloads().file_of(id));
        self.downloads().delete(id)?;
        match models.chain()?.links.iter().find(|link| link.server.url.as_deref() == file.to_str()) {
            Some(link) => self.remove_model(&link.id).await,
            None => self.model_status().await,
        }
    }

    async fn set_up(
        &self,
        title: &str,
        stage: InstallStage,
        work: impl Future<Output = Reply<Link>>,
    ) -> Reply<ModelStatus> {
        let announced = async {
            self.update(Update::Model);
            self.add_link(work.await?, true).await
        };
        self.installing.run(title, stage, announced).await
    }

    async fn fetch(&self, entry: &Entry, runner: Runner) -> Reply<Link> {
        let outside = self.assistant.models.outside().await?;
        let report = |stage, done, total| self.installing.report(stage, done, total);
        match runner {
            Runner::Ollama(ollama) => {
                ollama.pull(&entry.ollama_tag, &outside, &report).await?;
                let model = ollama.model(&entry.ollama_tag).await?.info().clone();
                if !model.local {
                    let message =
                        "Ollama would run that model in its cloud, so it was not added. Choose another.";
                    return Err(Problem::new(ErrorCode::Model, message));
                }
                Ok(Link::new(LinkServer { provider: Provider::Ollama, url: None, node: None }, model, false))
            }
            Runner::LlamaServer(_) => {
                let file = self.downloads().fetch(entry, &outside, &report).await?;
                report(InstallStage::Loading, 0, 0);
                self.load(&entry.id, &file.to_string_lossy()).await
            }
        }
    }

    async fn load(&self, id: &str, file: &str) -> Reply<Link> {
        let models = &self.assistant.models;
        let context_tokens = self.assistant.store.preference(Preference::LIMITS)?.context_tokens;
        let model = models.llama_model(file)?.vet(id, context_tokens, models.idle_time()?).await?;
        let server = LinkServer { provider: Provider::LlamaServer, url: Some(file.to_owned()), node: None };
        Ok(Link::new(server, model, false))
    }
}
