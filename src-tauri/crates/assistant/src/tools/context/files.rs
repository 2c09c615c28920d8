//! The node's files, on either kind of node.

use skerry_nodes::{Files, PickedFolders};
use skerry_protocol::Category;
use skerry_store::Preference;

use super::Context;
use crate::tools::ToolError;

impl Context {
    /// `None` on this computer while no folder is picked.
    pub fn files(&self) -> Result<Option<Files<'_>>, ToolError> {
        if self.is_archipelago() {
            return Ok(Some(self.reads(Category::Files)?.files()));
        }
        self.open(Category::Files)?;
        let assistant = &self.assistant;
        let folders = assistant.store.preference(Preference::FOLDERS)?;
        Ok((!folders.is_empty()).then(|| PickedFolders::files(folders, &assistant.home, &assistant.scrubber)))
    }
}
