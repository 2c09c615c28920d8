//! Reads what has changed on one shelf and makes its rows, on any thread.

use std::collections::HashMap;

use parking_lot::Mutex;
use rayon::prelude::*;
use rusqlite::Connection;
use skerry_protocol::SkippedFile;
use skerry_scrub::Scrubber;

use super::{
    departures::likeness,
    plan::Job,
    rows::{AlbumRows, FileRow, ShelfRows},
    stored::{self, StoredFile},
};
use crate::{
    database::{to_json, to_json_list},
    error::Result,
    folders::{Entry, ScanControl},
    music::{
        MusicSource, Tags,
        albums::{Song, complete, group},
        is_audio,
        tags::{self, TagScrubber, Unread},
    },
};

/// Below this, the files of a shelf are not worth sharing among threads.
const FILES_PER_TASK: usize = 64;

struct Outcome {
    song: Option<Song<FileRow>>,
    skipped: Option<SkippedFile>,
    was_read: bool,
    /// False if the next scan should try again.
    is_settled: bool,
}

pub(super) fn shelf(
    job: Job,
    before: &Mutex<Connection>,
    control: &ScanControl,
    scrubber: &Scrubber,
) -> Result<ShelfRows> {
    let stored = job.stored_id.map(|id| stored::files(&before.lock(), id)).transpose()?.unwrap_or_default();
    let mut stored: HashMap<_, _> = stored.into_iter().map(|file| (file.path.clone(), file)).collect();
    let (audio, pictures): (Vec<_>, Vec<_>) = job.files().partition(|(_, entry)| is_audio(&entry.name));
    let audio: Vec<_> = audio.into_iter().map(|(path, entry)| (stored.remove(&path), path, entry)).collect();
    let outcomes = audio.into_par_iter().with_min_len(FILES_PER_TASK).map_init(
        || TagScrubber::new(scrubber),
        |scrubber, (stored, path, entry)| {
            let outcome = (!control.is_cancelled()).then(|| file(job.source, path, entry, stored, scrubber));
            control.add_read(1);
            outcome
        },
    );
    let outcomes: Vec<_> = outcomes.collect();
    control.check()?;

    let (mut songs, mut skipped, mut read, mut is_settled) = (Vec::new(), Vec::new(), 0, true);
    for outcome in outcomes.into_iter().flatten() {
        songs.extend(outcome.song);
        skipped.extend(outcome.skipped);
        read += u32::from(outcome.was_read);
        is_settled &= outcome.is_settled;
    }
    let pictures: Vec<_> = pictures.into_iter().map(|(path, entry)| (path, entry.size)).collect();
    Ok(ShelfRows {
        root: job.root_id,
        stored_id: job.stored_id,
        drive: job.dirs[0].drive.clone(),
        digest: job.digest,
        is_settled,
        pictures: to_json_list(&pictures),
        skipped: to_json_list(&skipped),
        albums: group(songs, &job.path, job.root.name())
            .into_iter()
            .map(|album| AlbumRows::new(album, job.root))
            .collect(),
        read,
        path: job.path,
    })
}

fn file(
    source: &dyn MusicSource,
    path: String,
    entry: &Entry,
    stored: Option<StoredFile>,
    scrubber: &mut TagScrubber,
) -> Outcome {
    let ids = stored.as_ref().map(|file| file.ids);
    let is_current =
        stored.as_ref().is_some_and(|file| file.version == Some(entry.version) && file.size == entry.size);
    let stored = stored.map(|file| file.tags);
    let (tags, reason, is_settled) = if is_current {
        (stored, None, true)
    } else {
        let indexed = source.indexed(&path);
        match read(source, &path, entry, indexed.as_ref()) {
            Ok(tags) => (Some(tags.or(indexed.unwrap_or_default())), None, true),
            Err(Unread::NotAudio) => (indexed, Some("cut off, damaged or not audio".to_owned()), true),
            // The fault may pass, so what was known of the file stays.
            Err(Unread::Failed(error)) => {
                (stored.or(indexed), Some(format!("cannot be read: {error}")), false)
            }
        }
    };
    let skipped = reason.filter(|_| tags.is_none()).map(|reason| SkippedFile { path: path.clone(), reason });
    let song = tags.map(|tags| {
        let tags = scrubber.scrubbed(tags);
        let file = FileRow {
            size: entry.size,
            version: is_settled.then_some(entry.version),
            identity: entry.identity,
            likeness: likeness(&path, entry.size, &tags),
            tags: to_json(&tags),
            ids,
        };
        Song { tags: complete(tags, &path), path, file }
    });
    Outcome { song, skipped, was_read: !is_current, is_settled }
}

fn read(
    source: &dyn MusicSource,
    path: &str,
    entry: &Entry,
    indexed: Option<&Tags>,
) -> std::result::Result<Tags, Unread> {
    if entry.size == 0 {
        return Err(Unread::Failed(std::io::Error::other("only an index lists it")));
    }
    let file = source.open(path).map_err(Unread::Failed)?;
    tags::read(&*file, entry.size, &entry.name, indexed.is_none_or(|tags| tags.millis.is_none()))
}
