//! From what the owner typed to a checked node. No credential is sent on the way.

use std::net::Ipv6Addr;

use serde_json::json;
use skerry_net::{is_loopback, presented_fingerprint};
use skerry_scrub::Scrubber;
use url::{Position, Url};

use super::{credentials::Cookies, method::Method, rpc::Rpc};
use crate::NodeError;

#[derive(Clone, Debug, PartialEq)]
pub struct Endpoint {
    pub url: Url,
    /// The SHA-256 of the pinned certificate, or `None` over plain HTTP.
    pub fingerprint: Option<String>,
}

/// A bare host is tried over HTTPS first. Plain HTTP beyond loopback needs `allow_http`.
pub async fn locate(address: &str, allow_http: bool) -> Result<Endpoint, NodeError> {
    let address = address.trim();
    if address.contains('@') {
        return Err(NodeError::BadAddress("An address must not hold a user name or a password"));
    }
    let (scheme, rest) = match address.split_once("://") {
        Some((scheme, rest)) => (Some(scheme.to_ascii_lowercase()), rest.trim_start()),
        None => (None, address),
    };
    let consent = |url: &Url| {
        let agreed = allow_http || is_loopback(url);
        agreed.then_some(()).ok_or_else(|| NodeError::NeedsHttpConsent { address: shown(url) })
    };
    match scheme.as_deref() {
        Some("http") => {
            let url = origin("http", rest)?;
            consent(&url)?;
            probe(url, None).await
        }
        Some("https") | None => {
            let url = origin("https", rest)?;
            match presented_fingerprint(&url).await {
                Ok(fingerprint) => probe(url, Some(fingerprint)).await,
                Err(why) if scheme.is_some() => Err(NodeError::NothingAt { address: shown(&url), why }),
                Err(_) => {
                    // Looking first spares the owner a warning about a node that is merely off.
                    let endpoint = probe(origin("http", rest)?, None).await?;
                    consent(&endpoint.url).map(|()| endpoint)
                }
            }
        }
        Some(_) => Err(NodeError::BadAddress("A node is reached over https:// or http://")),
    }
}

/// Keeps the host and port, and drops the rest of a pasted dashboard link.
fn origin(scheme: &str, rest: &str) -> Result<Url, NodeError> {
    let authority = rest.split(['/', '\\', '?', '#']).next().unwrap_or_default();
    let url = match authority.parse::<Ipv6Addr>() {
        Ok(address) => format!("{scheme}://[{address}]"),
        Err(_) => format!("{scheme}://{authority}"),
    };
    let parsed = Url::parse(&url).ok().filter(|_| authority.len() <= 260);
    parsed.ok_or(NodeError::BadAddress("That is not a valid address"))
}

/// Asks a question that needs no login and that only a node answers.
async fn probe(url: Url, fingerprint: Option<String>) -> Result<Endpoint, NodeError> {
    let address = shown(&url);
    let endpoint = Endpoint { url, fingerprint };
    let rpc = Rpc::new(endpoint.clone(), Scrubber::default());
    let reply = rpc.send(Method::IsSetUp, &json!({}), &Cookies::default()).await;
    let why = match reply.and_then(|reply| reply.result.map_err(|refusal| rpc.explain(refusal))) {
        Ok(set_up) if set_up == true => return Ok(endpoint),
        Ok(set_up) if set_up == false => return Err(NodeError::NotSetUp),
        Err(NodeError::Offline(why)) => return Err(NodeError::NothingAt { address, why }),
        Err(error @ (NodeError::ServiceDown(502..=504) | NodeError::RateLimited)) => return Err(error),
        Err(NodeError::Garbled(why)) => why,
        Err(NodeError::Outsider) => {
            "it answered \"not found\" (HTTP 404). A node does that too, unless this computer is on its \
             private network or VPN"
        }
        Ok(_) | Err(_) => "it does not answer as one",
    };
    Err(NodeError::NotANode { address, why })
}

fn shown(url: &Url) -> String {
    url[Position::BeforeHost..Position::AfterPort].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_host_and_port_of_what_was_typed_are_kept() {
        for (typed, expected) in [
            ("Attic.local/dashboard?tab=apps", "https://attic.local/"),
            ("attic.local:8443#apps", "https://attic.local:8443/"),
            ("fd00::1", "https://[fd00::1]/"),
            ("[fd00::1]:8443/apps", "https://[fd00::1]:8443/"),
        ] {
            assert_eq!(origin("https", typed).unwrap().as_str(), expected);
        }
    }
}
