//! Exporting on one computer and importing on another.

mod files;
mod moving;
mod schedule;

use std::{
    fs,
    io::{Read, Write},
    path::Path,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use skerry_protocol::*;
use tempfile::{NamedTempFile, TempDir};

use crate::rig::Rig;

/// Never edit it: every later version must import it.
const FORMAT_1: &str = include_str!("format-1.jsonl");
const NOTHING: BackupCounts = BackupCounts { chats: 0, notes: 0, skills: 0, playlists: 0 };

struct Exported {
    file: BackupFile,
    _folder: TempDir,
}

impl Exported {
    async fn from(rig: &Rig) -> Self {
        let folder = TempDir::new().unwrap();
        Self { file: rig.settings.export_backup(named(folder.path())).await.unwrap(), _folder: folder }
    }

    async fn import_into(&self, rig: &Rig) -> ImportReport {
        rig.settings.import_backup(self.file.path.clone(), ImportChoices::default()).await.unwrap()
    }

    fn text(&self) -> String {
        let mut text = String::new();
        GzDecoder::new(fs::File::open(&self.file.path).unwrap()).read_to_string(&mut text).unwrap();
        text
    }
}

fn named(path: &Path) -> String {
    path.to_str().unwrap().to_owned()
}

fn packed(text: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(text.as_ref()).unwrap();
    packer.finish().unwrap()
}

async fn import(rig: &Rig, bytes: Vec<u8>, choices: ImportChoices) -> Reply<ImportReport> {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    rig.settings.import_backup(named(file.path()), choices).await
}

fn cellar_as(here: &str) -> ImportChoices {
    let nodes = vec![NodeMatch { name: "cellar".into(), here: Some(here.into()) }];
    ImportChoices { nodes, ..ImportChoices::default() }
}

async fn note(rig: &Rig, title: &str, text: &str) {
    let draft = NoteDraft { id: None, title: title.into(), text: text.into(), redact: false };
    rig.settings.save_note(None, draft).await.unwrap();
}

async fn notes(rig: &Rig) -> Vec<String> {
    rig.settings.notes(None, String::new()).await.unwrap().into_iter().map(|note| note.text).collect()
}

async fn chats(rig: &Rig) -> Vec<Chat> {
    rig.settings.chats(0, 100).await.unwrap()
}

fn skill(manual: &str) -> String {
    format!("---\nname: haiku\ndescription: Answers in a haiku.\n---\n{manual}\n")
}
