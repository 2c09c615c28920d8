//! The Linux desktop's services, on one connection that is made when it is first needed.

use tokio::sync::OnceCell;
use zbus::{Connection, Proxy, proxy::CacheProperties};

static CONNECTION: OnceCell<Connection> = OnceCell::const_new();

/// A service whose name is also that of its interface.
pub async fn service(name: &'static str, path: &'static str) -> zbus::Result<Proxy<'static>> {
    let builder = zbus::proxy::Builder::new(CONNECTION.get_or_try_init(Connection::session).await?);
    builder
        .destination(name)?
        .path(path)?
        .interface(name)?
        .cache_properties(CacheProperties::No)
        .build()
        .await
}

pub async fn is_running(name: &str) -> zbus::Result<bool> {
    bus().await?.call("NameHasOwner", &name).await
}

pub async fn starts_on_demand(name: &str) -> zbus::Result<bool> {
    let names: Vec<String> = bus().await?.call("ListActivatableNames", &()).await?;
    Ok(names.iter().any(|listed| listed == name))
}

async fn bus() -> zbus::Result<Proxy<'static>> {
    service("org.freedesktop.DBus", "/org/freedesktop/DBus").await
}
