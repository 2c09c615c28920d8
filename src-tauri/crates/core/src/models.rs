//! Listing models, and changing the chain of those that answer.

use skerry_assistant::{
    chain::{Reached, asks_first, find_link, is_on_this_computer, is_routstr, lineup},
    quoted,
};
use skerry_protocol::{
    ChainLink, ErrorCode, Fact, ModelList, ModelServer, ModelStatus, Problem, Provider, Reply, Stake, Update,
    Wording,
};
use skerry_store::{Chain, Link, Preference};

use crate::{Core, Door};

const MOST_LINKS: usize = 32;
pub(crate) const LONGEST_MODEL_NAME: usize = 512;
pub(crate) const LEAVES: &str =
    "Your messages, and results from categories opened to the cloud, will leave this computer.";

impl Core {
    pub(crate) async fn model_status(&self) -> Reply<ModelStatus> {
        let models = &self.assistant.models;
        let chain = models.chain()?;
        let mut status = ModelStatus {
            chain: Vec::new(),
            active: None,
            problem: None,
            automatic_fallback: chain.automatic_fallback,
        };
        for link in lineup(&chain, None) {
            let (shown, state) = match link {
                Some(link) if status.active.is_none() && (is_on_this_computer(link) || is_routstr(link)) => {
                    (Some(self.describe_link(&chain, link)?), self.probe(link).await)
                }
                Some(link) => (Some(self.describe_link(&chain, link)?), Ok(())),
                None => match self.found_model().await {
                    Ok(found) => (Some(found), Ok(())),
                    Err(problem) => (None, Err(problem)),
                },
            };
            match state {
                _ if status.active.is_some() => {}
                Ok(()) => status.active.clone_from(&shown),
                // With a model that stands in, it is no fault that there is no local one.
                Err(_) if link.is_none() && chain.stand_in.is_some() => {}
                Err(problem) => drop(status.problem.get_or_insert(self.assistant.scrubbed(problem).message)),
            }
            status.chain.extend(shown);
        }
        Ok(status)
    }

    pub(crate) async fn list_models(&self, described: &ModelServer) -> Reply<ModelList> {
        let server = self.assistant.models.reach(described).await?.server;
        let models = server.list().await.map_err(|error| self.assistant.scrubbed(error.into()))?;
        Ok(ModelList { place: server.address(), models })
    }

    pub(crate) async fn remove_model(&self, name: &str) -> Reply<ModelStatus> {
        let chain = self.assistant.models.chain()?;
        let link = find_link(&chain, name)?;
        if link.has_key && chain.links.iter().filter(|other| other.server == link.server).count() == 1 {
            self.config.secrets.delete(&link.server.key_name()).await?;
        }
        if link.server.provider == Provider::LlamaServer {
            self.assistant.models.llama_server.unload().await;
        }
        self.edit_chain(|chain| forget(chain, |other| other.id == link.id)).await
    }

    /// A local model goes first. Any other goes first only while `has_local` is false.
    pub(crate) async fn add_link(&self, link: Link, has_local: bool) -> Reply<ModelStatus> {
        self.edit_chain(|chain| {
            let is_same = |other: &Link| other.server == link.server && other.model.id == link.model.id;
            let was_chosen =
                chain.links.iter().any(|other| is_same(other) && chain.chosen.as_ref() == Some(&other.id));
            forget(chain, is_same);
            chain
                .links
                .iter_mut()
                .filter(|other| other.server == link.server)
                .for_each(|other| other.has_key |= link.has_key);
            if was_chosen || link.model.local || !has_local {
                chain.chosen = was_chosen.then(|| link.id.clone());
                chain.stand_in = (!link.model.local && !has_local).then(|| link.id.clone());
            }
            chain.links.insert(0, link);
        })
        .await
    }

    async fn edit_chain(&self, edit: impl FnOnce(&mut Chain)) -> Reply<ModelStatus> {
        self.assistant.store.edit_preference(Preference::CHAIN, edit)?;
        self.update(Update::Model);
        self.model_status().await
    }

    /// Whether a model on this computer is there, or Routstr has a budget. It starts no server, and
    /// opens the keyring only for a wallet's key.
    async fn probe(&self, link: &Link) -> Reply<()> {
        match link.server.provider {
            Provider::Ollama | Provider::LlamaServer => {
                self.assistant.models.open(Some(link)).await.map(drop)
            }
            Provider::Openai if !link.has_key => {
                let described = ModelServer {
                    url: link.server.url.clone(),
                    local: true,
                    ..ModelServer::new(Provider::Openai)
                };
                self.list_models(&described).await.map(drop)
            }
            Provider::Openai | Provider::Node | Provider::Claude => Ok(()),
            Provider::Routstr => self.assistant.models.check_budget().await,
        }
    }

    async fn found_model(&self) -> Reply<ChainLink> {
        let models = &self.assistant.models;
        let (model, place) = (models.open(None).await?.info().clone(), models.ollama(None)?.address());
        Ok(ChainLink { id: None, provider: Provider::Ollama, place, model, chosen: false, asks: false })
    }

    fn describe_link(&self, chain: &Chain, link: &Link) -> Reply<ChainLink> {
        Ok(ChainLink {
            id: Some(link.id.clone()),
            provider: link.server.provider,
            place: self.place_of(link)?,
            model: link.model.clone(),
            chosen: chain.chosen.as_ref() == Some(&link.id),
            asks: asks_first(chain, link, None),
        })
    }

    fn place_of(&self, link: &Link) -> Reply<String> {
        Ok(match (&link.server.url, &link.server.node) {
            _ if is_routstr(link) => "A reviewed or pinned provider".to_owned(),
            (Some(url), _) => url.clone(),
            (None, Some(id)) => {
                self.assistant.fleet.nodes()?.get(id).map(|node| node.name.clone()).unwrap_or_default()
            }
            (None, None) => {
                self.assistant.models.ollama(None).map(|ollama| ollama.address()).unwrap_or_default()
            }
        })
    }
}

impl Door {
    pub(crate) async fn vet_and_add(&self, described: &ModelServer, name: &str) -> Reply<ModelStatus> {
        let (core, models) = (&self.core, &self.core.assistant.models);
        if models.chain()?.links.len() >= MOST_LINKS || name.len() > LONGEST_MODEL_NAME {
            let message = format!(
                "Skerry keeps {MOST_LINKS} models at most, with names of up to {LONGEST_MODEL_NAME} bytes. \
                 Remove one, or choose another."
            );
            return Err(Problem::new(ErrorCode::Limit, message));
        }
        let Reached { server, mut stored, key } = models.reach(described).await?;
        let model = server.vet(name).await.map_err(|error| core.assistant.scrubbed(error.into()))?;
        if described.local && !model.local {
            let message = format!(
                "{} does not run on this computer. Choose another, or add it as not local.",
                model.id
            );
            return Err(Problem::new(ErrorCode::Invalid, message));
        }
        if stored.provider == Provider::Ollama && !model.local {
            // The yes is for this server, so a later OLLAMA_HOST must not move it.
            stored.url = Some(server.address());
        }
        let link = Link::new(stored, model, key.is_some());
        self.confirm_link_use(&link).await?;
        if let Some(key) = key {
            core.config.secrets.set(&link.server.key_name(), key).await?;
        }
        let has_local =
            models.chain()?.links.iter().any(|link| link.model.local) || models.open(None).await.is_ok();
        core.add_link(link, has_local).await
    }

    pub(crate) async fn put_first(&self, name: Option<&str>) -> Reply<ModelStatus> {
        let chain = self.core.assistant.models.chain()?;
        let link = name.map(|name| find_link(&chain, name)).transpose()?;
        if let Some(link) = link.filter(|link| !link.model.local) {
            self.confirm_link_use(link).await?;
        }
        self.core.edit_chain(|chain| chain.chosen = link.map(|link| link.id.clone())).await
    }

    pub(crate) async fn switch_fallback(&self, on: bool) -> Reply<ModelStatus> {
        if on && !self.core.assistant.models.chain()?.automatic_fallback {
            let when =
                "When a model cannot answer, the chat goes to the next one that you added, with no question.";
            let question =
                self.question(Stake::Access, "Switch on automatic fallback?".to_owned(), "Switch on");
            self.confirm_unless_trusted(Wording {
                consequences: vec![when.to_owned(), LEAVES.to_owned()],
                ..question
            })
            .await?;
        }
        self.core.edit_chain(|chain| chain.automatic_fallback = on).await
    }

    /// Only Ollama can show that a model is on this computer, so only that needs no yes.
    async fn confirm_link_use(&self, link: &Link) -> Reply<()> {
        let (title, consequence) = match link.server.provider {
            _ if !link.model.local => ("Use a model outside this computer?", LEAVES),
            Provider::Node => (
                "Use this node's model?",
                "Your messages, that node's own data and categories opened to the cloud will be sent to it.",
            ),
            Provider::Openai => (
                "Count this server as local?",
                "It will be sent categories that are only local. Skerry cannot tell if it passes them on.",
            ),
            Provider::Ollama | Provider::LlamaServer | Provider::Claude | Provider::Routstr => return Ok(()),
        };
        self.confirm_unless_trusted(Wording {
            values: vec![
                Fact::new("Model", quoted(&link.model.id)),
                Fact::new("Server", quoted(&self.core.place_of(link)?)),
            ],
            consequences: vec![consequence.to_owned()],
            ..self.question(Stake::Access, title.to_owned(), "Use it")
        })
        .await
    }
}

pub(crate) fn forget(chain: &mut Chain, is_gone: impl Fn(&Link) -> bool) {
    chain.links.retain(|link| !is_gone(link));
    for named in [&mut chain.chosen, &mut chain.stand_in] {
        named.take_if(|id| !chain.links.iter().any(|link| link.id == *id));
    }
}
