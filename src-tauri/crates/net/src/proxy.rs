//! A proxy's address, as an owner types it.

use url::Url;

use crate::is_onion;

/// SOCKS unless it says `http://`, and then always `socks5h`, under which the proxy resolves names.
/// The error never repeats what was typed.
pub fn parse_proxy(typed: &str) -> Result<Url, &'static str> {
    const NO_HOST_AND_PORT: &str = "A proxy's address is a host and a port";
    if typed.contains('@') {
        return Err("A proxy's address must not hold a user name or a password");
    }
    let (scheme, authority) = typed.trim().split_once("://").unwrap_or(("socks5", typed.trim()));
    let scheme = match scheme.to_ascii_lowercase().as_str() {
        "socks5" | "socks5h" => "socks5h",
        "http" => "http",
        _ => return Err("A proxy speaks socks5:// or http://"),
    };
    // Only a web address has its host checked, and only another kind keeps a port of 80.
    let under = |scheme| Url::parse(&format!("{scheme}://{authority}")).ok();
    let web = under("http").filter(|url| url[url::Position::BeforePath..] == *"/" && !is_onion(url));
    let port = under("socks5h").and_then(|url| url.port()).filter(|&port| port != 0);
    web.zip(port)
        .and_then(|(url, port)| format!("{scheme}://{}:{port}", url.host_str()?).parse().ok())
        .ok_or(NO_HOST_AND_PORT)
}

pub fn is_socks(proxy: &Url) -> bool {
    proxy.scheme() == "socks5h"
}
