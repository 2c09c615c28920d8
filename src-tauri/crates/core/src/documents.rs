//! The index of documents as Settings and the command line manage it. Searching it is a tool.

use std::sync::Arc;

use skerry_assistant::{Scan, quoted};
use skerry_library::folders::is_below;
use skerry_nodes::Node;
use skerry_protocol::{Category, DocumentPlace, DocumentStatus, ErrorCode, Problem, Reply, Update};
use skerry_store::{NodeRecord, Preference};
use tokio::sync::Notify;

use crate::{Core, Door, access::closed, folders::MOST_FOLDERS};

impl Core {
    /// Scans this computer's folders each time that the music's upkeep finds them `due`. It never returns.
    pub(crate) async fn keep_documents_fresh(self, due: Arc<Notify>) {
        loop {
            due.notified().await;
            let scan = async {
                for computer in
                    self.assistant.fleet.nodes()?.all().iter().filter(|node| node.remote.is_none())
                {
                    self.assistant.documents().scan(computer, Scan::Changes).await?;
                }
                Reply::Ok(())
            };
            if let Err(problem) = scan.await
                && problem.code != ErrorCode::Cancelled
            {
                tracing::error!(%problem, "could not scan the documents");
            }
        }
    }
}

impl Door {
    pub(crate) async fn describe_documents(&self, node: Option<&str>) -> Reply<DocumentStatus> {
        let documents = self.core.assistant.documents();
        let mut status = DocumentStatus { scan: documents.progress(), places: Vec::new() };
        for node in self.document_nodes(node)? {
            let places = if documents.has_index() {
                documents.read(&node, |index| index.places()).await?
            } else {
                let unscanned = documents.roots(&node)?.into_iter();
                unscanned
                    .map(|root| DocumentPlace { folder: root.path, ..DocumentPlace::default() })
                    .collect()
            };
            status
                .places
                .extend(places.into_iter().map(|place| DocumentPlace { node: node.name.clone(), ..place }));
        }
        Ok(status)
    }

    pub(crate) async fn index_documents(&self, node: Option<&str>, reindex: bool) -> Reply<DocumentStatus> {
        let depth = if reindex { Scan::Everything } else { Scan::Changes };
        for node in self.document_nodes(node)? {
            self.core.assistant.documents().scan(&node, depth).await?;
        }
        self.describe_documents(node).await
    }

    /// This widens nothing: whoever may read a node's files may already read these.
    pub(crate) async fn pick_document_folder(
        &self,
        node: Option<&str>,
        folder: &str,
        is_searched: bool,
    ) -> Reply<()> {
        let (assistant, node) = (&self.core.assistant, self.core.record(node)?);
        let client = assistant.fleet.client(&node)?;
        let Node::Archipelago(archipelago) = &*client else {
            let message =
                "Every folder of this computer is searched inside. Use `skerry folder`, or name a node.";
            return Err(Problem::new(ErrorCode::Invalid, message));
        };
        let mut folders: Vec<_> =
            assistant.documents().roots(&node)?.into_iter().map(|root| root.path).collect();
        if is_searched {
            check_open(&node)?;
            let path = archipelago.reads().files().list(folder).await?.path;
            add(&mut folders, path.text)?;
        } else {
            let index = folders.iter().position(|known| known.eq_ignore_ascii_case(folder.trim_matches('/')));
            let message =
                "No such folder is searched inside on that node. `skerry documents status` lists them.";
            folders.remove(index.ok_or_else(|| Problem::new(ErrorCode::NotFound, message))?);
        }
        assistant.store.edit_preference(Preference::DOCUMENT_FOLDERS, |all| {
            all.insert(node.id.as_str().into(), folders)
        })?;
        self.core.update(Update::Documents);
        Ok(())
    }

    /// The named node, or else this computer and each node whose files are open.
    fn document_nodes(&self, name: Option<&str>) -> Reply<Vec<NodeRecord>> {
        if name.is_some() {
            let node = self.core.record(name)?;
            return check_open(&node).map(|()| vec![node]);
        }
        let nodes = self.core.assistant.fleet.nodes()?;
        Ok(nodes.all().iter().filter(|node| check_open(node).is_ok()).cloned().collect())
    }
}

/// A door that manages this computer's folders needs no grant to see what their scan found.
fn check_open(node: &NodeRecord) -> Reply<()> {
    if node.remote.is_some() && !node.is_open(Category::Files) {
        return Err(closed(Category::Files, &node.name));
    }
    Ok(())
}

/// A folder takes the place of those within it, or their documents would be found twice.
fn add(folders: &mut Vec<String>, new: String) -> Reply<()> {
    if new.is_empty() {
        return Err(Problem::new(ErrorCode::Invalid, "Name a folder of the node, such as Documents."));
    }
    folders.retain(|known| !is_below(known, &new));
    if let Some(outer) = folders.iter().find(|known| is_below(&new, known)) {
        return Err(Problem::new(
            ErrorCode::Invalid,
            format!("That is searched already, within {}. Name another folder.", quoted(outer)),
        ));
    }
    if folders.len() >= MOST_FOLDERS {
        let message =
            format!("Skerry searches inside {MOST_FOLDERS} folders of a node at most. Remove one first.");
        return Err(Problem::new(ErrorCode::Limit, message));
    }
    folders.push(new);
    Ok(())
}
