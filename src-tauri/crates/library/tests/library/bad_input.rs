use std::{
    ffi::OsStr,
    fs, io,
    os::unix::{ffi::OsStrExt, fs::symlink},
};

use skerry_library::{
    LibraryError,
    folders::{LocalFolder, ReadAt, ScanControl, Source, Tree},
    music::MusicSource,
};
use skerry_store::Fault;
use skerry_testkit::{Audio, fuzz, text_under};

use crate::rig::{Rig, query};

const GOOD: (&str, &str) = ("A/Sea/1.mp3", "title=Tide|artist=A|album=Sea");

/// A folder that calls `opening` before each file is opened.
struct Hooked<F>(LocalFolder, F);

impl<F: Fn(&str) -> io::Result<()> + Sync> Source for Hooked<F> {
    fn list(&self, wanted: fn(&str) -> bool, control: &ScanControl) -> Result<Tree, String> {
        self.0.list(wanted, control)
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn ReadAt + '_>> {
        self.1(path).and_then(|()| self.0.open(path))
    }
}

impl<F: Fn(&str) -> io::Result<()> + Sync> MusicSource for Hooked<F> {}

fn skipped(rig: &Rig) -> Vec<String> {
    let top = rig.roots[0].path.len() + 1;
    rig.place().skipped.iter().map(|file| format!("{}: {}", &file.path[top..], file.reason)).collect()
}

#[test]
fn a_secret_in_a_tag_never_reaches_the_index() {
    let rig = Rig::with(&[("A/1.mp3", "title=Demo rpcpassword=Zq81xPlover|artist=A|album=Top Secret: Live")]);

    let track = &rig.tracks()[0];
    assert_eq!(track.title, "Demo rpcpassword=[redacted]");
    assert_eq!(track.album, "Top Secret: Live");
    assert!(!text_under(&rig.home).to_lowercase().contains("zq81xplover"));
}

#[test]
fn the_scan_finishes_and_says_what_it_skipped_each_time() {
    let rig = Rig::with(&[GOOD]);
    let audio = Audio::tagged(GOOD.1);
    rig.write("A/Sea/._1.mp3", [0, 5, 22, 7]);
    rig.write("cut.flac", &audio.flac()[..30]);
    rig.write("cut.mp3", &audio.mp3()[..40]);
    rig.write("empty.ogg", "");
    rig.write("words.m4a", "not audio at all, only words ".repeat(50));
    rig.write(".git/x.mp3", audio.mp3());
    fs::write(rig.music.join(OsStr::from_bytes(b"caf\xe9.mp3")), audio.mp3()).unwrap();
    symlink(&rig.music, rig.music.join("A/up")).unwrap();
    symlink("self", rig.music.join("self")).unwrap();
    symlink(&rig.home, rig.music.join("out")).unwrap();
    for read in [3, 0] {
        assert_eq!(rig.scan(), read);
        assert_eq!(rig.albums(), ["A / Sea: Tide"]);
        assert_eq!(
            skipped(&rig),
            [
                "A/Sea/._1.mp3: macOS metadata for another file",
                "A/up: a symbolic link that loops",
                "caf\u{fffd}.mp3: its name is not valid UTF-8; rename it",
                "cut.flac: cut off, damaged or not audio",
                "cut.mp3: cut off, damaged or not audio",
                "empty.ogg: empty",
                "out: a symbolic link that leads outside this folder; add its target as a folder",
                "self: a symbolic link that is broken or loops",
                "words.m4a: cut off, damaged or not audio",
            ]
        );
    }
}

#[test]
fn a_huge_picture_does_not_cost_the_track() {
    let rig = Rig::with(&[]);
    rig.write("a.mp3", Audio::tagged(GOOD.1).with_picture(&vec![7; 20 << 20]).mp3());
    rig.scan();
    assert_eq!(rig.albums(), ["A / Sea: Tide"]);
    assert_eq!(rig.catalog().cover(rig.track("Tide").album_id, &rig.folder()).unwrap(), None);
}

#[test]
fn an_unreadable_file_is_tried_again_and_one_known_before_is_kept() {
    let rig = Rig::with(&[GOOD]);
    rig.put(GOOD.0, "title=Ebb tide|artist=A|album=Sea");
    rig.put("A/Sea/2.mp3", "title=Two|artist=A|album=Sea");
    let denied = Hooked(rig.folder(), |_: &str| Err(io::ErrorKind::PermissionDenied.into()));
    rig.scan_from(&denied, &ScanControl::default()).unwrap();
    assert_eq!(rig.albums(), ["A / Sea: Tide"]);
    assert_eq!(skipped(&rig), ["A/Sea/2.mp3: cannot be read: permission denied"]);
    rig.scan();
    assert_eq!(rig.albums(), ["A / Sea: Ebb tide, Two"]);
}

#[test]
fn a_cancelled_scan_is_completed_by_the_next_with_ids_intact() {
    let rig = Rig::with(&[GOOD]);
    let id = rig.track("Tide").id;
    rig.rename(GOOD.0, "moved/1.mp3");
    (0..40).for_each(|album| rig.put(&format!("{album}/1.mp3"), &format!("title={album}|album={album}")));
    let control = ScanControl::default();
    let stopping = Hooked(rig.folder(), |path: &str| {
        if path.starts_with("moved") {
            control.cancel();
        }
        Ok(())
    });
    assert!(matches!(rig.scan_from(&stopping, &control), Err(LibraryError::Cancelled)));
    let kept = rig.tracks().len() as u32;
    assert_eq!(rig.scan(), 41 - kept);
    assert_eq!((rig.tracks().len(), rig.track("Tide").id), (41, id));
}

#[test]
fn a_second_scanner_waits_for_the_first() {
    let (rig, first, second) = (Rig::with(&[]), ScanControl::default(), ScanControl::default());
    let _scanner = rig.library.scanner(&first).unwrap();
    let lock = fs::File::open(rig.home.join("scanner.lock")).unwrap();
    assert!(matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)));
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| rig.library.scanner(&second).map(drop));
        second.cancel();
        assert!(matches!(waiting.join().unwrap(), Err(LibraryError::Cancelled)));
    });
}

#[test]
fn a_damaged_index_is_set_aside_by_a_reindex_and_a_newer_one_is_left_alone() {
    let (rig, control) = (Rig::with(&[GOOD]), ScanControl::default());
    let path = rig.home.join("library.db");
    fs::write(&path, "not a database ".repeat(100)).unwrap();
    assert!(matches!(
        rig.library.catalog(&rig.roots),
        Err(LibraryError::Refused { fault: Fault::Damaged(_), .. })
    ));
    rig.library.scanner(&control).unwrap().distrust().unwrap();
    assert_eq!(rig.scan(), 1);
    assert!(rig.home.join("library.db.damaged").exists());

    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    assert!(matches!(
        rig.library.scanner(&control).unwrap().distrust(),
        Err(LibraryError::Refused { fault: Fault::TooNew, .. })
    ));
}

#[test]
fn every_fuzzed_file_is_either_listed_or_skipped_and_every_fuzzed_search_runs() {
    let good = [("title", "Tide"), ("artist", "A feat. B"), ("album", "Sea (CD 1)"), ("date", "1999-01-02")];
    for mut mutator in fuzz(1) {
        let rig = Rig::with(&[]);
        for number in 0..400 {
            let name = format!("{number}/{number}.{}", ["mp3", "flac"][number % 2]);
            let tags =
                good.map(|(key, value)| format!("{key}={}", mutator.text(&[value]).replace(['|', '='], "")));
            let bytes = Audio::tagged(&tags.join("|")).with_picture(&[1; 40]).named(&name);
            let (head, sound) = bytes.split_at(300);
            rig.write(&name, [&mutator.bytes(head), &sound[..mutator.random.usize(1..2000)]].concat());
        }
        rig.scan();
        assert_eq!(rig.tracks().len() + rig.place().skipped.len(), 400);
        for _ in 0..50 {
            rig.catalog().tracks(&query(&mutator.text(&["tide sea", "\"A feat. B\""])), None).unwrap();
        }
    }
}
