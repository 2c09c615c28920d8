//! What a host's spelling alone says about it.

use url::{Host, Url};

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

pub fn is_onion(url: &Url) -> bool {
    url.domain().is_some_and(is_onion_name)
}

pub(crate) fn is_onion_name(name: &str) -> bool {
    name.trim_end_matches('.').rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case("onion"))
}
