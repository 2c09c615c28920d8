//! Builds the client for a model server, with its key from the keyring.

use std::sync::Arc;

use secrecy::{ExposeSecret, SecretString};
use skerry_models::{Claude, ModelError, Ollama, OpenAi, Server};
use skerry_net::Outside;
use skerry_protocol::{ErrorCode, ModelServer, Problem, Provider, Reply};
use skerry_store::LinkServer;

use super::{Models, node_relay::NodeRelay};

const LONGEST_KEY: usize = 2048;

/// A server as the owner described it, ready to be asked.
pub struct Reached {
    pub server: Server,
    /// With its address spelled the one way that is stored.
    pub stored: LinkServer,
    pub key: Option<SecretString>,
}

impl Models {
    /// It contacts nothing.
    pub async fn reach(&self, described: &ModelServer) -> Reply<Reached> {
        let stored = self.spelled_out(described)?;
        let has_kept_key = self.chain()?.links.iter().any(|link| link.server == stored && link.has_key);
        let key = match &described.key {
            Some(key) => Some(self.entered_key(described.provider, key.expose())?),
            None if has_kept_key => self.kept_key(&stored).await?,
            None => None,
        };
        let stays_here = described.local || described.provider == Provider::Ollama;
        let server = self.server(&stored, stays_here, key.as_ref(), described.key.is_none()).await?;
        Ok(Reached { server, stored, key })
    }

    /// `stays_here` is whether what is sent to a loopback address goes no further.
    pub(super) async fn server(
        &self,
        server: &LinkServer,
        stays_here: bool,
        key: Option<&SecretString>,
        is_kept_key: bool,
    ) -> Reply<Server> {
        let url = server.url.as_deref();
        let outside = || self.way_out(None, is_kept_key.then_some(server));
        Ok(match server.provider {
            Provider::Ollama => match self.ollama(url)? {
                ollama if stays_here && ollama.is_loopback() => Server::Ollama(ollama),
                ollama => Server::Ollama(ollama.leaving_by(&outside().await?)),
            },
            Provider::Node => {
                let nodes = self.fleet.nodes()?;
                let node = server.node.as_ref().and_then(|id| nodes.get(id));
                let node = node.ok_or_else(|| {
                    Problem::new(
                        ErrorCode::NotFound,
                        "That node has been removed. Choose another model in Settings.",
                    )
                })?;
                let outside = self.outside_to(Some(format!("Ollama on {}", node.name))).await?;
                let relay = NodeRelay::new(&node.name, self.fleet.client(node)?, outside);
                Server::Ollama(Ollama::on_node(Arc::new(relay)))
            }
            Provider::Openai if stays_here => Server::OpenAi(OpenAi::at(url, key, None)?),
            Provider::Openai => Server::OpenAi(OpenAi::at(url, key, Some(&outside().await?))?),
            Provider::Claude => {
                let key = key.ok_or_else(|| ModelError::NoKey { server: "Claude".to_owned() })?;
                Server::Claude(Claude::at(url, key, &outside().await?)?)
            }
            Provider::LlamaServer => {
                return Err(invalid(
                    "Skerry's own llama-server has no list of models. See `skerry model catalog`.",
                ));
            }
            Provider::Routstr => {
                return Err(invalid(
                    "Routstr only answers in chats. Set it up in Settings, or with `skerry routstr`.",
                ));
            }
        })
    }

    /// The server at `url`, or else at `OLLAMA_HOST`.
    pub fn ollama(&self, url: Option<&str>) -> Reply<Ollama> {
        Ok(Ollama::at(url.or(self.ollama_host.as_deref()))?)
    }

    pub(super) async fn kept_key(&self, server: &LinkServer) -> Reply<Option<SecretString>> {
        let key = self.secrets.get(&server.key_name()).await?;
        key.iter().for_each(|key| self.scrubber.remember_key(key.expose_secret()));
        Ok(key)
    }

    fn entered_key(&self, provider: Provider, key: &str) -> Reply<SecretString> {
        let key = key.trim();
        if !matches!(provider, Provider::Openai | Provider::Claude) {
            return Err(invalid("That kind of server takes no key. Leave it out."));
        }
        if key.is_empty() || key.len() > LONGEST_KEY || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(invalid(
                "That is not an API key. Give the key alone, with no spaces or line breaks.",
            ));
        }
        self.scrubber.remember_key(key);
        Ok(key.into())
    }

    fn spelled_out(&self, described: &ModelServer) -> Reply<LinkServer> {
        let (provider, url, nowhere) = (described.provider, described.url.as_deref(), Outside::default());
        let (url, node) = match provider {
            Provider::Ollama => {
                (url.map(|url| self.ollama(Some(url))).transpose()?.map(Server::Ollama), None)
            }
            Provider::Openai => (Some(Server::OpenAi(OpenAi::at(url, None, Some(&nowhere))?)), None),
            Provider::Claude => (Some(Server::Claude(Claude::at(url, &"".into(), &nowhere)?)), None),
            Provider::LlamaServer | Provider::Routstr => (None, None),
            Provider::Node => match self.fleet.nodes()?.choose(described.node.as_deref())? {
                node if node.remote.is_some() => (None, Some(node.id.clone())),
                _ => {
                    return Err(invalid(
                        "Name an Archipelago node. This computer's own Ollama is added as `ollama`.",
                    ));
                }
            },
        };
        Ok(LinkServer { provider, url: url.map(|server| server.address()), node })
    }
}

fn invalid(message: &str) -> Problem {
    Problem::new(ErrorCode::Invalid, message)
}
