use url::{Host, Url};

/// Whether a request to `url` surely stays on this machine.
///
/// No name is looked up, because the answer could differ by the time of the request. `localhost`
/// counts because a [`Client`](crate::Client) never asks the resolver about it.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.to_canonical().is_loopback(),
        Some(Host::Domain(name)) => name == "localhost",
        None => false,
    }
}
