//! What the node's documents say, on either kind of node.

use std::time::Duration;

use skerry_library::{
    LibraryError,
    documents::{Fit, Hits, Index},
};
use skerry_nodes::Document;
use skerry_protocol::{
    Category, DocumentPlace, Millis,
    reading::{Extract, Format},
};

use super::Context;
use crate::{Scan, tools::ToolError};

/// A first scan takes longer, and the answer then says that it is not over. The desktop carries on
/// by itself afterwards, so it can answer sooner.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const LONGEST_WAIT_ON_DESKTOP: Duration = Duration::from_secs(5);
/// One for each node of a search across all of them, and a few.
const MOST_SCANS: usize = 24;
/// How long a scan is trusted where no watcher runs, if nothing speaks against it.
const TRUSTED_FOR: Millis = 60_000;

impl Context {
    /// What the index holds now, unless it has to be scanned first.
    pub async fn passages_if_current(&self, query: &str) -> Result<Option<Hits>, ToolError> {
        // A node tells of no change.
        if self.is_archipelago() {
            return Ok(None);
        }
        let (query, scrubber, is_watched) =
            (query.to_owned(), self.assistant.scrubber.clone(), self.has_windows());
        self.index(move |index| {
            if !index.age()?.is_some_and(|age| is_watched || age < TRUSTED_FOR) {
                return Ok(None);
            }
            let found = index.search(&query, Fit::AllWords, &scrubber)?;
            let is_current = is_watched || !found.hits.is_empty() && !index.is_outdated(&found.hits)?;
            Ok(is_current.then_some(found))
        })
        .await
    }

    pub async fn freshen_documents(&self) -> Result<(), ToolError> {
        self.open(Category::Files)?;
        if self.assistant.document_scans.count() >= MOST_SCANS {
            return Ok(());
        }
        let (documents, node) = (self.assistant.documents(), self.record.clone());
        let scan = tokio::spawn(async move { documents.scan(&node, Scan::Changes).await });
        let wait = if self.has_windows() { LONGEST_WAIT_ON_DESKTOP } else { LONGEST_WAIT };
        match tokio::time::timeout(wait, scan).await {
            Ok(Ok(scanned)) => Ok(scanned?),
            Ok(Err(_)) | Err(_) => Ok(()),
        }
    }

    pub fn is_indexing(&self) -> bool {
        self.assistant
            .documents()
            .progress()
            .is_some_and(|scan| scan.to_read.is_none_or(|all| scan.read < all))
    }

    pub async fn passages(&self, query: &str, fit: Fit) -> Result<Hits, ToolError> {
        let (query, scrubber) = (query.to_owned(), self.assistant.scrubber.clone());
        self.index(move |index| index.search(&query, fit, &scrubber)).await
    }

    /// Each `folder` is as the file tools give it.
    pub async fn document_places(&self) -> Result<Vec<DocumentPlace>, ToolError> {
        let places = self.index(|index| index.places()).await?.into_iter();
        let named = places.zip(self.assistant.documents().roots(&self.record)?);
        Ok(named.map(|(place, root)| DocumentPlace { folder: root.name, ..place }).collect())
    }

    /// For each path, why the index could not read it.
    pub async fn problems_with(&self, paths: Vec<String>) -> Result<Vec<Option<String>>, ToolError> {
        if !self.assistant.documents().has_index() {
            return Ok(vec![None; paths.len()]);
        }
        self.index(move |index| paths.iter().map(|path| index.problem_with(path)).collect()).await
    }

    /// The index's copy of an unchanged document, which saves fetching and parsing it for every page.
    pub async fn indexed_text(&self, document: &Document) -> Result<Option<Extract>, ToolError> {
        let is_worth_it = !matches!(document.format(), Format::Text | Format::Archive)
            && document.path.opens
            && self.assistant.documents().has_index();
        let Some(stamp) = document.size_and_time().filter(|_| is_worth_it) else { return Ok(None) };
        let (path, scrubber) = (document.path.text.clone(), self.assistant.scrubber.clone());
        // Again, for the secrets that were not known when it was indexed.
        let scrubbed =
            move |kept: Extract| Extract { text: scrubber.outside_text(&kept.text).into_owned(), ..kept };
        self.index(move |index| Ok(index.text(&path, stamp)?.map(scrubbed))).await
    }

    pub fn node_name(&self) -> &str {
        &self.record.name
    }

    async fn index<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Index) -> Result<T, LibraryError> + Send + 'static,
    ) -> Result<T, ToolError> {
        self.open(Category::Files)?;
        Ok(self.assistant.documents().read(&self.record, read).await?)
    }
}
