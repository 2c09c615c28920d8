use skerry_protocol::{Folder, Reply};

use crate::Door;

impl Door {
    pub(crate) fn list_folders(&self) -> Reply<Vec<Folder>> {
        unreachable!("SEED")
    }

    pub(crate) async fn share_folder(&self, _path: &str) -> Reply<Folder> {
        unreachable!("SEED")
    }

    pub(crate) fn unshare_folder(&self, _folder: &str) -> Reply<()> {
        unreachable!("SEED")
    }
}
