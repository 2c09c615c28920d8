//! What a host's spelling alone says about it.

use std::net::{IpAddr, Ipv4Addr};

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

/// Whether `url`, by its spelling, may be on the public internet or Tor. A name can still lead elsewhere:
/// see [`Client::only_public`](crate::Client::only_public).
pub fn is_public(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => is_public_address(&address.into()),
        Some(Host::Ipv6(address)) => is_public_address(&address.into()),
        Some(Host::Domain(name)) => {
            !is_on_local_network(url) && !name.trim_end_matches('.').ends_with(".localhost")
        }
        None => false,
    }
}

pub(crate) fn is_public_address(address: &IpAddr) -> bool {
    match address.to_canonical() {
        // 0.0.0.0 reaches this computer. The rest are reserved, or multicast.
        IpAddr::V4(v4) if matches!(v4.octets(), [0 | 224.., ..] | [192, 0, 0, _] | [198, 18 | 19, ..]) => {
            false
        }
        IpAddr::V4(_) => !is_local_address(address),
        IpAddr::V6(v6) => match v6.segments() {
            // NAT64 and 6to4, which carry an IPv4 address.
            [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
                is_public_address(&Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into())
            }
            [first, ..] => matches!(first, 0x2000..0x4000),
        },
    }
}

pub fn is_onion(url: &Url) -> bool {
    url.domain().is_some_and(is_onion_name)
}

pub(crate) fn is_onion_name(name: &str) -> bool {
    name.trim_end_matches('.').rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case("onion"))
}
