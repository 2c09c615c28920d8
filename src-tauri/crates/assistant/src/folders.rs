//! The folders that the owner picked on this computer. Skerry's own data is never reached through them.

use std::path::PathBuf;

use skerry_library::folders::LocalFolder;
use skerry_nodes::{Files, PickedFolders};
use skerry_protocol::Reply;
use skerry_store::Preference;

use crate::Assistant;

impl Assistant {
    /// As the file tools see them.
    pub(crate) fn picked_files(&self) -> Reply<Files<'static>> {
        Ok(PickedFolders::files(self.store.preference(Preference::FOLDERS)?, &self.home, &self.scrubber))
    }

    /// A picked folder inside another is walked by itself, or its files would be found twice.
    pub(crate) fn folder_to_walk(&self, path: &str) -> Reply<LocalFolder> {
        let picked = self.store.preference(Preference::FOLDERS)?.into_iter().map(|it| PathBuf::from(it.path));
        Ok(LocalFolder { path: path.into(), without: picked.chain([self.home.path().to_owned()]).collect() })
    }
}
