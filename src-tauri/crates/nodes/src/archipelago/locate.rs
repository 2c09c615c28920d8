//! From what the owner typed to a checked node. No credential is sent on the way.

use skerry_net::{Resolver, is_onion};
use skerry_store::{Address, Remote};
use url::Url;

use super::reach::{Route, Typed, agree_to, check_consent};
use crate::NodeError;

/// A bare host is tried over HTTPS first. Plain HTTP beyond loopback needs `allow_http`.
pub async fn locate(address: &str, allow_http: bool, resolver: &Resolver) -> Result<Remote, NodeError> {
    let typed = Typed::parse(address)?;
    let (secure, plain) = (typed.url("https")?, typed.url("http")?);
    if is_onion(&secure) {
        return Err(NodeError::OnionFirst);
    }
    if typed.scheme == Some("http") {
        check_consent(&plain, allow_http)?;
        return probe(plain, None, resolver).await;
    }
    let unpinned = Remote { addresses: Vec::new(), proxy: None, fingerprint: None };
    let route = Route::new(&Address { url: secure.clone(), agreed: Vec::new() }, &unpinned, resolver);
    match route.client.presented_fingerprint().await {
        Ok(fingerprint) => probe(secure, Some(fingerprint), resolver).await,
        // Plain HTTP never goes through a proxy, so there is nothing else to try.
        Err(why) if typed.scheme.is_some() || resolver.proxy_for(&secure).is_some() => {
            Err(route.explain(why.into()))
        }
        Err(_) => {
            // Looking first spares the owner a warning about a node that is merely off.
            let remote = probe(plain.clone(), None, resolver).await?;
            check_consent(&plain, allow_http).map(|()| remote)
        }
    }
}

async fn probe(url: Url, fingerprint: Option<String>, resolver: &Resolver) -> Result<Remote, NodeError> {
    let remote = Remote { addresses: vec![agree_to(url, resolver).await], proxy: None, fingerprint };
    let route = Route::new(&remote.addresses[0], &remote, resolver);
    route.probe().await.map_err(|error| route.explain(error))?;
    Ok(remote)
}
