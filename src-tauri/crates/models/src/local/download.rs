//! The model files that Skerry fetches. A file gets its final name only once its SHA-256 is the
//! catalog's, and until then a download can go on from where it stopped.

use std::{
    fs::{self, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use sha2::{Digest, Sha256};
use skerry_net::{Deadlines, NetError, Outside};
use skerry_protocol::InstallStage;
use tokio::{
    fs::File,
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
};

use super::{Entry, LocalError, OnProgress, catalog::is_plain_name, web};
use crate::error::quotable;

pub(crate) const DOWNLOAD_DEADLINES: Deadlines = Deadlines {
    first_byte: Duration::from_secs(60),
    idle: Duration::from_secs(120),
    total: Duration::from_secs(24 * 3600),
};

/// Left free, so that a model never takes the room that chats need.
const SPARE_BYTES: u64 = 200_000_000;
const HASH_BUFFER_BYTES: usize = 1 << 20;

pub struct Downloads {
    folder: PathBuf,
}

impl Downloads {
    /// Does no I/O.
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn file_of(&self, id: &str) -> PathBuf {
        self.folder.join(id).join("model.gguf")
    }

    pub fn bytes_held(&self, entry: &Entry) -> u64 {
        length(&self.file_of(&entry.id)).max(length(&self.part_of(entry)))
    }

    /// Drop the future to cancel.
    pub async fn fetch(
        &self,
        entry: &Entry,
        outside: &Outside,
        on_progress: OnProgress<'_>,
    ) -> Result<PathBuf, LocalError> {
        let _alone = self.lock()?;
        let (whole, part) = (self.file_of(&entry.id), self.part_of(entry));
        if is_intact(&whole, entry, on_progress).await? {
            return Ok(whole);
        }
        fs::create_dir_all(self.folder.join(&entry.id))?;
        let fetched = match self.complete(&part, entry, outside, on_progress).await {
            Ok(()) if !is_intact(&part, entry, on_progress).await? => Err(LocalError::Corrupt),
            other => other,
        };
        if fetched == Err(LocalError::Corrupt) {
            fs::remove_file(&part)?;
        }
        fetched?;
        fs::rename(&part, &whole)?;
        Ok(whole)
    }

    /// The model's file, or what there is of it.
    pub fn delete(&self, id: &str) -> Result<(), LocalError> {
        let folder = self.folder.join(id);
        if !is_plain_name(id) || !folder.is_dir() {
            return Err(LocalError::NotDownloaded(quotable(id)));
        }
        let _alone = self.lock()?;
        Ok(fs::remove_dir_all(folder)?)
    }

    /// Named by its hash, so that a changed catalog never goes on with another file's start.
    fn part_of(&self, entry: &Entry) -> PathBuf {
        self.folder.join(&entry.id).join(format!("{}.part", entry.sha256))
    }

    fn lock(&self) -> Result<fs::File, LocalError> {
        fs::create_dir_all(&self.folder)?;
        let lock = fs::File::create(self.folder.join(".lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => Err(LocalError::Busy),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// Goes on by itself after a broken connection, for as long as each try gets further.
    async fn complete(
        &self,
        part: &Path,
        entry: &Entry,
        outside: &Outside,
        on_progress: OnProgress<'_>,
    ) -> Result<(), LocalError> {
        while let Some(missing @ 1..) = entry.size_bytes.checked_sub(length(part)) {
            self.check_room(missing)?;
            let before = length(part);
            let outcome = append(part, entry, outside, on_progress).await;
            if !matches!(outcome, Err(LocalError::Network { .. })) || length(part) <= before {
                return outcome;
            }
        }
        Ok(())
    }

    fn check_room(&self, missing: u64) -> Result<(), LocalError> {
        let (needed, free) = (missing.saturating_add(SPARE_BYTES), fs4::available_space(&self.folder)?);
        if needed > free {
            return Err(LocalError::NoRoom { needed_mb: needed / 1_000_000, free_mb: free / 1_000_000 });
        }
        Ok(())
    }
}

async fn append(
    part: &Path,
    entry: &Entry,
    outside: &Outside,
    on_progress: OnProgress<'_>,
) -> Result<(), LocalError> {
    let mut done = length(part);
    on_progress(InstallStage::Downloading, done, entry.size_bytes);
    let mut response = web::get(&entry.url, done, outside, DOWNLOAD_DEADLINES).await?;
    let mut file = File::options().create(true).append(true).open(part).await?;
    if response.status() == 200 && done > 0 {
        file.set_len(0).await?;
        done = 0;
    }
    while let Some(chunk) = response.chunk().await.map_err(|why| web::failed(&entry.url, why))? {
        done += chunk.len() as u64;
        if done > entry.size_bytes {
            return Err(LocalError::Corrupt);
        }
        file.write_all(&chunk).await?;
        // The write is only queued until then, and the file's length is where the next try starts.
        file.flush().await?;
        on_progress(InstallStage::Downloading, done, entry.size_bytes);
    }
    if done < entry.size_bytes {
        return Err(web::failed(&entry.url, NetError::Broken));
    }
    Ok(file.sync_all().await?)
}

async fn is_intact(path: &Path, entry: &Entry, on_progress: OnProgress<'_>) -> io::Result<bool> {
    if length(path) != entry.size_bytes {
        return Ok(false);
    }
    let mut reader = BufReader::with_capacity(HASH_BUFFER_BYTES, File::open(path).await?);
    let (mut hash, mut done) = (Sha256::new(), 0);
    while let chunk @ [_, ..] = reader.fill_buf().await? {
        let read = chunk.len();
        hash.update(chunk);
        reader.consume(read);
        done += read as u64;
        on_progress(InstallStage::Checking, done, entry.size_bytes);
    }
    Ok(hex::encode(hash.finalize()).eq_ignore_ascii_case(&entry.sha256))
}

fn length(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}
