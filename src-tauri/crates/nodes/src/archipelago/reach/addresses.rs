//! The rules for the addresses that an owner gives a node. No credential is sent in checking them.

use std::net::{IpAddr, Ipv6Addr};

use futures::future::{join_all, try_join_all};
use skerry_net::{Resolver, is_loopback, is_onion, is_socks};
use skerry_protocol::ErrorCode;
use skerry_store::{Address, Remote};
use url::Url;

use super::{
    Route, Routes,
    route::{is_tor_here, movable_name, proxy_for, shown},
};
use crate::{NodeError, error::invalid};

const MOST_ADDRESSES: usize = 8;
const LONGEST_AUTHORITY: usize = 260;
const ONION_KEY_LENGTH: usize = 56;

/// An address as the owner typed it.
pub struct Typed<'a> {
    pub scheme: Option<&'static str>,
    authority: &'a str,
}

/// What `current` would become with these addresses. Those that it has already are not judged
/// again: away from home a stranger may answer at one, and a move needs a yes of its own.
pub async fn plan_addresses(
    current: &Remote,
    typed: &[String],
    proxy: Option<&str>,
    allow_http: bool,
    resolver: &Resolver,
) -> Result<Remote, NodeError> {
    let proxy = proxy.map(str::trim).filter(|proxy| !proxy.is_empty()).map(parse_proxy).transpose()?;
    let urls = parse_list(current, typed)?;
    let known = |url: &Url| {
        let same_way = !is_onion(url) || proxy == current.proxy;
        current.addresses.iter().find(|address| same_way && address.url == *url)
    };
    let is_pinned = current.fingerprint.is_some() || urls.iter().any(|url| url.scheme() == "https");
    urls.iter()
        .try_for_each(|url| check_protection(url, is_pinned, proxy.as_ref().or(resolver.proxy_for(url))))?;
    urls.iter().filter(|url| known(url).is_none()).try_for_each(|url| check_consent(url, allow_http))?;

    let addresses = join_all(urls.iter().map(|url| async {
        match known(url) {
            Some(address) => address.clone(),
            None => agree_to(url.clone(), resolver).await,
        }
    }));
    let mut remote =
        Remote { addresses: addresses.await, proxy: proxy.clone(), fingerprint: current.fingerprint.clone() };
    if is_pinned && remote.fingerprint.is_none() {
        remote.fingerprint = Some(Routes::new(remote.clone(), resolver).presented_fingerprint().await?);
    }
    let new = remote.addresses.iter().filter(|address| known(&address.url).is_none());
    try_join_all(new.map(|address| check_answer(Route::new(address, &remote, resolver)))).await?;
    Ok(remote)
}

/// Each plain HTTP address whose name leads nowhere that the owner agreed to, and where it leads now.
pub async fn moves<'a>(remote: &'a Remote, resolver: &Resolver) -> Vec<(&'a Address, Vec<IpAddr>)> {
    let direct = remote.addresses.iter().filter(|address| proxy_for(address, None, resolver).is_none());
    let found = direct.map(|address| async move {
        let now = resolver.look_up(movable_name(&address.url)?).await.ok()?;
        (!now.iter().any(|ip| address.agreed.contains(ip))).then_some((address, now))
    });
    join_all(found).await.into_iter().flatten().collect()
}

/// Records where the name leads now. One that leads nowhere is a move once it does.
pub async fn agree_to(url: Url, resolver: &Resolver) -> Address {
    let agreed = match movable_name(&url).filter(|_| resolver.proxy_for(&url).is_none()) {
        Some(name) => resolver.look_up(name).await.unwrap_or_default(),
        None => Vec::new(),
    };
    Address { url, agreed }
}

pub fn check_consent(url: &Url, allow_http: bool) -> Result<(), NodeError> {
    match url.scheme() {
        _ if allow_http || is_loopback(url) => Ok(()),
        "http" if is_onion(url) => Err(NodeError::NeedsOnionConsent { address: shown(url) }),
        "http" => Err(NodeError::NeedsHttpConsent { address: shown(url) }),
        _ => Ok(()),
    }
}

impl<'a> Typed<'a> {
    /// Keeps the host and port, and drops the rest of a pasted dashboard link.
    pub fn parse(address: &'a str) -> Result<Self, NodeError> {
        if address.contains('@') {
            return Err(NodeError::BadAddress("An address must not hold a user name or a password"));
        }
        let (scheme, rest) = match address.trim().split_once("://") {
            Some((scheme, rest)) => {
                let known = ["https", "http"].into_iter().find(|known| known.eq_ignore_ascii_case(scheme));
                let scheme =
                    known.ok_or(NodeError::BadAddress("A node is reached over https:// or http://"))?;
                (Some(scheme), rest.trim_start())
            }
            None => (None, address.trim()),
        };
        Ok(Self { scheme, authority: rest.split(['/', '\\', '?', '#']).next().unwrap_or_default() })
    }

    pub fn url(&self, scheme: &str) -> Result<Url, NodeError> {
        let url = match self.authority.parse::<Ipv6Addr>() {
            Ok(address) => format!("{scheme}://[{address}]"),
            Err(_) => format!("{scheme}://{}", self.authority),
        };
        let parsed = Url::parse(&url).ok().filter(|_| self.authority.len() <= LONGEST_AUTHORITY);
        parsed.ok_or(NodeError::BadAddress("That is not a valid address"))
    }
}

fn parse_list(current: &Remote, typed: &[String]) -> Result<Vec<Url>, NodeError> {
    if typed.is_empty() {
        return Err(NodeError::BadAddress("A node needs at least one address"));
    }
    if typed.len() > MOST_ADDRESSES {
        let message = format!("A node can have {MOST_ADDRESSES} addresses at most. Leave some out.");
        return Err(NodeError::Particular(ErrorCode::Limit, message));
    }
    let usual = if current.fingerprint.is_some() { "https" } else { "http" };
    let mut urls = Vec::new();
    for typed in typed {
        let typed = Typed::parse(typed)?;
        let url = typed.url(typed.scheme.unwrap_or(usual))?;
        if urls.contains(&url) {
            return Err(invalid(format!("{} is listed twice. Give each address once.", shown(&url))));
        }
        urls.push(url);
    }
    Ok(urls)
}

/// A node's own proxy is for its onions.
fn parse_proxy(typed: &str) -> Result<Url, NodeError> {
    let socks = |proxy| if is_socks(&proxy) { Ok(proxy) } else { Err("Only a SOCKS5 proxy can be used") };
    skerry_net::parse_proxy(typed)
        .and_then(socks)
        .map_err(|why| invalid(format!("{why}. Give Tor's SOCKS port, such as socks5://127.0.0.1:9050.")))
}

/// Refuses an address on the way to which someone could read or take the credential.
fn check_protection(url: &Url, is_pinned: bool, proxy: Option<&Url>) -> Result<(), NodeError> {
    let is_plain = url.scheme() == "http";
    let why = match proxy {
        _ if !is_onion(url) && is_plain && is_pinned => {
            "would be plain HTTP, which is never used beside a pinned certificate. Give it as https://."
        }
        _ if !is_onion(url) => return Ok(()),
        _ if !is_whole_onion(url) => {
            "is not a whole onion address, which has 56 letters and digits before .onion. Copy it again \
             from the node's dashboard."
        }
        None => {
            "is an onion address, which only Tor can reach. Give Tor's SOCKS port as the proxy \
             (`--proxy socks5://127.0.0.1:9050`)."
        }
        Some(proxy) if is_plain && !is_tor_here(url, proxy) => {
            "would be plain HTTP as far as the proxy, which is on another computer. Give it as https://, \
             or run Tor on this computer."
        }
        Some(_) => return Ok(()),
    };
    Err(invalid(format!("{} {why}", shown(url))))
}

fn is_whole_onion(url: &Url) -> bool {
    let key = url.domain().and_then(|name| name.strip_suffix(".onion")?.rsplit('.').next());
    key.is_some_and(|key| {
        key.len() == ONION_KEY_LENGTH && key.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'2'..=b'7'))
    })
}

/// Silence is accepted, as the owner cannot be at home and away at once.
async fn check_answer(route: Route) -> Result<(), NodeError> {
    match route.probe().await {
        // The node's own answer to an outsider, as its certificate has just proved.
        Err(NodeError::Outsider) if route.url().scheme() == "https" => Ok(()),
        Err(error @ NodeError::Offline(skerry_net::NetError::Tls(_))) => Err(route.explain(error)),
        Ok(()) | Err(NodeError::Offline(_) | NodeError::Moved) => Ok(()),
        Err(error) => Err(route.explain(error)),
    }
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
            assert_eq!(Typed::parse(typed).unwrap().url("https").unwrap().as_str(), expected);
        }
    }

    #[test]
    fn a_proxy_always_resolves_names_itself() {
        for (typed, expected) in [
            ("127.0.0.1:9050", "socks5h://127.0.0.1:9050"),
            ("SOCKS5://LocalHost:9150/", "socks5h://localhost:9150"),
            ("socks5h://[::1]:80", "socks5h://[::1]:80"),
        ] {
            let proxy = parse_proxy(typed).unwrap();
            assert_eq!((proxy.as_str(), is_loopback(&proxy)), (expected, true));
        }
    }
}
