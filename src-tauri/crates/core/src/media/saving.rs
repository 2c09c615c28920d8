//! Saves a file into a folder that the owner chose. It gets its name only once it is whole, and
//! never one that is taken.

use std::{
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU32, Ordering},
};

use parking_lot::Mutex;
use skerry_assistant::{Effect, quoted, visible};
use skerry_nodes::pickable;
use skerry_protocol::{
    ErrorCode, Fact, MediaRef, Problem, Received, Reply, Save, SaveId, SaveState, Stake, Update, Wording,
};
use tokio_util::task::AbortOnDropHandle;

use super::{
    append,
    target::{Needs, Target},
    unwritable,
};
use crate::{Core, Door};

const MOST_SAVES: usize = 20;
/// With room for what is added to a name, within the 255 bytes that file systems allow.
const LONGEST_STEM_BYTES: usize = 200;
const LONGEST_EXTENSION_BYTES: usize = 16;
const MOST_NAMESAKES: u32 = 10_000;

#[derive(Default)]
pub(super) struct Saves {
    next_id: AtomicU32,
    entries: Mutex<Vec<Entry>>,
}

struct Entry {
    save: Save,
    needs: Needs,
    folder: PathBuf,
    part: Option<PathBuf>,
    task: Option<AbortOnDropHandle<()>>,
}

impl Door {
    pub(crate) async fn save_into_named(&self, media: MediaRef, folder: &str) -> Reply<SaveId> {
        let folder = pickable(folder, self.core.home()).await?;
        let name = self.core.saved_name(&self.core.target(&media).await?);
        self.confirm_unless_trusted(Wording {
            values: vec![Fact::new("File", quoted(&name)), Fact::new("Folder", quoted(&folder))],
            ..self.question(Stake::Write, "Save this file?".to_owned(), "Save")
        })
        .await?;
        self.core.save_into(media, folder.into()).await
    }
}

impl Core {
    pub(crate) async fn offer_saving(&self, media: MediaRef) -> Reply<()> {
        self.need_windows()?;
        let file_name = self.saved_name(&self.target(&media).await?);
        self.assistant.screen.effect(Effect::ChooseSaveFolder { media, file_name });
        Ok(())
    }

    /// `folder` never comes from the chat window. It returns at once; `saves` has the progress.
    pub async fn save_into(&self, media: MediaRef, folder: PathBuf) -> Reply<SaveId> {
        let target = self.target(&media).await?;
        let id = SaveId(self.media.saves.next_id.fetch_add(1, Ordering::Relaxed));
        let mut entries = self.media.saves.entries.lock();
        let is_same = |entry: &&mut Entry| entry.save.media == media && entry.folder == folder;
        if let Some(entry) =
            entries.iter_mut().filter(is_same).find(|entry| entry.save.state != SaveState::Saved)
        {
            self.start_save(entry);
            return Ok(entry.save.id);
        }
        if entries.len() >= MOST_SAVES {
            let ended =
                entries.iter().position(|entry| !matches!(entry.save.state, SaveState::Running { .. }));
            let message = format!("Skerry saves {MOST_SAVES} files at a time. Wait for one to finish.");
            entries.remove(ended.ok_or_else(|| Problem::new(ErrorCode::Limit, message))?);
        }
        let file_name = self.saved_name(&target);
        let save = Save { id, media, file_name, state: SaveState::Running { progress: Received::default() } };
        let mut entry = Entry { save, needs: target.needs, folder, part: None, task: None };
        self.start_save(&mut entry);
        entries.push(entry);
        Ok(id)
    }

    pub(crate) fn saves(&self) -> Reply<Vec<Save>> {
        let (nodes, entries) = (self.assistant.fleet.nodes()?, self.media.saves.entries.lock());
        Ok(entries
            .iter()
            .filter(|entry| entry.needs.are_met(&nodes))
            .map(|entry| entry.save.clone())
            .collect())
    }

    pub(crate) fn resume_save(&self, id: SaveId) -> Reply<()> {
        self.change_save(id, |entry| self.start_save(entry))
    }

    /// Stops it if it runs, and deletes what is unfinished. A saved file stays.
    pub(crate) async fn dismiss_save(&self, id: SaveId) -> Reply<()> {
        if let Some(task) = self.change_save(id, |entry| entry.task.take())? {
            task.abort();
            let _ = task.await;
        }
        let entry = self.media.saves.entries.lock().extract_if(.., |entry| entry.save.id == id).next();
        if let Some(part) = entry.and_then(|entry| entry.part) {
            // It is absent if the file was saved.
            let _ = tokio::fs::remove_file(part).await;
        }
        self.update(Update::Saves);
        Ok(())
    }

    /// Unless it runs already, or is saved.
    fn start_save(&self, entry: &mut Entry) {
        if entry.task.is_some() && !matches!(entry.save.state, SaveState::Stopped { .. }) {
            return;
        }
        entry.save.state = SaveState::Running { progress: Received::default() };
        let (core, save, folder) = (self.clone(), entry.save.clone(), entry.folder.clone());
        entry.task = Some(AbortOnDropHandle::new(tokio::spawn(async move {
            let saved = core.run_save(&save, &folder).await;
            // This fails only if it has just been dismissed.
            let _ = core.change_save(save.id, |entry| match saved {
                Ok(name) => (entry.save.file_name, entry.save.state) = (name, SaveState::Saved),
                Err(problem) => entry.save.state = SaveState::Stopped { problem },
            });
        })));
        self.update(Update::Saves);
    }

    /// Gives the name that the file got.
    async fn run_save(&self, save: &Save, folder: &Path) -> Reply<String> {
        let target = self.target(&save.media).await?;
        let source = self.open_target(&target).await?;
        // The same each time, so that saving again carries on, after a restart too.
        let mut hasher = DefaultHasher::new();
        (&save.media, source.size()).hash(&mut hasher);
        let part = folder.join(format!("{}.{:08x}.part", save.file_name, hasher.finish() as u32));
        self.change_save(save.id, |entry| entry.part = Some(part.clone()))?;
        let report = |progress: Received| {
            if !target.needs.are_met(&self.assistant.fleet.nodes()?) {
                return Err(Problem::new(
                    ErrorCode::Closed,
                    "Its category was closed. Open it, then resume.",
                ));
            }
            self.change_save(save.id, |entry| entry.save.state = SaveState::Running { progress })
        };
        append(source, &part, &report).await?;
        give_unused_name(&part, &save.file_name).map_err(unwritable)
    }

    fn saved_name(&self, target: &Target) -> String {
        plain_name(&self.assistant.scrubber.outside_text(&target.file_name))
    }

    fn change_save<T>(&self, id: SaveId, change: impl FnOnce(&mut Entry) -> T) -> Reply<T> {
        let changed =
            self.media.saves.entries.lock().iter_mut().find(|entry| entry.save.id == id).map(change);
        self.update(Update::Saves);
        changed
            .ok_or_else(|| Problem::new(ErrorCode::NotFound, "That is no longer being saved. Save it again."))
    }
}

/// One ordinary, visible name on any system, whatever a peer called its file.
fn plain_name(name: &str) -> String {
    let is_plain = |c: char| !r#"/\<>:"|?*"#.contains(c) && visible(&c.to_string()).chars().eq([c]);
    let name: String = name.chars().map(|c| if is_plain(c) && !c.is_control() { c } else { '_' }).collect();
    let (stem, extension) = split_extension(name.trim_matches(['.', ' ']));
    let stem = &stem[..stem.floor_char_boundary(LONGEST_STEM_BYTES)];
    format!("{}{extension}", if stem.is_empty() { "file" } else { stem })
}

/// The extension keeps its dot.
fn split_extension(name: &str) -> (&str, &str) {
    name.split_at(
        name.rfind('.').filter(|dot| name.len() - dot <= LONGEST_EXTENSION_BYTES).unwrap_or(name.len()),
    )
}

/// The name is first taken by an empty file, since a rename would replace whatever had it.
fn give_unused_name(part: &Path, wanted: &str) -> io::Result<String> {
    let (stem, extension) = split_extension(wanted);
    let numbered = (2..MOST_NAMESAKES).map(|number| format!("{stem} ({number}){extension}"));
    for name in [wanted.to_owned()].into_iter().chain(numbered) {
        let path = part.with_file_name(&name);
        match File::create_new(&path).map(drop) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            taken => return taken.and_then(|()| fs::rename(part, path)).map(|()| name),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

#[cfg(test)]
mod tests {
    use super::plain_name;

    #[test]
    fn any_name_becomes_one_visible_name_that_keeps_its_extension() {
        assert_eq!(plain_name("Salt Road (2024) 海.mkv"), "Salt Road (2024) 海.mkv");
        assert_eq!(plain_name("../..\\.bashrc"), "_.._.bashrc");
        assert_eq!(plain_name(".profile"), "profile");
        assert_eq!(plain_name("song\u{202e}3pm.exe\n"), "song_3pm.exe_");
        assert_eq!(plain_name(".."), "file");
        assert_eq!(plain_name(&format!("{}.flac", "é".repeat(300))), format!("{}.flac", "é".repeat(100)));
    }
}
