use std::{fs, sync::mpsc, time::Duration};

use skerry_library::{
    folders::{LocalFolder, ReadAt, ScanControl, Source, Tree, Watcher},
    music::{MusicSource, is_wanted},
};
use skerry_protocol::{AlbumId, TrackId};

use crate::rig::Rig;

const SEA: [(&str, &str); 2] = [
    ("A/Sea/1.mp3", "title=One|artist=A|album=Sea|tracknumber=1"),
    ("A/Sea/2.mp3", "title=Two|artist=A|album=Sea|tracknumber=2"),
];

fn ids(rig: &Rig) -> Vec<(TrackId, AlbumId)> {
    rig.tracks().iter().map(|track| (track.id, track.album_id)).collect()
}

#[test]
fn a_rescan_reads_only_what_changed() {
    let rig = Rig::with(&SEA);
    let before = ids(&rig);
    assert_eq!(rig.scan(), 0);
    rig.put(SEA[1].0, "title=Second|artist=A|album=Sea|tracknumber=2");
    rig.put("A/Sea/3.mp3", "title=Three|artist=A|album=Sea|tracknumber=3");
    assert_eq!(rig.scan(), 2);
    assert_eq!(ids(&rig)[..2], before);
    rig.remove(SEA[0].0);
    assert_eq!(rig.scan(), 0);
    assert_eq!(rig.albums(), ["A / Sea: Second, Three"]);
    assert_eq!(rig.catalog().track(before[0].0).unwrap(), None);
    assert_eq!(rig.catalog().track(before[1].0).unwrap(), Some(rig.track("Second")));
}

#[test]
fn ids_survive_renames_swaps_copies_and_a_reindex() {
    let rig = Rig::with(&SEA);
    let before = ids(&rig);
    let steps: [&dyn Fn(); 5] = [
        &|| rig.rename("A/Sea", "B/Ocean"),
        &|| {
            [["1", "x"], ["2", "1"], ["x", "2"]]
                .iter()
                .for_each(|[a, b]| rig.rename(&format!("B/Ocean/{a}.mp3"), &format!("B/Ocean/{b}.mp3")))
        },
        &|| {
            let bytes = fs::read(rig.music.join("B/Ocean/1.mp3")).unwrap();
            rig.remove("B/Ocean/1.mp3");
            rig.scan();
            rig.write("B/Ocean/back from another drive.mp3", bytes);
        },
        &|| rig.put("B/Ocean/1.flac", SEA[0].1),
        &|| rig.library.scanner(&ScanControl::default()).unwrap().distrust().unwrap(),
    ];
    for (number, step) in steps.iter().enumerate() {
        step();
        assert!(rig.scan() > 0);
        assert_eq!(ids(&rig), before, "after step {number}");
    }
}

#[test]
fn a_deleted_tracks_id_goes_to_no_other() {
    let rig = Rig::with(&SEA);
    let gone = rig.track("Two").id;
    rig.remove(SEA[1].0);
    rig.put("A/Sea/3.mp3", "title=Six|artist=A|album=Sea|tracknumber=3");
    rig.scan();
    assert_ne!(rig.track("Six").id, gone);
}

#[test]
fn an_unplugged_drive_deletes_nothing() {
    let rig = Rig::with(&SEA);
    let (before, elsewhere) = (rig.tracks(), rig.home.join("drive"));
    fs::rename(&rig.music, &elsewhere).unwrap();
    for leaves_mount_point in [false, true] {
        if leaves_mount_point {
            fs::create_dir(&rig.music).unwrap();
        }
        rig.scan();
        assert_eq!(rig.tracks().iter().map(|track| track.available).collect::<Vec<_>>(), [false; 2]);
        assert!(rig.place().problem.unwrap().contains("unplugged"));
    }
    fs::rename(&elsewhere, &rig.music).unwrap();
    assert_eq!((rig.scan(), rig.tracks()), (0, before));
}

/// A folder in which `A` is a mount point, with or without its drive.
struct Mounting(LocalFolder, bool);

impl Source for Mounting {
    fn list(&self, wanted: fn(&str) -> bool, control: &ScanControl) -> Result<Tree, String> {
        let mut tree = self.0.list(wanted, control)?;
        tree.dirs.retain(|_| self.1);
        tree.dirs.iter_mut().for_each(|dir| dir.drive = "A".into());
        tree.drives.extend(self.1.then(|| "A".into()));
        Ok(tree)
    }

    fn open(&self, path: &str) -> std::io::Result<Box<dyn ReadAt + '_>> {
        self.0.open(path)
    }
}

impl MusicSource for Mounting {}

#[test]
fn nor_does_one_that_was_mounted_below_the_folder() {
    let rig = Rig::with(&[]);
    rig.put(SEA[0].0, SEA[0].1);
    for is_mounted in [true, false, true] {
        rig.scan_from(&Mounting(rig.folder(), is_mounted), &ScanControl::default()).unwrap();
        assert_eq!(rig.track("One").available, is_mounted);
    }
}

#[test]
fn the_watcher_hears_of_a_new_file() {
    let (rig, (sender, changes)) = (Rig::with(&SEA), mpsc::channel());
    let tell = move || sender.send(()).unwrap_or_default();
    let watcher = Watcher::start(&[rig.music.clone(), rig.music.join("absent")], &rig.home, is_wanted, tell);
    assert_eq!(watcher.unwatched, [rig.music.join("absent")]);
    rig.put("A/Sea/3.mp3", "");
    changes.recv_timeout(Duration::from_secs(60)).unwrap();
}

#[test]
fn any_run_of_changes_ends_as_a_first_scan_would() {
    let mut random = fastrand::Rng::with_seed(11);
    let (rig, mut files) = (Rig::with(&[]), std::collections::BTreeMap::<String, String>::new());
    rig.write("notes.txt", "");
    for step in 0..60 {
        let folder = random.choice(["X", "X/CD1", "X/CD2", "Y", "Y/Z"]).unwrap();
        let path = format!("{folder}/{}.{}", random.u8(1..4), random.choice(["mp3", "flac"]).unwrap());
        let known = random.choice(files.keys()).cloned();
        match (random.u8(..4), known) {
            (0, Some(known)) => {
                rig.remove(&known);
                files.remove(&known);
            }
            (1, Some(known)) => {
                rig.rename(&known, &path);
                let tags = files.remove(&known).unwrap();
                files.insert(path, tags);
            }
            _ => {
                let [title, artist, album] = [3, 2, 2].map(|choices| random.u8(..choices));
                // Each version has its own size, since two writes can fall within one tick of the clock.
                let tags = format!("title=t{title}|artist=a{artist}|album=b{album}|x={}", "x".repeat(step));
                rig.put(&path, &tags);
                files.insert(path, tags);
            }
        }
        if random.bool() {
            rig.scan();
        }
    }
    rig.scan();
    let fresh =
        Rig::with(&files.iter().map(|(path, tags)| (path.as_str(), tags.as_str())).collect::<Vec<_>>());
    let [after_changes, at_once] =
        [&rig, &fresh].map(|rig| rig.albums().into_iter().collect::<std::collections::BTreeSet<_>>());
    assert_eq!(after_changes, at_once);
    let distinct: std::collections::HashSet<_> = ids(&rig).into_iter().map(|(track, _)| track).collect();
    assert_eq!(distinct.len(), fresh.tracks().len());
}
