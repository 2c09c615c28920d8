//! Moves a turn along the chain of models. Nothing, not even a lookup, reaches a model that is not
//! local until the owner has chosen it, said yes for this chat, or switched on automatic fallback.

use std::collections::{HashSet, VecDeque};

use skerry_models::{Model, ModelError};
use skerry_protocol::{
    Access, Category, ErrorCode, FOLLOW_THE_CHAIN, Fact, Phase, Problem, Reply, Stake, Wording,
};
use skerry_store::{ChatModels, Link, NodeRecord};
use tokio::sync::oneshot;

use super::{Run, paying::Paying};
use crate::{
    Assistant, Audience, Caller, Nodes,
    chain::{self, asks_first, is_routstr, pin_for},
    words::{listed, quoted},
};

/// A model that the turn may use.
pub(super) struct Seated {
    pub model: Model,
    pub audience: Audience,
}

/// The links that this turn has not tried yet.
pub(super) struct Lineup {
    waiting: VecDeque<Option<Link>>,
    chat_models: ChatModels,
    /// Each model that could not answer, and why. One that Skerry only looked for has no name.
    failures: Vec<(Option<String>, Problem)>,
    /// False if Skerry only looks for a local Ollama, or Routstr has no budget. Neither is a fault.
    pub has_links: bool,
    pub paying: Paying,
    /// Hears of the first failure.
    listener: Option<oneshot::Sender<ModelError>>,
}

/// The writes sent in this turn. A model that takes over may be unable to see them, or may try anyway.
#[derive(Default)]
pub(super) struct Deeds {
    by_earlier_models: HashSet<String>,
    by_this_model: Vec<String>,
}

/// What a request asks of its chat's model. `Some(None)` takes the pin away.
pub(super) fn wanted_pin(assistant: &Assistant, name: Option<&str>) -> Reply<Option<Option<String>>> {
    Ok(match name {
        None => None,
        Some(FOLLOW_THE_CHAIN) => Some(None),
        Some(name) => Some(Some(pin_for(&assistant.models.chain()?, name)?)),
    })
}

impl Run {
    /// Before the turn is routed, so that the pin holds even if no model is needed this time.
    pub(super) fn keep_pin(&self) -> Reply<()> {
        if self.pin.is_some() { self.keep_chat_models(&self.chat_models()?) } else { Ok(()) }
    }

    pub(super) fn lineup(&self) -> Reply<Lineup> {
        let (chain, chat_models) = (self.assistant.models.chain()?, self.chat_models()?);
        let waiting =
            chain::lineup(&chain, chat_models.pinned.as_deref()).into_iter().map(Option::<&Link>::cloned);
        Ok(Lineup {
            waiting: waiting.collect(),
            chat_models,
            failures: Vec::new(),
            has_links: chain.links.iter().any(|link| !is_routstr(link)),
            paying: Paying::default(),
            listener: None,
        })
    }

    /// The error says why none is left.
    pub(super) async fn next_model(&mut self, lineup: &mut Lineup) -> Reply<Seated> {
        lineup.paying.seat = None;
        while let Some(link) = lineup.waiting.pop_front() {
            let routstr = link.as_ref().filter(|link| is_routstr(link));
            if routstr.is_some() {
                if let Err(problem) = self.may_spend().await {
                    lineup.failures.push((link.map(|link| link.model.id), problem));
                    continue;
                }
                lineup.has_links = true;
            }
            if let Some(link) = &link
                && !self.may_go_to(link, lineup).await?
            {
                continue;
            }
            let opened = match routstr {
                None => self.assistant.models.open(link.as_ref()).await,
                Some(routstr) => {
                    let Some(seated) = self.seat_seller(routstr, &mut lineup.paying).await.transpose() else {
                        continue;
                    };
                    // It stands for each of its providers in turn.
                    seated.inspect(|_| lineup.waiting.push_front(link.clone()))
                }
            };
            match opened {
                Ok(model) => {
                    if model.info().local {
                        self.assistant.models.note_local_model()?;
                    }
                    self.deeds.by_earlier_models.extend(self.deeds.by_this_model.drain(..));
                    let node = link.as_ref().and_then(|link| link.server.node.as_ref());
                    return Ok(Seated { audience: Audience::of(&model, node).serving(self.caller), model });
                }
                Err(problem) => lineup.failures.push((link.map(|link| link.model.id), problem)),
            }
        }
        Err(lineup.why())
    }

    /// False for a link that was removed meanwhile. A no ends the turn.
    async fn may_go_to(&mut self, link: &Link, lineup: &mut Lineup) -> Reply<bool> {
        let (chain, own) = (self.assistant.models.chain()?, &lineup.chat_models);
        if !chain.links.contains(link) {
            return Ok(false);
        }
        if !asks_first(&chain, link, own.pinned.as_deref()) || own.allowed.as_ref() == Some(&link.id) {
            return Ok(true);
        }
        let is_agreed = !self.was_refused && self.ask_to_move(link, lineup).await?;
        if is_agreed {
            lineup.chat_models.allowed = Some(link.id.clone());
        } else {
            lineup.chat_models.pinned.take_if(|pinned| *pinned == link.id);
        }
        self.keep_chat_models(&lineup.chat_models)?;
        if is_agreed {
            return Ok(true);
        }
        let refusal = format!("Nothing was sent to {}, because that was not approved.", link.model.id);
        let why = (!lineup.failures.is_empty()).then(|| lineup.why().message);
        Err(Problem::new(ErrorCode::Declined, why.map_or(refusal.clone(), |why| format!("{refusal} {why}"))))
    }

    async fn ask_to_move(&self, link: &Link, lineup: &Lineup) -> Reply<bool> {
        let nodes = self.nodes()?;
        let mut values = vec![Fact::new("Model", quoted(&link.model.id))];
        values.extend(link.server.url.iter().map(|url| Fact::new("Server", quoted(url))));
        let reason = match lineup.failures.last() {
            Some((Some(model), _)) => format!("{} could not answer.", quoted(model)),
            Some((None, _)) => "No local model is running.".to_owned(),
            None => "It was picked for this chat.".to_owned(),
        };
        let wording = Wording {
            stake: Stake::Access,
            title: "Send this chat to a model that is not local?".to_owned(),
            asker: self.assistant.name_of(self.caller),
            node: None,
            changes: Vec::new(),
            values,
            consequences: vec![
                reason,
                "Your messages in this chat, earlier and later ones too, will leave this computer."
                    .to_owned(),
                shared(&nodes),
            ],
            verb: "Send".to_owned(),
        };
        self.status(Phase::Confirming, "Waiting for your approval");
        match self.assistant.confirmations.ask(self.caller, wording).await {
            Err(refusal @ crate::Refusal::Busy) => Err(refusal.into()),
            answer => Ok(answer.is_ok() && shared(&self.nodes()?) == shared(&nodes)),
        }
    }

    fn chat_models(&self) -> Reply<ChatModels> {
        let kept = self.chat.as_ref().map(|chat| self.assistant.store.chat_models(chat)).transpose()?;
        let mut models = kept.unwrap_or_default();
        if let Some(pin) = &self.pin {
            models.pinned.clone_from(pin);
            // With no desktop there is no window to ask in, and naming a model is the owner's own choice.
            if self.caller == Caller::CommandLine && !self.assistant.screen.has_windows {
                models.allowed = pin.clone().or(models.allowed);
            }
        }
        Ok(models)
    }

    fn keep_chat_models(&self, models: &ChatModels) -> Reply<()> {
        self.chat.iter().try_for_each(|chat| Ok(self.assistant.store.set_chat_models(chat, models)?))
    }
}

impl Lineup {
    pub fn empty(listener: oneshot::Sender<ModelError>) -> Self {
        let (waiting, chat_models, failures, paying) = Default::default();
        Self { waiting, chat_models, failures, paying, has_links: true, listener: Some(listener) }
    }

    pub fn note_failure(&mut self, model: &Model, error: ModelError) {
        if let Some(listener) = self.listener.take() {
            let _ = listener.send(error.clone());
        }
        let at = self.paying.seat.as_ref().map(|seat| format!(" at {}", seat.host())).unwrap_or_default();
        self.failures.push((Some(format!("{}{at}", model.info().id)), error.into()));
    }

    /// For under a reply by a later model.
    pub fn notice(&self) -> Option<String> {
        let (model, problem) = self.named_failures().next()?;
        Some(format!("{model} could not answer, so the next model did. {}", problem.message))
    }

    fn why(&self) -> Problem {
        match (&self.named_failures().collect::<Vec<_>>()[..], self.failures.last()) {
            ([], None) => Problem::new(ErrorCode::Model, "The model was removed. Add one in Settings."),
            ([], Some((_, problem))) | (&[(_, problem)], _) => problem.clone(),
            (several, _) => {
                let each = several.iter().map(|(model, problem)| format!(" {model}: {}", problem.message));
                Problem::new(ErrorCode::Model, format!("No model could answer.{}", each.collect::<String>()))
            }
        }
    }

    fn named_failures(&self) -> impl Iterator<Item = (&String, &Problem)> {
        self.failures.iter().filter_map(|(model, problem)| Some((model.as_ref()?, problem)))
    }
}

impl Deeds {
    pub fn note(&mut self, deed: String) {
        self.by_this_model.push(deed);
    }

    pub fn is_an_earlier_models(&self, deed: &str) -> bool {
        self.by_earlier_models.contains(deed)
    }
}

/// What a model outside may be sent besides the owner's words.
fn shared(nodes: &Nodes) -> String {
    let open_on = |node: &NodeRecord| {
        let open =
            Category::ALL.into_iter().filter(|&category| node.grants.access(category) == Access::Cloud);
        let titles: Vec<_> = open.map(|category| category.title().to_owned()).collect();
        (!titles.is_empty())
            .then(|| format!("{} on {}", listed(&titles, Category::ALL.len()), crate::fleet::place(node)))
    };
    match &nodes.all().iter().filter_map(open_on).collect::<Vec<_>>()[..] {
        [] => "No category is open to the cloud, so nothing from your nodes goes with them.".to_owned(),
        open => {
            format!("So will results from {}. Categories that are only local stay here.", open.join("; "))
        }
    }
}
