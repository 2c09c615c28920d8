//! This computer's files: the folders that the owner picked, side by side under one top.

mod private;
mod root;
mod search;

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use async_trait::async_trait;
use skerry_protocol::{ErrorCode, Folder};
use skerry_scrub::Scrubber;
use skerry_store::Home;
use tokio::{sync::Semaphore, time::timeout};

use self::{private::Private, root::Root};
use super::{Entry, FileKind, FilePath, FileSource, Files, FoundFile, Hits, Listing, Query, invalid};
use crate::NodeError;

const DISK_DEADLINE: Duration = Duration::from_secs(15);

/// A call to a dead mount never returns, so only this many threads can be lost to them.
static DISK_THREADS: Semaphore = Semaphore::const_new(16);

#[derive(Clone)]
pub struct PickedFolders {
    folders: Arc<[Folder]>,
    home: Arc<Path>,
}

/// The real path of a folder that may be picked.
pub async fn pickable(path: &str, home: &Home) -> Result<String, NodeError> {
    let (path, home) = (PathBuf::from(path), home.path().to_owned());
    if !path.is_absolute() {
        return Err(invalid("A folder's path must be absolute. Give the whole of it."));
    }
    let missing = || {
        NodeError::Particular(
            ErrorCode::NotFound,
            "There is no folder at that path. Check it, then try again.".into(),
        )
    };
    on_disk(move || {
        let real = path.canonicalize().ok().filter(|real| real.is_dir()).ok_or_else(missing)?;
        if Private::of(&home).map_err(unreadable)?.covers(&real) {
            return Err(invalid("Skerry never shows its own data folder or a keyring. Pick another folder."));
        }
        real.read_dir().map_err(unreadable)?;
        let not_unicode = |_| invalid("That folder's path is not valid Unicode. Rename it, then try again.");
        real.into_os_string().into_string().map_err(not_unicode)
    })
    .await
}

impl PickedFolders {
    pub fn files(folders: Vec<Folder>, home: &Home, scrubber: &Scrubber) -> Files<'static> {
        Files::new(Self { folders: folders.into(), home: home.path().into() }, scrubber)
    }

    /// Runs `work` in the picked folder that `path` starts with, on the rest of it.
    async fn within<T: Send + 'static>(
        &self,
        path: &FilePath,
        work: impl FnOnce(&Root, &Path) -> io::Result<T> + Send + 'static,
    ) -> Result<T, NodeError> {
        let folder = self.folders.iter().find(|folder| path.names().first() == Some(&folder.name));
        let folder = folder.cloned().ok_or_else(|| unreadable(io::ErrorKind::NotFound.into()))?;
        let (inside, home): (PathBuf, _) = (path.names()[1..].iter().collect(), self.home.clone());
        on_disk(move || {
            let private = Private::of(&home).map_err(unreadable)?;
            let root = Root::open(Path::new(&folder.path), &private).map_err(|_| {
                let message = "That folder has moved, or cannot be opened. Reconnect its drive, or add it again \
                               under Settings > Folders.";
                NodeError::Particular(ErrorCode::Node, message.to_owned())
            })?;
            work(&root, &inside).map_err(unreadable)
        })
        .await
    }

    fn tops(&self) -> impl Iterator<Item = Entry> {
        self.folders.iter().map(|folder| Entry::named(&folder.name, FileKind::Folder))
    }
}

#[async_trait]
impl FileSource for PickedFolders {
    async fn entry(&self, folder: &FilePath, name: &str) -> Result<Option<Entry>, NodeError> {
        if folder.names().is_empty() {
            return Ok(self.tops().find(|top| top.name == name));
        }
        let name = name.to_owned();
        self.within(folder, move |root, inside| Ok(root.folder(inside)?.entry(name.as_ref()))).await
    }

    async fn list(&self, folder: &FilePath) -> Result<Listing, NodeError> {
        if folder.names().is_empty() {
            return Ok(Listing::capped(self.tops()));
        }
        let list = |root: &Root, inside: &Path| {
            let folder = root.folder(inside)?;
            Ok(Listing::capped(folder.children()?.filter_map(|child| folder.entry(&child.file_name()))))
        };
        self.within(folder, list).await
    }

    async fn read(&self, file: &FilePath, _: &Entry, limit: usize) -> Result<Option<Vec<u8>>, NodeError> {
        let read = move |root: &Root, inside: &Path| {
            let mut bytes = Vec::new();
            root.file(inside)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
            Ok((bytes.len() <= limit).then_some(bytes))
        };
        self.within(file, read).await
    }

    async fn open(&self, file: &FilePath) -> Result<FoundFile, NodeError> {
        self.within(file, |root, inside| Ok(FoundFile::Here(root.file(inside)?.into_std()))).await
    }

    async fn search(&self, query: &Query) -> Result<Hits, NodeError> {
        let (Self { folders, home }, query) = (self.clone(), query.clone());
        on_disk(move || {
            Ok(search::walk(&folders, &Private::of(&home).map_err(unreadable)?, &query, search::DEADLINE))
        })
        .await
    }
}

async fn on_disk<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, NodeError> + Send + 'static,
) -> Result<T, NodeError> {
    let run = async {
        let thread = DISK_THREADS.acquire().await.expect("it is never closed");
        let work = move || {
            let _thread = thread;
            work()
        };
        tokio::task::spawn_blocking(work).await.expect("reading files does not panic")
    };
    timeout(DISK_DEADLINE, run).await.unwrap_or_else(|_| {
        let message = "The disk did not answer in time. Check for a stuck drive or share, then try again.";
        Err(NodeError::Particular(ErrorCode::Node, message.to_owned()))
    })
}

/// Only the kind is told, because an error's own text may hold a path.
fn unreadable(error: io::Error) -> NodeError {
    let message = match error.kind() {
        io::ErrorKind::NotFound => "That is no longer there. List its folder again.".to_owned(),
        io::ErrorKind::PermissionDenied => {
            "Your account may not read that. Change its permissions, then try again.".to_owned()
        }
        kind => format!("That could not be read ({kind}). Check the disk, then try again."),
    };
    NodeError::Particular(ErrorCode::Node, message)
}
