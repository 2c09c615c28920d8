//! The node's catalog, and installs and updates from it.

use super::Reads;
use crate::NodeError;

#[derive(Debug, Clone, PartialEq)]
pub struct CatalogApp {
    pub id: String,
    pub title: String,
}

impl Reads<'_> {
    pub async fn catalog(self) -> Result<Vec<CatalogApp>, NodeError> {
        let apps = [("gitea", "Gitea"), ("uptime-kuma", "Uptime Kuma"), ("photoprism", "PhotoPrism")];
        Ok(apps.map(|(id, title)| CatalogApp { id: id.into(), title: title.into() }).to_vec()) // SEED
    }
}
