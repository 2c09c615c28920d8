//! The core's part in `skerry eval`: opening the model, and the owner's yes to paying for it.

use skerry_assistant::{
    chain::{find_link, lineup},
    quoted,
};
use skerry_models::Model;
use skerry_protocol::{ErrorCode, Fact, Problem, Provider, Reply, Stake, Wording};
use skerry_store::{Link, LinkServer};

use crate::{Core, Door};

impl Core {
    /// For an error that a door met by itself, while it scored a model.
    pub fn scrubbed(&self, problem: Problem) -> Problem {
        self.assistant.scrubbed(problem)
    }

    /// The model with this name, or the first of the chain. One that is not local has to be named.
    /// Its requests leave by this core's guard and privacy log, whoever sends them.
    pub async fn model_to_score(&self, name: Option<&str>) -> Reply<Model> {
        let models = &self.assistant.models;
        let chain = models.chain()?;
        let Some(name) = name else {
            let mut links = lineup(&chain, None).into_iter();
            return match (links.next().flatten(), links.next().flatten()) {
                (Some(first), _) if !first.model.local => Err(must_be_named(first)),
                // Skerry only looked for a local model, so its absence is no fault.
                (None, Some(next)) => models.open(None).await.map_err(|_| must_be_named(next)),
                (first, _) => models.open(first).await,
            };
        };
        match find_link(&chain, name) {
            Ok(link) => models.open(Some(link)).await,
            Err(problem) if problem.code == ErrorCode::NotFound => self.installed(name).await.ok_or(problem),
            Err(problem) => Err(problem),
        }
    }

    /// A local model of Ollama's that was not added, so that it can be tried first.
    async fn installed(&self, name: &str) -> Option<Model> {
        let models = &self.assistant.models;
        let model = models.ollama(None).ok()?.model(name).await.ok()?.info().clone();
        let server = LinkServer { provider: Provider::Ollama, url: None, node: None };
        let link = model.local.then_some(Link::new(server, model, false))?;
        models.open(Some(&link)).await.ok()
    }
}

impl Door {
    pub(crate) async fn confirm_scoring(&self, name: &str, scenarios: u32) -> Reply<()> {
        let chain = self.core.assistant.models.chain()?;
        let link = find_link(&chain, name)?;
        let mut values = vec![Fact::new("Model", quoted(&link.model.id))];
        values.extend(link.server.url.iter().map(|url| Fact::new("Server", quoted(url))));
        values.push(Fact::new("Scenarios", scenarios.to_string()));
        self.confirm_unless_trusted(Wording {
            values,
            consequences: vec![
                "Each scenario takes several requests, which the model's provider may charge for.".to_owned(),
                "Only made-up data is sent, and nothing of yours.".to_owned(),
            ],
            ..self.question(Stake::Access, "Score a model that is not local?".to_owned(), "Score it")
        })
        .await
    }
}

fn must_be_named(link: &Link) -> Problem {
    let message =
        format!("{} is not local and may cost money. To score it, name it with --model.", link.model.id);
    Problem::new(ErrorCode::Invalid, message)
}
