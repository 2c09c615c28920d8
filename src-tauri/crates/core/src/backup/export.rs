//! Writes a backup. It is the owner's own copy, so closed categories are in it too.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use jiff::{Timestamp, tz::TimeZone};
use skerry_assistant::{HarmlessPreferences, counted, quoted};
use skerry_protocol::{BackupCounts, BackupFile, ErrorCode, Fact, Millis, Problem, Reply, Stake, Wording};
use skerry_store::{Outgoing, Salvaged};

use super::{
    Stop,
    entry::Entry,
    file::Writer,
    on_disk,
    vetting::{self, Vetting},
};
use crate::{Core, Door};

pub const WHAT_IT_HOLDS: &str =
    "It holds every chat and note, from closed categories too, and is not encrypted.";

/// What a chat or a table that cannot be read does to a backup.
#[derive(Clone, Copy, PartialEq)]
pub enum Unreadable {
    /// An export is how the rest gets out of a damaged database.
    IsLeftOut,
    /// A schedule would delete whole backups to make room for lesser ones.
    Fails,
}

impl Unreadable {
    /// `None` if `what` is left out, which `remarks` then says.
    fn admit<T>(self, read: Reply<T>, what: &str, remarks: &mut Vec<String>) -> Reply<Option<T>> {
        if read.is_err() && self == Self::IsLeftOut {
            remarks.push(lacking(what));
            return Ok(None);
        }
        read.map(Some)
    }

    fn admit_rest<T>(self, read: Salvaged<T>, what: &str, remarks: &mut Vec<String>) -> Reply<Vec<T>> {
        self.admit(read.fault.map_or(Ok(()), |fault| Err(fault.into())), what, remarks)?;
        Ok(read.items)
    }
}

fn lacking(what: &str) -> String {
    format!(
        "This backup lacks {what} that could not be read. Keep your earlier backups, and run `skerry doctor`."
    )
}

impl Door {
    pub(crate) async fn export_to(&self, path: &str) -> Reply<BackupFile> {
        let (core, wanted) = (self.core.clone(), PathBuf::from(path));
        let path = on_disk(move |_| core.unused_path(&wanted)).await?;
        self.confirm_unless_trusted(Wording {
            values: vec![Fact::new("File", quoted(&path.to_string_lossy()))],
            consequences: vec![WHAT_IT_HOLDS.to_owned()],
            ..self.question(Stake::Access, "Export a backup?".to_owned(), "Export")
        })
        .await?;
        self.core.write_backup(path, Unreadable::IsLeftOut).await
    }
}

impl Core {
    /// `wanted` itself, or if that is a folder a new name in it.
    pub(super) fn unused_path(&self, wanted: &Path) -> Reply<PathBuf> {
        let invalid = |message: String| Err(Problem::new(ErrorCode::Invalid, message));
        let is_folder = wanted.is_dir();
        let folder = if is_folder { Some(wanted) } else { wanted.parent() };
        // A name that ends in a separator was meant as a folder.
        let is_named_folder = wanted.to_string_lossy().ends_with(std::path::is_separator);
        let folder = folder.filter(|folder| folder.is_absolute() && (is_folder || !is_named_folder));
        let Some(folder) = folder.and_then(|folder| folder.canonicalize().ok()) else {
            return invalid(format!(
                "There is no folder for {}. Make it, or choose another.",
                wanted.display()
            ));
        };
        if folder.starts_with(self.home().path()) {
            return invalid(
                "A backup in Skerry's data folder would be lost with it. Choose another folder.".into(),
            );
        }
        if is_folder {
            let time = Timestamp::now().to_zoned(TimeZone::system()).strftime("%F-%H%M%S").to_string();
            let suffixes = [String::new()].into_iter().chain((2..).map(|number| format!("-{number}")));
            let mut paths = suffixes.map(|suffix| folder.join(format!("skerry-{time}{suffix}.jsonl.gz")));
            return Ok(paths.find(|path| !path.exists()).expect("the names never run out"));
        }
        if wanted.symlink_metadata().is_ok() {
            return invalid(format!(
                "{} is there already. Choose another name, or a folder.",
                wanted.display()
            ));
        }
        Ok(wanted.to_owned())
    }

    pub(super) async fn write_backup(&self, path: PathBuf, unreadable: Unreadable) -> Reply<BackupFile> {
        let outgoing = Outgoing::open(self.home())?;
        let (mut entries, mut remarks) = (Vec::new(), Vec::new());
        let settings = HarmlessPreferences::read(&self.assistant.store).map(Entry::Settings);
        entries.extend(unreadable.admit(settings, "settings", &mut remarks)?);
        let steps = self.set_up_steps().map(Entry::SetUp);
        entries.extend(unreadable.admit(steps, "a list of nodes, models and folders", &mut remarks)?);
        // Neither a locked keyring nor a damaged index is a reason to go without a backup.
        if let Err(problem) = self.assistant.models.recall_secrets(None).await {
            remarks.push(format!("Its text was scrubbed, but not compared with the keyring. {problem}"));
        }
        for mut playlist in unreadable.admit_rest(outgoing.playlists(), "playlists", &mut remarks)? {
            match self.assistant.music().portable(playlist.items.clone()).await {
                Ok(items) => playlist.items = items,
                Err(problem) => remarks
                    .push(format!("The songs of {} lack their folders. {problem}", quoted(&playlist.name))),
            }
            entries.push(Entry::Playlist(playlist));
        }
        let (core, made_at) = (self.clone(), skerry_store::now());
        let mut file =
            on_disk(move |stop| core.write_entries(&path, made_at, entries, &outgoing, unreadable, stop))
                .await?;
        file.remarks.extend(remarks);
        Ok(file)
    }

    fn write_entries(
        &self,
        path: &Path,
        made_at: Millis,
        mut entries: Vec<Entry>,
        outgoing: &Outgoing,
        unreadable: Unreadable,
        stop: &Stop,
    ) -> Reply<BackupFile> {
        let (shelf, mut remarks) = (self.assistant.skills(), Vec::new());
        for name in shelf.own_names()? {
            match shelf.text(&name) {
                Ok(text) => entries.push(Entry::Skill { name, text }),
                Err(problem) => remarks.push(format!("The skill {} is left out. {problem}", quoted(&name))),
            }
        }
        let notes = unreadable.admit_rest(outgoing.notes(), "notes", &mut remarks)?;
        entries.extend(notes.into_iter().map(Entry::Note));
        let ids = unreadable.admit_rest(outgoing.chat_ids(), "chats", &mut remarks)?;
        let chats = ids.iter().map(|id| outgoing.chat(id).map(|chat| Entry::Chat(chat.into())));

        let vetting = Vetting { scrubber: &self.assistant.scrubber, node_names: &HashMap::new() };
        let (mut writer, mut holds) = (Writer::create(path, made_at)?, BackupCounts::default());
        let mut lost_chats = 0;
        for entry in entries.into_iter().map(Ok).chain(chats) {
            stop.check()?;
            if entry.is_err() && unreadable == Unreadable::IsLeftOut {
                lost_chats += 1;
                continue;
            }
            let mut entry = entry?;
            // One such entry would keep all the rest from being imported.
            match vetting.clean(&mut entry).and_then(|()| vetting::check(&entry)) {
                Ok(()) => {
                    entry.count_in(&mut holds);
                    writer.write(&entry)?;
                }
                Err(reason) => remarks.push(format!("{} is left out. {reason}", entry.title())),
            }
        }
        if lost_chats > 0 {
            remarks.push(lacking(&counted(lost_chats, "chat")));
        }
        let size_bytes = writer.finish()?;
        Ok(BackupFile { path: path.to_string_lossy().into_owned(), made_at, size_bytes, holds, remarks })
    }
}
