//! Where a provider is. Anyone can announce an address, so one that the owner did not type may lead
//! only to the public internet.

use serde::{Deserialize, Serialize};
use skerry_net::{Client, Outside, is_loopback, is_onion, is_public};
use skerry_protocol::{ErrorCode, Problem, Reply};
use url::Url;

const LONGEST: usize = 256;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Address {
    url: Url,
    is_typed: bool,
    /// The Nostr key that announced it.
    announcer: Option<String>,
}

impl Address {
    pub fn typed(text: &str) -> Reply<Self> {
        let url = parse(text).filter(|url| is_encrypted(url) || is_loopback(url)).ok_or_else(|| {
            let message = "That is not a provider's address. Give an https URL or an onion, with no user \
                           name, password or query.";
            Problem::new(ErrorCode::Invalid, message)
        })?;
        Ok(Self { url, is_typed: true, announcer: None })
    }

    pub fn announced(text: &str) -> Option<Self> {
        let url = parse(text).filter(|url| is_encrypted(url) && is_public(url))?;
        Some(Self { url, is_typed: false, announcer: None })
    }

    pub(crate) fn by(self, announcer: Option<String>) -> Self {
        Self { announcer, ..self }
    }

    /// A provider may have several addresses, and may announce new ones.
    pub fn is_same_provider(&self, other: &Self) -> bool {
        self.url == other.url || self.announcer.is_some() && self.announcer == other.announcer
    }

    /// For messages.
    pub fn host(&self) -> &str {
        self.url.authority()
    }

    /// The one spelling by which a provider is known, whether typed or announced. It has no `/v1`.
    pub fn as_str(&self) -> &str {
        self.url.as_str().trim_end_matches('/')
    }

    pub fn is_onion(&self) -> bool {
        is_onion(&self.url)
    }

    pub(crate) fn announcer(&self) -> Option<String> {
        self.announcer.clone()
    }

    /// Every request to a provider goes through one of these. Paths start with `/v1`.
    pub fn client(&self, outside: &Outside) -> Client {
        let client = Client::new(self.url.clone(), None).leaving_by(outside);
        if self.is_typed { client } else { client.only_public() }
    }
}

/// A deposit's key is as good as cash, so it never crosses a network in the clear.
fn is_encrypted(url: &Url) -> bool {
    url.scheme() == "https" || is_onion(url)
}

fn parse(text: &str) -> Option<Url> {
    let text = Some(text.trim()).filter(|text| text.len() <= LONGEST)?;
    let mut url = if text.contains("://") {
        Url::parse(text).ok()?
    } else {
        let plain = Url::parse(&format!("http://{text}")).ok()?;
        if is_onion(&plain) { plain } else { Url::parse(&format!("https://{text}")).ok()? }
    };
    // With its closing dot, a name would pass for another provider than the one that kept a deposit.
    let host = url.host_str()?.trim_end_matches('.').to_owned();
    url.set_host(Some(&host)).ok()?;
    let path = url.path().trim_end_matches('/').trim_end_matches("/v1").to_owned();
    url.set_path(&path);
    url.set_fragment(None);
    let is_plain = url.username().is_empty() && url.password().is_none() && url.query().is_none();
    (is_plain && matches!(url.scheme(), "http" | "https")).then_some(url)
}
