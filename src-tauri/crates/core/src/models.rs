//! Listing and choosing models.

use skerry_assistant::quoted;
use skerry_protocol::{Fact, ModelChoice, ModelList, ModelStatus, Reply, Stake, Update, Wording};
use skerry_store::{ChosenModel, Preference};

use crate::{Core, Door};

impl Core {
    pub(crate) async fn model_status(&self) -> Reply<ModelStatus> {
        let chosen = self.assistant.store.preference(Preference::MODEL)?.map(|chosen| chosen.choice);
        Ok(match self.assistant.models.active().await.flatten() {
            Ok(model) => ModelStatus { chosen, active: Some(model.info().clone()), problem: None },
            Err(problem) => ModelStatus { chosen, active: None, problem: Some(problem.message) },
        })
    }

    pub(crate) async fn list_models(&self, url: Option<&str>) -> Reply<ModelList> {
        let server = self.assistant.models.server(url)?;
        Ok(ModelList { url: server.url().to_string(), models: server.list().await? })
    }
}

impl Door {
    pub(crate) async fn use_model(&self, choice: Option<ModelChoice>) -> Reply<ModelStatus> {
        let chosen = match choice {
            Some(choice) => Some(self.vet(choice).await?),
            None => None,
        };
        self.core.assistant.store.set_preference(Preference::MODEL, chosen)?;
        self.core.update(Update::Model);
        self.core.model_status().await
    }

    async fn vet(&self, choice: ModelChoice) -> Reply<ChosenModel> {
        let server = self.core.assistant.models.server(choice.url.as_deref())?;
        let model = server.model(&choice.model).await?.info().clone();
        if !model.local {
            let leaves =
                "Your messages, and results from categories opened to the cloud, will leave this computer.";
            self.confirm_unless_trusted(Wording {
                values: vec![
                    Fact::new("Model", quoted(&model.id)),
                    Fact::new("Server", quoted(server.url().as_str())),
                ],
                consequences: vec![leaves.to_owned()],
                ..self.question(Stake::Access, "Use a model outside this computer?".to_owned(), "Use it")
            })
            .await?;
        }
        // The yes was for this server, so a later OLLAMA_HOST must not move a non-local model.
        let url = (choice.url.is_some() || !model.local).then(|| server.url().to_string());
        Ok(ChosenModel { choice: ModelChoice { url, model: model.id }, local: model.local })
    }
}
