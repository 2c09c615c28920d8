//! The films, images and podcasts among the node's files.

use std::{collections::VecDeque, time::Duration};

use futures::future::join_all;
use skerry_protocol::{ErrorCode, MediaKind};
use tokio::time::Instant;

use crate::{
    BareFile, ListedItems, MOST_LISTED, MUSIC_FOLDER, NodeError,
    archipelago::Reads,
    files::{FileKind, FilePath},
    kind_of,
};

const FOLDERS_AT_ONCE: usize = 6;
const MOST_FOLDERS: usize = 5_000;
const LONGEST_WALK: Duration = Duration::from_secs(120);

impl Reads<'_> {
    /// Shallow folders first. The Music folder is left to the music index. `is_wanted` says which
    /// names to look at, and `may_go_on` is asked before each round of requests.
    pub async fn media_files(
        self,
        is_wanted: fn(&str) -> bool,
        may_go_on: impl Fn() -> bool,
    ) -> Result<ListedItems, NodeError> {
        let (mut waiting, mut files, mut gap) = (VecDeque::from([FilePath::TOP]), Vec::new(), None);
        let (deadline, mut seen) = (Instant::now() + LONGEST_WALK, 0);
        while !waiting.is_empty() && files.len() <= MOST_LISTED {
            if !may_go_on() {
                return Err(NodeError::Particular(
                    ErrorCode::Closed,
                    "Media was closed meanwhile. Open it under Settings > Access.".to_owned(),
                ));
            }
            if seen >= MOST_FOLDERS || Instant::now() >= deadline {
                gap = Some(format!("Only its first {seen} folders were looked through."));
                break;
            }
            let folders: Vec<_> = waiting.drain(..waiting.len().min(FOLDERS_AT_ONCE)).collect();
            seen += folders.len();
            let listings = join_all(folders.iter().map(|folder| self.folder_entries(folder))).await;
            for (folder, listing) in folders.iter().zip(listings) {
                let entries = match listing {
                    Ok(entries) => entries,
                    Err(error) if *folder == FilePath::TOP || error.code() == ErrorCode::Offline => {
                        return Err(error);
                    }
                    Err(_) => {
                        gap = Some("Some of its folders could not be read. Refresh to try again.".to_owned());
                        continue;
                    }
                };
                for entry in entries.into_iter().filter(|entry| is_wanted(&entry.name)) {
                    let path = folder.spelled_with(&entry.name);
                    if entry.kind == FileKind::Folder {
                        waiting.extend(folder.join(&entry.name).filter(|_| path != MUSIC_FOLDER));
                    } else if !matches!(kind_of(&path, ""), MediaKind::Song | MediaKind::File) {
                        files.push(BareFile { path, size_bytes: entry.size_bytes, modified: entry.modified });
                    }
                }
            }
        }
        let scrubber = self.0.scrubber.clone();
        let adapt = move || ListedItems::of_files(&scrubber, files, gap);
        Ok(tokio::task::spawn_blocking(adapt).await.expect("scrubbing does not panic"))
    }
}
