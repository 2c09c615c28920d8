//! The models on offer: the bundled list, or one from the web whose signature verifies.

use minisign_verify::{PublicKey, Signature};
use serde::Deserialize;
use skerry_net::Outside;
use skerry_protocol::{CatalogSource, ModelFit};
use url::Url;

use super::{Hardware, LocalError, web};
use crate::error::quotable;

const MAX_MODELS: usize = 100;

#[derive(Debug, Clone, Deserialize)]
pub struct Catalog {
    pub models: Vec<Entry>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Entry {
    pub id: String,
    pub title: String,
    pub billion_parameters: f32,
    pub ram_gb: u32,
    pub licence: String,
    pub url: Url,
    pub size_bytes: u64,
    pub sha256: String,
    /// Ollama's own build of the model, to which the size and the hash do not apply.
    pub ollama_tag: String,
}

pub struct SignedCatalog {
    url: Url,
    key: PublicKey,
}

impl Catalog {
    pub fn bundled() -> Self {
        Self::parse(include_bytes!("catalog.json")).expect("the bundled catalog is valid")
    }

    /// The largest that stays quick. Of equals, the one listed first.
    pub fn recommended(&self, hardware: &Hardware) -> Option<&Entry> {
        let quick = self.models.iter().filter(|entry| hardware.fit(entry) == ModelFit::Quick);
        quick.rev().max_by_key(|entry| entry.ram_gb)
    }

    pub fn find(&self, id: &str) -> Result<&Entry, LocalError> {
        self.models.iter().find(|entry| entry.id.eq_ignore_ascii_case(id.trim())).ok_or_else(|| {
            let ids: Vec<&str> = self.models.iter().map(|entry| entry.id.as_str()).collect();
            LocalError::NotInCatalog { id: quotable(id), choices: ids.join(", ") }
        })
    }

    fn parse(json: &[u8]) -> Result<Self, LocalError> {
        let mut catalog: Self = serde_json::from_slice(json)
            .map_err(|error| LocalError::BadCatalog(quotable(&error.to_string())))?;
        if !(1..=MAX_MODELS).contains(&catalog.models.len()) {
            return Err(LocalError::BadCatalog(format!("it must list 1 to {MAX_MODELS} models")));
        }
        for (index, entry) in catalog.models.iter().enumerate() {
            let is_repeated = catalog.models[..index].iter().any(|earlier| earlier.id == entry.id);
            if let Some(field) = entry.bad_field().or(is_repeated.then_some("id")) {
                return Err(LocalError::BadCatalog(format!("model {} has a bad {field}", index + 1)));
            }
        }
        catalog.models.sort_by_key(|entry| entry.ram_gb);
        Ok(catalog)
    }
}

impl Entry {
    /// The id and the hash become file names, and a tag with a slash could name another registry.
    fn bad_field(&self) -> Option<&'static str> {
        let is_line = |text: &str| !text.is_empty() && quotable(text) == text;
        let checks = [
            ("id", is_plain_name(&self.id)),
            ("title", is_line(&self.title)),
            ("licence", is_line(&self.licence)),
            ("url", web::is_plain(&self.url)),
            ("size_bytes", self.size_bytes > 0),
            ("sha256", hex::decode(&self.sha256).is_ok_and(|digest| digest.len() == 32)),
            ("ollama_tag", self.ollama_tag.splitn(2, ':').all(is_plain_name)),
        ];
        checks.into_iter().find_map(|(field, is_good)| (!is_good).then_some(field))
    }
}

impl SignedCatalog {
    /// Does no I/O. The key may be a whole `.pub` file.
    pub fn at(source: &CatalogSource) -> Result<Self, LocalError> {
        let url = Url::parse(&source.url).ok().filter(web::is_plain).ok_or(LocalError::BadCatalogUrl)?;
        let key = source.public_key.split_whitespace().last().unwrap_or_default();
        Ok(Self { url, key: PublicKey::from_base64(key).map_err(|_| LocalError::BadPublicKey)? })
    }

    pub async fn fetch(&self, outside: &Outside) -> Result<Catalog, LocalError> {
        let mut signature_url = self.url.clone();
        signature_url.set_path(&format!("{}.minisig", self.url.path()));
        let (json, signature) =
            tokio::try_join!(web::small_file(&self.url, outside), web::small_file(&signature_url, outside))?;
        Signature::decode(&String::from_utf8_lossy(&signature))
            .and_then(|signature| self.key.verify(&json, &signature, false))
            .map_err(|_| LocalError::BadSignature)?;
        Catalog::parse(&json)
    }
}

pub(super) fn is_plain_name(name: &str) -> bool {
    name.len() <= 80
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c))
}
