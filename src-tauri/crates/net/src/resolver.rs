//! Looks names up, once for each connection, or leaves them to the owner's proxy.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
};

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use tokio::{net::lookup_host, time::timeout};
use url::Url;

use crate::{
    CONNECT_DEADLINE, NetError,
    hosts::{is_onion_name, is_public_address},
    is_on_local_network,
};

const MOST_ADDRESSES: usize = 16;

type Table = dyn Fn(&str) -> Vec<IpAddr> + Send + Sync;

/// The system's resolver by default. It is never asked about `localhost` or an onion.
#[derive(Clone, Default)]
pub struct Resolver {
    table: Option<Arc<Table>>,
    proxy: Option<Url>,
}

/// Checks the very answer that the connection will use, so that no second look-up can differ.
pub(crate) struct Fenced {
    pub resolver: Resolver,
    pub fence: Fence,
}

/// Where a name may lead.
#[derive(Debug, Clone, Default)]
pub(crate) enum Fence {
    #[default]
    Anywhere,
    Only(Vec<IpAddr>),
    Public,
}

impl Resolver {
    /// Answers from `table` in place of the system.
    pub fn from_fn(table: impl Fn(&str) -> Vec<IpAddr> + Send + Sync + 'static) -> Self {
        Self { table: Some(Arc::new(table)), proxy: None }
    }

    pub fn behind(self, proxy: Option<Url>) -> Self {
        Self { proxy, ..self }
    }

    /// The proxy that must find and reach `url`, which this computer is then not to look up.
    pub fn proxy_for(&self, url: &Url) -> Option<&Url> {
        self.proxy.as_ref().filter(|_| !is_on_local_network(url))
    }

    /// Sorted, and never empty.
    pub async fn look_up(&self, name: &str) -> Result<Vec<IpAddr>, NetError> {
        let mut found: Vec<_> = self.sockets(name).await?.iter().map(SocketAddr::ip).collect();
        found.sort();
        found.dedup();
        Ok(found)
    }

    /// Socket addresses, because a link-local answer from mDNS is useless without its interface.
    async fn sockets(&self, name: &str) -> Result<Vec<SocketAddr>, NetError> {
        let mut found: Vec<SocketAddr> = match &self.table {
            _ if is_onion_name(name) => return Err(NetError::Unreachable("an onion needs a SOCKS proxy")),
            _ if name == "localhost" => {
                vec![(Ipv4Addr::LOCALHOST, 0).into(), (Ipv6Addr::LOCALHOST, 0).into()]
            }
            Some(table) => table(name).into_iter().map(|ip| (ip, 0).into()).collect(),
            None => timeout(CONNECT_DEADLINE, lookup_host((name, 0)))
                .await
                .map_or_else(|_| Vec::new(), |answer| answer.into_iter().flatten().collect()),
        };
        found.truncate(MOST_ADDRESSES);
        if found.is_empty() { Err(NetError::NOT_FOUND) } else { Ok(found) }
    }
}

impl fmt::Debug for Resolver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Resolver")
    }
}

impl Resolve for Fenced {
    fn resolve(&self, name: Name) -> Resolving {
        let (resolver, fence) = (self.resolver.clone(), self.fence.clone());
        Box::pin(async move {
            let mut found = resolver.sockets(name.as_str()).await?;
            found.retain(|socket| match &fence {
                Fence::Anywhere => true,
                Fence::Only(addresses) => addresses.contains(&socket.ip()),
                Fence::Public => is_public_address(&socket.ip()),
            });
            if found.is_empty() {
                let is_public = matches!(fence, Fence::Public);
                return Err(if is_public { NetError::NOT_PUBLIC } else { NetError::Moved }.into());
            }
            Ok(Box::new(found.into_iter()) as Addrs)
        })
    }
}
