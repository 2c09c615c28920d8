//! One address of a node, with a client that keeps to that address's rules.

use serde_json::json;
use skerry_net::{Client, Deadlines, Resolver, is_local_address, is_loopback, is_onion, is_socks};
use skerry_store::{Address, Remote};
use url::{Position, Url};

use crate::{
    NodeError, Patience,
    archipelago::{
        method::Method,
        rpc::{Refusal, interpret, post},
    },
};

/// Room for the web page that a device other than a node may send.
const MAX_PROBE_BYTES: usize = 1 << 20;

const PLAIN_BY_PROXY: &str =
    "its address is plain HTTP, which would show your proxy the node's credential (give it an https:// one)";

pub struct Route {
    pub client: Client,
}

impl Route {
    pub fn new(address: &Address, remote: &Remote, resolver: &Resolver) -> Self {
        let url = &address.url;
        // Tor authenticates an onion. Any other plain address keeps the pin, and so is refused.
        let pin = remote.fingerprint.clone().filter(|_| url.scheme() == "https" || !is_onion(url));
        let client = Client::new(url.clone(), pin).resolving_with(resolver.clone());
        let client = match proxy_for(address, remote.proxy.as_ref(), resolver) {
            Some(proxy) if url.scheme() == "http" && !is_tor_here(url, proxy) => {
                client.barred(PLAIN_BY_PROXY)
            }
            Some(proxy) => client.through(proxy.clone()),
            None if movable_name(url).is_some() => client.only_to(address.agreed.clone()),
            None => client,
        };
        Self { client }
    }

    pub fn url(&self) -> &Url {
        self.client.base()
    }

    /// Asks a question that needs no login and that only a node answers.
    pub async fn probe(&self) -> Result<(), NodeError> {
        let request = post(&self.client, Method::IsSetUp, &json!({}));
        let response = request.send(Deadlines::within(Patience::default().reply)).await?;
        let (status, is_html) = (response.status(), response.media_type() == "text/html");
        match interpret(status, is_html, &response.bytes(MAX_PROBE_BYTES).await?) {
            Ok(set_up) if set_up == true => Ok(()),
            Ok(set_up) if set_up == false => Err(NodeError::NotSetUp),
            Err(Refusal::Other(error)) => Err(error),
            Ok(_) | Err(_) => Err(NodeError::Garbled("it does not answer as one")),
        }
    }

    /// A failed probe, in the words for an owner who has just typed this address.
    pub fn explain(&self, error: NodeError) -> NodeError {
        let address = self.shown();
        let why = match error {
            NodeError::Offline(why) => return NodeError::NothingAt { address, why },
            NodeError::CertificateChanged => return NodeError::OtherCertificate { address },
            NodeError::Garbled(why) => why,
            NodeError::Outsider => {
                "it answered \"not found\" (HTTP 404). A node does that too, unless this computer is on its \
                 private network or VPN"
            }
            NodeError::TooLarge(_) | NodeError::ServiceDown(..502 | 505..) => "it does not answer as one",
            other => return other,
        };
        NodeError::NotANode { address, why }
    }

    pub fn shown(&self) -> String {
        shown(self.url())
    }
}

/// A node's `own` proxy is for its onions. The general one takes whatever else is far.
pub fn proxy_for<'a>(address: &Address, own: Option<&'a Url>, resolver: &'a Resolver) -> Option<&'a Url> {
    let leads_nearby = !address.agreed.is_empty() && address.agreed.iter().all(is_local_address);
    own.filter(|_| is_onion(&address.url)).or(resolver.proxy_for(&address.url).filter(|_| !leads_nearby))
}

/// The one way by proxy on which nobody can read plain HTTP.
pub fn is_tor_here(url: &Url, proxy: &Url) -> bool {
    is_onion(url) && is_socks(proxy) && is_loopback(proxy)
}

/// The name in a plain HTTP address. Nothing but the resolver vouches for where it leads.
pub fn movable_name(url: &Url) -> Option<&str> {
    url.domain().filter(|_| url.scheme() == "http" && !is_loopback(url) && !is_onion(url))
}

pub fn shown(url: &Url) -> String {
    url[Position::BeforeHost..Position::AfterPort].to_owned()
}
