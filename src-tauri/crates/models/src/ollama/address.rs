//! Reads an address the way Ollama reads `OLLAMA_HOST`.

use std::net::{Ipv4Addr, Ipv6Addr};

use url::{Host, Url};

use crate::ModelError;

const USUAL_PORT: u16 = 11434;

pub fn parse(address: &str) -> Result<Url, ModelError> {
    let address = address.trim().trim_matches(['"', '\'']).trim();
    // With a scheme the default port is the scheme's, not Ollama's.
    let (scheme, rest, default_port) = match address.split_once("://") {
        Some((scheme, rest)) => (scheme, rest, None),
        None => ("http", address, Some(USUAL_PORT)),
    };
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let mut authority = match authority.parse::<Ipv6Addr>() {
        Ok(bare) => format!("[{bare}]"),
        Err(_) if authority.is_empty() || authority.starts_with(':') => format!("127.0.0.1{authority}"),
        Err(_) => authority.to_owned(),
    };
    if let Some(port) = default_port.filter(|_| authority.ends_with(']') || !authority.contains(':')) {
        authority = format!("{authority}:{port}");
    }
    let mut url =
        Url::parse(&format!("{scheme}://{authority}/{path}")).map_err(|_| ModelError::BadAddress)?;
    let plain = !authority.contains('@') && url.query().is_none() && url.fragment().is_none();
    if !plain || !matches!(url.scheme(), "http" | "https") {
        return Err(ModelError::BadAddress);
    }
    // A server told to listen everywhere is reached on loopback.
    let loopback = match url.host() {
        Some(Host::Ipv4(Ipv4Addr::UNSPECIFIED)) => Ipv4Addr::LOCALHOST.into(),
        Some(Host::Ipv6(Ipv6Addr::UNSPECIFIED)) => Ipv6Addr::LOCALHOST.into(),
        _ => return Ok(url),
    };
    url.set_ip_host(loopback).map_err(|()| ModelError::BadAddress)?;
    Ok(url)
}
