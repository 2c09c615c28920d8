//! A folder, here or on a node, as a source of the index. It is listed by the music's walkers, and
//! read as the file tools read it, so what they hide is never indexed.

use std::sync::Arc;

use skerry_library::{
    documents::{DocumentSource, Root, is_document},
    folders::{LocalFolder, ScanControl, Source, Tree, joined},
};
use skerry_nodes::Files;
use skerry_protocol::{Category, Reply, reading::Reading};
use skerry_store::NodeRecord;
use tokio::runtime::Handle;

use crate::{Assistant, node_scan::NodeScan};

pub(super) struct Folder {
    /// As the file tools give it.
    name: String,
    place: Place,
}

enum Place {
    Here { folder: LocalFolder, files: Files<'static>, runtime: Handle },
    Node(NodeScan),
}

/// In the order of `roots`. Making them contacts nothing. Call it within the runtime.
pub(super) fn of_each(assistant: &Arc<Assistant>, node: &NodeRecord, roots: &[Root]) -> Reply<Vec<Folder>> {
    let place = |root: &Root| -> Reply<_> {
        if node.remote.is_some() {
            return Ok(Place::Node(NodeScan::new(assistant, node, Category::Files)?));
        }
        Ok(Place::Here {
            folder: assistant.folder_to_walk(&root.path)?,
            files: assistant.picked_files()?,
            runtime: Handle::current(),
        })
    };
    roots.iter().map(|root| Ok(Folder { name: root.name.clone(), place: place(root)? })).collect()
}

impl DocumentSource for Folder {
    fn list(&self, control: &ScanControl) -> Result<Tree, String> {
        match &self.place {
            Place::Here { folder, .. } => folder.list(is_document, control),
            Place::Node(node) => node.walk(&self.name, is_document, control),
        }
    }

    fn read(&self, path: &str, size: u64, from: u32) -> Result<Option<Reading>, String> {
        let path = joined(&self.name, path);
        match &self.place {
            Place::Here { files, runtime, .. } => {
                runtime.block_on(files.read_listed(&path, size, from)).map_err(|error| error.to_string())
            }
            Place::Node(node) => node.ask(async |reads| reads.files().read_listed(&path, size, from).await),
        }
    }
}
