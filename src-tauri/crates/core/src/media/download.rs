//! Copies a source to a file that may already hold its start.

use std::{
    io,
    path::Path,
    time::{Duration, Instant},
};

use futures::TryStreamExt;
use skerry_assistant::bytes;
use skerry_protocol::{ErrorCode, Problem, Received, Reply};
use tokio::{fs::File, io::AsyncWriteExt};

use super::Source;

/// Left free, so that a download never takes the room that chats need.
const SPARE_BYTES: u64 = 200_000_000;
/// Of each end of an unfinished file, to tell whether its source is still the same.
const COMPARED_BYTES: u64 = 32 << 10;
pub(crate) const BETWEEN_REPORTS: Duration = Duration::from_millis(300);

/// Returns once `part` is whole and flushed. An error from `report` stops it.
pub(crate) async fn append(
    source: Source,
    part: &Path,
    report: &(dyn Fn(Received) -> Reply<()> + Sync),
) -> Reply<()> {
    let mut options = File::options();
    #[cfg(unix)]
    options.custom_flags(rustix::fs::OFlags::NOFOLLOW.bits() as i32);
    let mut file = options.create(true).append(true).open(part).await.map_err(unwritable)?;
    let held = file.metadata().await.map_err(unwritable)?.len();
    let total_bytes = source.size();
    let resumes = held > 0 && held <= total_bytes && ends_match(&source, part, held).await?;
    let mut received = Received { bytes: if resumes { held } else { 0 }, total_bytes };
    file.set_len(received.bytes).await.map_err(unwritable)?;
    ensure_room(part, total_bytes - received.bytes)?;
    report(received)?;

    let (mut chunks, mut reported) = (source.read(received.bytes..total_bytes).await?, Instant::now());
    while let Some(chunk) = chunks.try_next().await? {
        file.write_all(&chunk).await.map_err(unwritable)?;
        // The write is only queued until then, and the file's length is where the next try starts.
        file.flush().await.map_err(unwritable)?;
        received.bytes += chunk.len() as u64;
        if reported.elapsed() > BETWEEN_REPORTS {
            report(received)?;
            reported = Instant::now();
        }
    }
    if received.bytes < total_bytes {
        return Err(Problem::new(ErrorCode::Storage, "The file changed while it was read. Try again."));
    }
    file.sync_all().await.map_err(unwritable)
}

/// A node gives no checksum. Edited tags show at the start, and another file where the two would join.
async fn ends_match(source: &Source, part: &Path, held: u64) -> Reply<bool> {
    let length = held.min(COMPARED_BYTES);
    for range in [0..length, held - length..held] {
        let kept = Source::at(part).await?.bytes(range.clone()).await?;
        if kept != source.try_clone().await?.bytes(range).await? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// On the disk that holds `path`.
pub(crate) fn ensure_room(path: &Path, needed: u64) -> Reply<()> {
    let room = fs4::available_space(path).map_err(unwritable)?.saturating_sub(SPARE_BYTES);
    if needed > room {
        let (needed, room) = (bytes(needed), bytes(room));
        let message =
            format!("This needs {needed}, and the disk has room for {room}. Free some space first.");
        return Err(Problem::new(ErrorCode::Limit, message));
    }
    Ok(())
}

pub(crate) fn unwritable(error: io::Error) -> Problem {
    let message = format!("The file could not be written ({}). Check the disk and the folder.", error.kind());
    Problem::new(ErrorCode::Storage, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_unfinished_file_is_carried_on_only_if_both_its_ends_still_match() {
        const HELD: usize = 100_000;
        let folder = tempfile::tempdir().unwrap();
        let (whole, part) = (folder.path().join("whole"), folder.path().join("part"));
        let content: Vec<u8> = (0..50_000_u32).flat_map(u32::to_le_bytes).collect();
        std::fs::write(&whole, &content).unwrap();

        for (changed, starts_at) in [(None, HELD as u64), (Some(0), 0), (Some(HELD - 1), 0)] {
            let mut start = content[..HELD].to_vec();
            if let Some(index) = changed {
                start[index] ^= 1;
            }
            std::fs::write(&part, start).unwrap();
            let first = std::sync::OnceLock::new();
            let report = |received: Received| {
                first.get_or_init(|| received.bytes);
                Ok(())
            };

            append(Source::at(&whole).await.unwrap(), &part, &report).await.unwrap();

            assert_eq!(first.get(), Some(&starts_at), "{changed:?}");
            assert!(std::fs::read(&part).unwrap() == content, "{changed:?}");
        }
    }

    #[tokio::test]
    async fn a_file_larger_than_the_disk_is_refused_before_a_byte_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let (whole, part) = (folder.path().join("whole"), folder.path().join("part"));
        std::fs::write(&whole, "start").unwrap();
        let source = Source::Disk { file: File::open(whole).await.unwrap(), size: u64::MAX };

        let refusal = append(source, &part, &|_| Ok(())).await.unwrap_err();

        assert_eq!((refusal.code, std::fs::read(part).unwrap()), (ErrorCode::Limit, Vec::new()));
    }
}
