//! Scanning and searching music, against MPD on the same files.

use std::{
    env, fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;
use skerry_testkit::{Desk, Process, run, try_run};
use tempfile::TempDir;

use crate::{
    music_files::{Blanks, artist},
    programs::{self, timed},
    report::{Comparison, Samples},
};

const SIZES: &str = "2000,20000,200000";
const TARGETS_FROM: usize = 20_000;
const MEMORY_TARGET_FROM: usize = 200_000;
const RESCANS: usize = 5;
/// A kernel may drop files from the page cache once they have been idle for a minute, as the largest
/// library's are while it is made and while MPD reads it. So growth is taken from scans that find them there.
const CACHED_SCANS: usize = 3;
const MOST_SCANS_FOR_THOSE: usize = 9;
/// A track that is not in the page cache costs some 30,000.
const MOST_DISK_BYTES_A_CACHED_TRACK: f64 = 300.0;
const SEARCHES: usize = 21;

#[derive(Default)]
struct Measures {
    scan: Samples,
    rescan: Samples,
    search: Samples,
    memory: Samples,
}

struct FirstScan {
    millis: f64,
    peak_mebibytes: f64,
    disk_bytes_a_track: f64,
}

struct Race<'a> {
    desk: &'a Desk,
    library: &'a Path,
    tracks: usize,
}

pub fn compare() -> Vec<Comparison> {
    let (desk, scratch) = (Desk::new(&programs::folder()), programs::roomy_scratch());
    let (blanks, library) = (Blanks::new(&desk, scratch.path()), scratch.path().join("library"));
    let sizes = env::var("BENCH_TRACKS").unwrap_or(SIZES.to_owned());
    let (mut comparisons, mut smaller) = (Vec::new(), None::<(usize, Samples)>);
    for tracks in
        sizes.split(',').map(|size| size.parse().expect("BENCH_TRACKS is rising numbers with commas"))
    {
        eprintln!("Measuring {tracks} tracks of music.");
        blanks.grow(&library, smaller.as_ref().map_or(0, |(tracks, _)| *tracks), tracks);
        // Or writing them out would slow whoever goes first.
        desk.command("sync").arg("-f").arg(&library).status().expect("sync runs");
        let race = Race { desk: &desk, library: &library, tracks };
        let (ours, theirs) = race.run();
        let mut row = |name: &str, unit, skerry, baseline, target: f64, from| {
            let (name, target) = (format!("{name}, {tracks} tracks"), (tracks >= from).then_some(target));
            comparisons.push(Comparison { name, unit, skerry, baseline, target });
        };
        row("First scan", "ms", ours.scan, theirs.scan, 0.125, TARGETS_FROM);
        row("Rescan", "ms", ours.rescan, theirs.rescan, 0.5, TARGETS_FROM);
        row("Music search", "ms", ours.search, theirs.search, 0.333, TARGETS_FROM);
        row("Scan's peak memory", "MiB", ours.memory, theirs.memory, 1.0, MEMORY_TARGET_FROM);
        let per_track = race.cached_scans().scaled(1000.0 / tracks as f64);
        if let Some((_, before)) = smaller.replace((tracks, per_track.clone())) {
            row("Scan per track", "µs", per_track, before, 1.5, TARGETS_FROM);
        }
    }
    comparisons
}

impl Race<'_> {
    fn run(&self) -> (Measures, Measures) {
        let (mut ours, mut theirs) = (Measures::default(), Measures::default());
        // MPD takes most of a minute over the largest.
        let rounds = if self.tracks >= MEMORY_TARGET_FROM { 1 } else { 5 };
        for round in 0..rounds {
            let mpd = Mpd::start(self.desk, self.library);
            theirs.scan.add(timed(mpd.client().args(["update", "--wait"])).0);
            theirs.memory.add(mpd.peak_mebibytes());
            let songs = run(mpd.client().arg("stats"));
            let counted =
                run(mpd.client().args(["--format", "%track%", "search", "track", "10"])).lines().count();
            assert_eq!(counted * 10, self.tracks, "MPD missed some: {songs}");
            for _ in 0..if rounds == 1 { 3 } else { 1 } {
                let scan = self.first_scan();
                ours.scan.add(scan.millis);
                ours.memory.add(scan.peak_mebibytes);
            }
            if round + 1 == rounds {
                self.rescans_and_searches(&mpd, &mut ours, &mut theirs);
            }
        }
        (ours, theirs)
    }

    /// Where memory is too small for any, those that read least from the disk stand in.
    fn cached_scans(&self) -> Samples {
        let is_cached = |scan: &&FirstScan| scan.disk_bytes_a_track < MOST_DISK_BYTES_A_CACHED_TRACK;
        let mut scans = Vec::new();
        while scans.len() < MOST_SCANS_FOR_THOSE && scans.iter().filter(is_cached).count() < CACHED_SCANS {
            scans.push(self.first_scan());
        }
        scans.sort_by(|a, b| a.disk_bytes_a_track.total_cmp(&b.disk_bytes_a_track));
        scans.iter().take(CACHED_SCANS).map(|scan| scan.millis).collect()
    }

    fn first_scan(&self) -> FirstScan {
        // There is none before the first.
        let _ = fs::remove_dir_all(self.desk.data_folder());
        let (note, skerry) = (self.library.with_file_name("peak"), self.desk.built("skerry"));
        let mut measured = self.desk.command("/usr/bin/time");
        measured.args(["-f", "%M %I", "-o"]).arg(&note).arg(skerry.get_program());
        let millis = self.scan(&mut measured, self.tracks);
        let note = fs::read_to_string(note).expect("time wrote its figures");
        let (peak, blocks) = note.trim().split_once(' ').expect("there are two");
        let disk_bytes_a_track = blocks.parse::<f64>().expect("it is a number") * 512.0 / self.tracks as f64;
        eprintln!(
            "  A scan took {millis:.0} ms, and read {disk_bytes_a_track:.0} bytes a track from the disk."
        );
        FirstScan { millis, peak_mebibytes: mebibytes(peak), disk_bytes_a_track }
    }

    fn scan(&self, skerry: &mut Command, changed: usize) -> f64 {
        let (millis, printed) = timed(skerry.args(["--json", "music", "scan"]).arg(self.library));
        let report: Value = serde_json::from_str(&printed).expect("the report is JSON");
        let place = &report["places"][0];
        assert!(
            report["read"] == changed
                && place["tracks"] == self.tracks
                && place["albums"] == self.tracks / 10,
            "{report}"
        );
        millis
    }

    fn rescans_and_searches(&self, mpd: &Mpd, ours: &mut Measures, theirs: &mut Measures) {
        for _ in 0..RESCANS {
            ours.rescan.add(self.scan(&mut self.desk.built("skerry"), 0));
            theirs.rescan.add(timed(mpd.client().args(["update", "--wait"])).0);
        }
        for round in 0..SEARCHES {
            let name = artist(round % (self.tracks / 40));
            let (millis, by_skerry) =
                timed(self.desk.built("skerry").args(["--json", "music", "search", &name]));
            ours.search.add(millis);
            let (millis, by_mpd) = timed(mpd.client().args(["search", "any", &name]));
            theirs.search.add(millis);
            let mut paths =
                by_mpd.lines().map(|path| path.strip_prefix("library/").expect("it is in the library"));
            assert!(by_mpd.lines().count() >= 40 && paths.all(|path| by_skerry.contains(path)), "for {name}");
        }
    }
}

/// A daemon that is up, with an empty database, and has not yet been told to look at the library.
struct Mpd<'a> {
    desk: &'a Desk,
    daemon: Process,
    socket: PathBuf,
    _folder: TempDir,
}

impl<'a> Mpd<'a> {
    fn start(desk: &'a Desk, library: &Path) -> Self {
        let folder = TempDir::new().expect("a scratch folder is made");
        let [music, database, socket, config] =
            ["music", "database", "socket", "mpd.conf"].map(|name| folder.path().join(name));
        let settings = format!(
            "music_directory {music:?}\ndb_file {database:?}\nbind_to_address {socket:?}\nzeroconf_enabled \"no\"\n\
             log_level \"warning\"\naudio_output {{\ntype \"null\"\nname \"none\"\n}}\n"
        );
        fs::create_dir(&music).and_then(|()| fs::write(&config, settings)).expect("the settings are written");
        let mut daemon =
            Process::start(desk.command("mpd").args(["--no-daemon", "--stderr"]).arg(config), Stdio::null());
        daemon.wait_until(|| {
            try_run(desk.command("mpc").env("MPD_HOST", &socket).args(["update", "--wait"])).is_ok()
        });
        symlink(library, music.join("library")).expect("the library is linked");
        Self { desk, daemon, socket, _folder: folder }
    }

    fn client(&self) -> Command {
        let mut mpc = self.desk.command("mpc");
        mpc.env("MPD_HOST", &self.socket);
        mpc
    }

    fn peak_mebibytes(&self) -> f64 {
        let status =
            fs::read_to_string(format!("/proc/{}/status", self.daemon.id())).expect("MPD is running");
        mebibytes(
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")).expect("Linux reports the peak"),
        )
    }
}

fn mebibytes(kibibytes: &str) -> f64 {
    kibibytes.trim().trim_end_matches(" kB").parse::<f64>().expect("it is a number") / 1024.0
}
