use std::{fs, path::PathBuf};

use skerry_library::{
    LibraryError,
    folders::{LocalFolder, ScanControl},
    music::{Catalog, Library, MusicSource, Root},
};
use skerry_protocol::*;
use skerry_testkit::Audio;
use tempfile::TempDir;

/// One folder of music, and an index of it.
pub struct Rig {
    pub music: PathBuf,
    pub home: PathBuf,
    pub library: Library,
    pub roots: [Root; 1],
    _scratch: TempDir,
}

impl Rig {
    /// Each file is a path and its tags. It is scanned.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = TempDir::new().unwrap();
        let [music, home] = ["Music", "home"].map(|name| scratch.path().canonicalize().unwrap().join(name));
        [&music, &home].into_iter().try_for_each(fs::create_dir).unwrap();
        let path = music.to_str().unwrap().to_owned();
        let root =
            Root { node_id: "here".into(), node_name: "here".into(), origin: MusicOrigin::Folder, path };
        let rig = Self { library: Library::at(&home), music, home, roots: [root], _scratch: scratch };
        files.iter().for_each(|(path, tags)| rig.put(path, tags));
        rig.scan();
        rig
    }

    pub fn put(&self, path: &str, tags: &str) {
        self.write(path, Audio::tagged(tags).named(path));
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.room_for(path), bytes).unwrap();
    }

    pub fn rename(&self, from: &str, to: &str) {
        fs::rename(self.music.join(from), self.room_for(to)).unwrap();
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.music.join(path)).unwrap();
    }

    pub fn folder(&self) -> LocalFolder {
        LocalFolder { path: self.music.clone(), without: Vec::new() }
    }

    /// How many files it read.
    pub fn scan(&self) -> u32 {
        self.scan_from(&self.folder(), &ScanControl::default()).unwrap()
    }

    pub fn scan_from(&self, source: &dyn MusicSource, control: &ScanControl) -> Result<u32, LibraryError> {
        self.library.scanner(control)?.scan(&[(&self.roots[0], source)], &self.roots, &Default::default())
    }

    pub fn catalog(&self) -> Catalog<'_> {
        self.library.catalog(&self.roots).unwrap()
    }

    pub fn tracks(&self) -> Vec<Track> {
        self.catalog().tracks(&query(""), None).unwrap().items
    }

    pub fn track(&self, title: &str) -> Track {
        self.tracks()
            .into_iter()
            .find(|track| track.title == title)
            .unwrap_or_else(|| panic!("no {title}: {:?}", self.albums()))
    }

    /// As "Artist / Album: first, second".
    pub fn albums(&self) -> Vec<String> {
        let catalog = self.catalog();
        let line = |album: Album| {
            let tracks = catalog.tracks(&query(""), Some(album.id)).unwrap().items;
            let titles: Vec<_> = tracks.into_iter().map(|track| track.title).collect();
            format!("{} / {}: {}", album.artist.unwrap_or_default(), album.title, titles.join(", "))
        };
        catalog.albums(&query(""), None).unwrap().items.into_iter().map(line).collect()
    }

    pub fn artists(&self) -> Vec<String> {
        self.catalog().artists(&query("")).unwrap().items.into_iter().map(|artist| artist.name).collect()
    }

    pub fn place(&self) -> MusicPlace {
        self.catalog().places().unwrap().remove(0)
    }

    fn room_for(&self, path: &str) -> PathBuf {
        let path = self.music.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }
}

pub fn query(text: &str) -> MusicQuery {
    MusicQuery { node: None, text: text.into(), order: None, offset: 0, limit: MAX_PAGE_ITEMS }
}
