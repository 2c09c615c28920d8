//! Joins the index of documents to the owner's folders and nodes. Whoever reads through it has
//! checked the grants; a scan checks them itself, and contacts no node whose files are closed.

mod source;

use std::sync::Arc;

use skerry_library::{
    LibraryError,
    documents::{self, DocumentSource, Index, Root},
};
use skerry_protocol::{Category, Reply, ScanProgress, Update};
use skerry_store::{NodeRecord, Preference};

use crate::{
    Assistant, Scan,
    scans::{blocking, briefly},
};

/// What is searched inside on a node, until the owner says otherwise.
const USUAL_FOLDER: &str = "Documents";

#[derive(Clone)]
pub struct Documents(Arc<Assistant>);

impl Assistant {
    pub fn documents(self: &Arc<Self>) -> Documents {
        Documents(self.clone())
    }
}

impl Documents {
    pub fn has_index(&self) -> bool {
        self.library().exists()
    }

    /// Runs `read`, which must not reach a node, on what the index holds of this node.
    pub async fn read<T: Send + 'static>(
        &self,
        node: &NodeRecord,
        read: impl FnOnce(&Index) -> Result<T, LibraryError> + Send + 'static,
    ) -> Reply<T> {
        let (library, roots) = (self.library(), self.roots(node)?);
        briefly(move || read(&library.index(&roots)?)).await
    }

    /// Dropping the future cancels the scan.
    pub async fn scan(&self, node: &NodeRecord, depth: Scan) -> Reply<()> {
        let is_closed = node.remote.is_some() && !node.is_open(Category::Files);
        if is_closed || !self.has_index() && self.roots(node)?.is_empty() {
            return Ok(());
        }
        let listed = self.0.document_scans.list(&self.0.screen, Update::Documents);
        let (documents, node, control) = (self.clone(), node.clone(), listed.control.clone());
        blocking(move || -> Reply<_> {
            let library = documents.library();
            let indexer = library.indexer(&control)?;
            // Only now, because folders may have come or gone while it waited.
            let nodes = documents.0.fleet.nodes()?;
            let kept = nodes.all().iter().map(|node| documents.roots(node)).collect::<Reply<Vec<_>>>()?;
            let roots = documents.roots(&node)?;
            let sources = source::of_each(&documents.0, &node, &roots)?;
            if depth == Scan::Everything {
                indexer.distrust(&roots)?;
            }
            let sources: Vec<_> =
                roots.iter().zip(sources.iter().map(|source| source as &dyn DocumentSource)).collect();
            Ok(indexer.scan(&sources, &kept.concat(), &documents.0.scrubber)?)
        })
        .await
    }

    pub fn progress(&self) -> Option<ScanProgress> {
        self.0.document_scans.progress()
    }

    pub fn cancel(&self) {
        self.0.document_scans.cancel();
    }

    /// The folders whose documents are searched inside.
    pub fn roots(&self, node: &NodeRecord) -> Reply<Vec<Root>> {
        let root = |path, name| Root { node_id: node.id.as_str().to_owned(), path, name };
        if node.remote.is_none() {
            let folders = self.0.store.preference(Preference::FOLDERS)?;
            return Ok(folders.into_iter().map(|folder| root(folder.path, folder.name)).collect());
        }
        let picked = self.0.store.preference(Preference::DOCUMENT_FOLDERS)?.remove(node.id.as_str());
        let folders = picked.unwrap_or_else(|| vec![USUAL_FOLDER.to_owned()]);
        Ok(folders.into_iter().map(|folder| root(folder.clone(), folder)).collect())
    }

    fn library(&self) -> documents::Documents {
        documents::Documents::at(self.0.home.path())
    }
}
