//! Which models a server has, and where each one runs.
//!
//! An Ollama on loopback forwards a model to its cloud if the name says so, or if the local entry is only
//! a stub. So a model is local only when the server is on loopback or a node, the name is no cloud
//! name, it is listed, and neither the list nor its details show a remote. Any doubt is an error.

use futures::{StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};
use skerry_protocol::{ModelInfo, Provider};

use super::Ollama;
use crate::{Model, ModelError, error::quotable, model::Backend, reply::count};

const MAX_MODELS: usize = 500;
const LOOKUPS_AT_ONCE: usize = 4;

/// Beyond this a model is likely too slow on a laptop to be picked unasked.
const COMFORTABLE_BYTES: u64 = 10_000_000_000;

/// From this version on, a name that ends in `:local` is refused rather than forwarded.
const LOCAL_SUFFIX_SINCE: [u32; 2] = [0, 18];

impl Ollama {
    /// The models that can chat. One whose details cannot be read is left out.
    pub async fn list(&self) -> Result<Vec<ModelInfo>, ModelError> {
        let listed = stream::iter(self.listings().await?);
        let models =
            listed.map(|listing| self.inspect(listing)).buffered(LOOKUPS_AT_ONCE).collect::<Vec<_>>();
        let usable = models.await.into_iter().filter_map(|model| skip_unusable(model).transpose());
        usable.map(|model| Ok(model?.info().clone())).collect()
    }

    /// Checks afresh where the model runs, so call it for every turn.
    pub async fn model(&self, id: &str) -> Result<Model, ModelError> {
        let id = id.trim();
        let names = [id.to_owned(), format!("{id}:latest")];
        let mut listings = self.listings().await?.into_iter();
        match listings.find(|listing| names.iter().any(|name| name.eq_ignore_ascii_case(&listing.name))) {
            Some(listing) => self.inspect(listing).await,
            None if is_cloud_name(id) => {
                self.inspect(Listing { name: id.to_owned(), ..Listing::default() }).await
            }
            None => Err(ModelError::NotInstalled { model: quotable(id) }),
        }
    }

    /// The best local chat model: one with tools if any, and the largest of a comfortable size.
    /// Contacts nothing unless the server is on loopback.
    pub async fn pick(&self) -> Result<Model, ModelError> {
        if !self.is_loopback() {
            return Err(ModelError::NotLoopback { server: self.address() });
        }
        let mut listings = self.listings().await?;
        listings.retain(|listing| !listing.remote.is_set() && !is_cloud_name(&listing.name));
        listings.sort_by_cached_key(Listing::rank);
        let mut without_tools = None;
        for listing in listings {
            match skip_unusable(self.inspect(listing).await)?.filter(|model| model.info().local) {
                Some(model) if model.info().tools => return Ok(model),
                other => without_tools = without_tools.or(other),
            }
        }
        without_tools.ok_or_else(|| ModelError::NoModel { server: self.address() })
    }

    /// A request for another size of context would load the model anew.
    pub(crate) async fn has_loaded(&self, id: &str, context_tokens: u32) -> bool {
        let running: Value = self.look_up("/api/ps", None).await.unwrap_or_default();
        let mut models = running["models"].as_array().into_iter().flatten();
        models.any(|model| {
            model["name"] == id && model.get("context_length").is_none_or(|size| *size == context_tokens)
        })
    }

    async fn listings(&self) -> Result<Vec<Listing>, ModelError> {
        let Tags { mut models } = self.look_up("/api/tags", None).await?;
        models.truncate(MAX_MODELS);
        Ok(models)
    }

    async fn inspect(&self, listing: Listing) -> Result<Model, ModelError> {
        let cloud_name = is_cloud_name(&listing.name);
        let may_be_local =
            (self.is_loopback() || self.is_on_node()) && !cloud_name && !listing.remote.is_set();
        let (wire_name, details) = if cloud_name {
            // Even asking for its details would be forwarded.
            (listing.name.clone(), Details::default())
        } else if may_be_local {
            self.pinned_to_its_server(&listing.name).await?
        } else {
            (listing.name.clone(), self.details(&listing.name).await?)
        };
        let capabilities = details.capabilities.as_ref().or(listing.capabilities.as_ref());
        let can = |what: &str| capabilities.map(|all| all.iter().any(|one| one == what));
        if !can("completion").unwrap_or_else(|| details.trained("pooling_type").is_null()) {
            return Err(ModelError::CannotChat { model: quotable(&listing.name) });
        }
        let info = ModelInfo {
            local: may_be_local && !details.remote.is_set(),
            tools: can("tools").unwrap_or_else(|| cloud_name || details.template.contains(".Tools")),
            size_bytes: listing.size.filter(|_| !cloud_name && !listing.remote.is_set()),
            context_tokens: count(details.trained("context_length")).filter(|&tokens| tokens > 0),
            id: listing.name,
        };
        let provider = if self.is_on_node() { Provider::Node } else { Provider::Ollama };
        Ok(Model::new(Backend::Ollama { server: self.clone(), wire_name }, provider, info))
    }

    /// The name to chat under, with the `:local` suffix wherever the server knows it, and the details.
    async fn pinned_to_its_server(&self, name: &str) -> Result<(String, Details), ModelError> {
        let pinned = format!("{name}:local");
        let refusal = match self.details(&pinned).await {
            Ok(details) => return Ok((pinned, details)),
            Err(refusal @ ModelError::Server(_)) => refusal,
            Err(other) => return Err(other),
        };
        let details = self.details(name).await?;
        if !details.remote.is_set() && self.knows_local_suffix().await? {
            return Err(refusal);
        }
        Ok((name.to_owned(), details))
    }

    async fn details(&self, name: &str) -> Result<Details, ModelError> {
        self.look_up("/api/show", Some(&json!({ "model": name }))).await
    }

    async fn knows_local_suffix(&self) -> Result<bool, ModelError> {
        let Version { version } = self.look_up("/api/version", None).await?;
        let numbers: Result<Vec<u32>, _> = version.split('.').take(2).map(str::parse).collect();
        Ok(!numbers.is_ok_and(|numbers| numbers[..] < LOCAL_SUFFIX_SINCE[..]))
    }
}

pub fn is_cloud_name(name: &str) -> bool {
    let tag = name.rsplit_once(':').map(|(_, tag)| tag.trim().to_lowercase());
    tag.is_some_and(|tag| tag == "cloud" || tag.ends_with("-cloud"))
}

/// One bad model must not hide the others, but a server that stops answering ends the search.
fn skip_unusable(model: Result<Model, ModelError>) -> Result<Option<Model>, ModelError> {
    match model {
        Err(
            error @ (ModelError::Unreachable { .. } | ModelError::Interrupted(_) | ModelError::Carrier(_)),
        ) => Err(error),
        other => Ok(other.ok()),
    }
}

#[derive(Deserialize)]
struct Tags {
    models: Vec<Listing>,
}

#[derive(Deserialize)]
struct Version {
    version: String,
}

#[derive(Default, Deserialize)]
struct Listing {
    name: String,
    size: Option<u64>,
    capabilities: Option<Vec<String>>,
    #[serde(flatten)]
    remote: Remote,
}

impl Listing {
    /// Lower is better. The name settles ties, because the server's order changes with every pull.
    fn rank(&self) -> (bool, bool, u64, String) {
        let lacks_tools = self.capabilities.as_ref().is_some_and(|all| !all.iter().any(|one| one == "tools"));
        let size = self.size.unwrap_or(0);
        (lacks_tools, size > COMFORTABLE_BYTES, size.abs_diff(COMFORTABLE_BYTES), self.name.clone())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Details {
    /// Old servers have none. The template and `model_info` tell the same.
    capabilities: Option<Vec<String>>,
    template: String,
    model_info: Value,
    #[serde(flatten)]
    remote: Remote,
}

impl Details {
    fn trained(&self, key: &str) -> &Value {
        let architecture = self.model_info["general.architecture"].as_str().unwrap_or_default();
        &self.model_info[format!("{architecture}.{key}")]
    }
}

/// The marks of a stub, in a listing, in details or on a line of a chat.
#[derive(Default, Deserialize)]
pub(super) struct Remote {
    remote_host: Option<String>,
    remote_model: Option<String>,
}

impl Remote {
    pub fn is_set(&self) -> bool {
        self.remote_host.iter().chain(&self.remote_model).any(|mark| !mark.is_empty())
    }
}
