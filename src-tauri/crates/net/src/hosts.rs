//! What a host's spelling alone says about it.

use std::net::IpAddr;

use url::{Host, Url};

/// Endings that no public name has.
const LOCAL_ENDINGS: [&str; 6] = [".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain"];

/// Whether a request to `url` surely stays on this machine.
///
/// No name is looked up, because the answer could differ by the time of the request. `localhost`
/// counts because a [`Client`](crate::Client) never asks the resolver about it.
pub fn is_loopback(url: &Url) -> bool {
    // Parsed anew, because under a scheme such as `socks5h` an IPv4 address counts as a name.
    match url.host_str().and_then(|host| Host::parse(host).ok()) {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.to_canonical().is_loopback(),
        Some(Host::Domain(name)) => name == "localhost",
        None => false,
    }
}

/// Whether `url` is on a network of the owner's, which a proxy could not reach.
pub fn is_on_local_network(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => is_local_address(&address.into()),
        Some(Host::Ipv6(address)) => is_local_address(&address.into()),
        Some(Host::Domain(name)) => {
            let name = name.trim_end_matches('.');
            !name.contains('.') || LOCAL_ENDINGS.iter().any(|ending| name.ends_with(ending))
        }
        None => false,
    }
}

pub fn is_local_address(address: &IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => {
            // 100.64.0.0/10, which VPNs such as Tailscale use.
            let is_shared = matches!(address.octets(), [100, 64..=127, ..]);
            address.is_loopback() || address.is_private() || address.is_link_local() || is_shared
        }
        IpAddr::V6(address) => {
            address.is_loopback() || address.is_unique_local() || address.is_unicast_link_local()
        }
    }
}

pub fn is_onion(url: &Url) -> bool {
    url.domain().is_some_and(is_onion_name)
}

pub(crate) fn is_onion_name(name: &str) -> bool {
    name.trim_end_matches('.').rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case("onion"))
}
