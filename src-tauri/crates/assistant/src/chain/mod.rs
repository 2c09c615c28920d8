//! The chain of models: which are tried in what order, and how each is reached.
//! Skerry finds only a local model by itself; any other is one that the owner added.

mod llama;
mod node_relay;
mod order;
mod routstr;
mod servers;
mod wallet_outside;

use std::sync::Arc;

use secrecy::ExposeSecret;
use skerry_models::{LlamaServer, Model};
use skerry_net::Outside;
use skerry_protocol::{ErrorCode, Problem, Provider, Reply};
use skerry_routstr::{Market, Patience, Wallet};
use skerry_scrub::Scrubber;
use skerry_store::{Chain, Home, Link, LinkServer, Preference, Secrets, Store};

pub use order::{asks_first, find_link, lineup, pin_for};
pub(crate) use routstr::paid_model;
pub use routstr::{is_routstr, routstr_link};
pub use servers::Reached;

use crate::{Fleet, last_guard::LastGuard, turn::current_chat};

#[derive(Clone)]
pub struct Models {
    store: Store,
    secrets: Secrets,
    scrubber: Scrubber,
    fleet: Arc<Fleet>,
    ollama_host: Option<String>,
    pub llama_server: LlamaServer,
    pub wallet: Wallet,
    pub market: Market,
}

impl Models {
    pub fn new(
        home: &Home,
        store: Store,
        secrets: Secrets,
        scrubber: Scrubber,
        fleet: Arc<Fleet>,
        ollama_host: Option<String>,
    ) -> Self {
        let llama_server = LlamaServer::in_folder(home.path().join("llama-server"));
        let guard =
            LastGuard { store: store.clone(), scrubber: scrubber.clone(), recipient: None, chat: None };
        let wallet =
            Wallet::new(home.clone(), secrets.clone(), Patience::default(), wallet_outside::maker(guard));
        let market = Market::new(home.clone());
        Self { store, secrets, scrubber, fleet, ollama_host, llama_server, wallet, market }
    }

    /// As it is now. A removed node's models are gone with it.
    pub fn chain(&self) -> Reply<Chain> {
        let mut chain = self.store.preference(Preference::CHAIN)?;
        if chain.links.iter().any(|link| link.server.node.is_some()) {
            let nodes = self.fleet.nodes()?;
            chain.links.retain(|link| link.server.node.as_ref().is_none_or(|id| nodes.get(id).is_some()));
        }
        Ok(chain)
    }

    /// The way out for every request to anyone but this computer.
    pub async fn outside(&self) -> Reply<Outside> {
        self.outside_to(None).await
    }

    pub(crate) async fn outside_to(&self, recipient: Option<String>) -> Reply<Outside> {
        self.way_out(recipient, None).await
    }

    /// It reads the keyring first, so that the guard knows secrets that this process never used.
    async fn way_out(&self, recipient: Option<String>, in_hand: Option<&LinkServer>) -> Reply<Outside> {
        self.recall_secrets(in_hand).await?;
        let guard = LastGuard {
            store: self.store.clone(),
            scrubber: self.scrubber.clone(),
            recipient,
            chat: current_chat(),
        };
        Ok(Outside { proxy: self.store.preference(Preference::PROXY)?, witness: Some(Arc::new(guard)) })
    }

    /// Before `text` is scrubbed and stored. Short ordinary words never cost a read of the keyring, and a locked
    /// one does not stop the message.
    pub(crate) async fn recall_secrets_for(&self, text: &str) {
        let recalled = match text {
            _ if skerry_scrub::may_hold_secret(text) => self.recall_secrets(None).await,
            _ if skerry_scrub::may_hold_key(text) => self.recall_keys(None).await,
            _ => Ok(()),
        };
        if let Err(problem) = recalled {
            tracing::warn!(%problem, "a message was not compared with the keyring");
        }
    }

    /// Tells the scrubber all that is in the keyring. `in_hand` is a server whose key has just been read.
    pub async fn recall_secrets(&self, in_hand: Option<&LinkServer>) -> Reply<()> {
        let nodes = self.fleet.nodes()?;
        for purchase in self.store.pending_purchases()? {
            skerry_nodes::Bill::kept(purchase.id, &self.secrets, &self.scrubber).await?;
        }
        for node in nodes.all().iter().filter(|node| node.remote.is_some()) {
            skerry_nodes::remember_credentials(&node.id, &self.secrets, &self.scrubber).await?;
        }
        self.recall_keys(in_hand).await?;
        for secret in self.wallet.secrets().await? {
            self.scrubber.remember(secret.expose_secret());
        }
        Ok(())
    }

    async fn recall_keys(&self, in_hand: Option<&LinkServer>) -> Reply<()> {
        let chain = self.store.preference(Preference::CHAIN)?;
        for link in chain.links.iter().filter(|link| link.has_key && Some(&link.server) != in_hand) {
            self.kept_key(&link.server).await?;
        }
        Ok(())
    }

    /// Call it anew for each turn, and for a link that is not local only once the chat may go there.
    /// `None` is whichever local model Ollama has.
    pub async fn open(&self, link: Option<&Link>) -> Reply<Model> {
        let model = match link {
            None => self.ollama(None)?.pick().await?,
            Some(Link {
                server: LinkServer { provider: Provider::LlamaServer, url: Some(file), .. },
                model,
                ..
            }) => self.llama_model(file)?.model(model.clone()),
            Some(link) => self.open_on_server(link).await?,
        };
        let context_tokens = self.store.preference(Preference::LIMITS)?.context_tokens;
        Ok(model.with_context(context_tokens).with_idle(self.idle_time()?))
    }

    async fn open_on_server(&self, link: &Link) -> Reply<Model> {
        let key =
            if link.has_key { Some(self.kept_key(&link.server).await?.ok_or_else(lost_key)?) } else { None };
        let server = self.server(&link.server, link.model.local, key.as_ref(), link.has_key).await?;
        let model = server.model(&link.model).await?;
        if link.model.local && !model.info().local {
            let message = format!(
                "{} was local when you added it, but no longer is, so nothing was sent. Add a model again in Settings.",
                link.model.id
            );
            return Err(Problem::new(ErrorCode::Model, message));
        }
        Ok(model)
    }

    /// The first model on this computer that is there. It contacts nothing beyond loopback.
    pub async fn local(&self) -> Reply<Option<Model>> {
        let chain = self.chain()?;
        let mut links = lineup(&chain, None);
        links.retain(|link| link.is_none_or(is_on_this_computer));
        Ok(self.first_until_elsewhere(links).await)
    }

    /// The model that a turn would get, unless that one is elsewhere. It contacts nothing beyond loopback.
    pub(crate) async fn first_if_here(&self, pinned: Option<&str>) -> Reply<Option<Model>> {
        Ok(self.first_until_elsewhere(lineup(&self.chain()?, pinned)).await)
    }

    async fn first_until_elsewhere(&self, links: Vec<Option<&Link>>) -> Option<Model> {
        for link in links.into_iter().take_while(|link| link.is_none_or(is_on_this_computer)) {
            if let Ok(model) = self.open(link).await {
                return Some(model);
            }
        }
        None
    }

    /// From now on, a model that was the only choice is a fallback like any other.
    pub(crate) fn note_local_model(&self) -> Reply<()> {
        if self.chain()?.stand_in.is_some() {
            self.store.edit_preference(Preference::CHAIN, |chain| chain.stand_in = None)?;
        }
        Ok(())
    }
}

pub fn is_on_this_computer(link: &Link) -> bool {
    link.model.local && link.server.provider != Provider::Node
}

fn lost_key() -> Problem {
    Problem::new(ErrorCode::Keyring, "This model's key is no longer in the keyring. Add the model again.")
}
