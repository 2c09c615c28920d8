//! The catalog as it applies to this computer. Nothing beyond loopback is contacted unless the
//! owner has given a catalog's address.

use std::path::PathBuf;

use skerry_assistant::chain::is_on_this_computer;
use skerry_models::{Catalog, Downloads, Entry, Hardware, LocalError, Ollama, SignedCatalog, find_program};
use skerry_protocol::{CatalogModel, CatalogSource, ModelCatalog, ModelRunner, Problem, Provider, Reply};
use skerry_store::Preference;

use crate::Core;

pub(super) enum Runner {
    Ollama(Ollama),
    LlamaServer(PathBuf),
}

pub(super) struct CatalogInUse {
    pub catalog: Catalog,
    source: Option<String>,
    refused: Option<String>,
}

impl Core {
    pub(crate) async fn model_catalog(&self) -> Reply<ModelCatalog> {
        let (in_use, hardware, runner) =
            tokio::join!(self.catalog_in_use(), Hardware::detect(), self.runner());
        let CatalogInUse { catalog, source, refused } = in_use?;
        let recommended = catalog.recommended(&hardware).map(|entry| &entry.id);
        let mut models = Vec::new();
        for entry in &catalog.models {
            models.push(CatalogModel {
                id: entry.id.clone(),
                title: entry.title.clone(),
                licence: entry.licence.clone(),
                size_bytes: entry.size_bytes,
                ram_gb: entry.ram_gb,
                fit: hardware.fit(entry),
                recommended: recommended == Some(&entry.id),
                installed: self.is_installed(entry).await?,
                downloaded_bytes: self.downloads().bytes_held(entry),
            });
        }
        Ok(ModelCatalog {
            models,
            source,
            refused,
            memory_bytes: hardware.memory_bytes,
            gpu_bytes: hardware.gpu_bytes,
            runner: match runner {
                Ok(Runner::Ollama(_)) => ModelRunner::Ollama,
                Ok(Runner::LlamaServer(program)) => {
                    ModelRunner::LlamaServer { program: program.display().to_string() }
                }
                Err(problem) => ModelRunner::Missing { advice: problem.message },
            },
            loaded: self.assistant.models.llama_server.is_running(),
        })
    }

    pub(super) async fn catalog_in_use(&self) -> Reply<CatalogInUse> {
        let bundled = |refused| CatalogInUse { catalog: Catalog::bundled(), source: None, refused };
        let Some(source) = self.assistant.store.preference(Preference::LOCAL_MODEL)?.catalog else {
            return Ok(bundled(None));
        };
        Ok(match self.fetch_catalog(&source).await {
            Ok(catalog) => CatalogInUse { catalog, source: Some(source.url), refused: None },
            Err(why) => bundled(Some(format!("The catalog at {} is not used. {why}", source.url))),
        })
    }

    /// Ollama if it runs here, unless a proxy is set, which its pull would go around.
    pub(super) async fn runner(&self) -> Reply<Runner> {
        let has_proxy = self.proxy()?.is_some();
        if let Ok(ollama) = self.assistant.models.ollama(None)
            && !has_proxy
            && ollama.is_running_here().await
        {
            return Ok(Runner::Ollama(ollama));
        }
        let chosen = self.assistant.store.preference(Preference::LOCAL_MODEL)?.program;
        find_program(chosen.as_deref()).map(Runner::LlamaServer).map_err(|error| {
            let or_ollama = match error {
                _ if has_proxy => " Ollama cannot stand in, because its downloads would not use your proxy.",
                LocalError::NoProgram => " Or get Ollama from `https://ollama.com/download`, and start it.",
                _ => "",
            };
            let problem = Problem::from(error);
            Problem::new(problem.code, problem.message + or_ollama)
        })
    }

    pub(super) fn downloads(&self) -> Downloads {
        Downloads::in_folder(self.home().path().join("models"))
    }

    async fn fetch_catalog(&self, source: &CatalogSource) -> Reply<Catalog> {
        Ok(SignedCatalog::at(source)?.fetch(&self.assistant.models.outside().await?).await?)
    }

    /// In the chain, and still there.
    async fn is_installed(&self, entry: &Entry) -> Reply<bool> {
        let (models, file) = (&self.assistant.models, self.downloads().file_of(&entry.id));
        let link = models.chain()?.links.into_iter().find(|link| match link.server.provider {
            Provider::Ollama => {
                is_on_this_computer(link) && link.model.id.eq_ignore_ascii_case(&entry.ollama_tag)
            }
            Provider::LlamaServer => link.server.url.as_deref() == file.to_str(),
            Provider::Node | Provider::Openai | Provider::Claude | Provider::Routstr => false,
        });
        Ok(link.is_some() && models.open(link.as_ref()).await.is_ok())
    }
}
