//! Scanning and searching music, against MPD on the same files.

use std::{
    env, fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use serde_json::Value;
use skerry_testkit::{Desk, Process, run, try_run};
use tempfile::TempDir;

use crate::{
    music_files::{Blanks, artist},
    report::{Comparison, Samples},
};

const SIZES: &str = "2000,20000,200000";
const TARGETS_FROM: usize = 20_000;
const MEMORY_TARGET_FROM: usize = 200_000;
const RESCANS: usize = 5;
const SEARCHES: usize = 21;

#[derive(Default)]
struct Measures {
    scan: Samples,
    rescan: Samples,
    search: Samples,
    memory: Samples,
}

struct Race<'a> {
    desk: &'a Desk,
    library: &'a Path,
    tracks: usize,
}

pub fn compare() -> Vec<Comparison> {
    let this_program = env::current_exe().expect("the program has a path");
    let binaries = this_program.ancestors().nth(2).expect("examples are in the build folder");
    // Not in the system's scratch folder, which may be memory and too small.
    let (desk, scratch) = (Desk::new(binaries), TempDir::new_in(binaries).expect("a scratch folder is made"));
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
        let (ours, theirs) = Race { desk: &desk, library: &library, tracks }.run();
        let mut row = |name: &str, unit, skerry, baseline, target: f64, from| {
            let (name, target) = (format!("{name}, {tracks} tracks"), (tracks >= from).then_some(target));
            comparisons.push(Comparison { name, unit, skerry, baseline, target });
        };
        row("First scan", "ms", ours.scan.clone(), theirs.scan, 0.125, TARGETS_FROM);
        row("Rescan", "ms", ours.rescan, theirs.rescan, 0.5, TARGETS_FROM);
        row("Music search", "ms", ours.search, theirs.search, 0.333, TARGETS_FROM);
        row("Scan's peak memory", "MiB", ours.memory, theirs.memory, 1.0, MEMORY_TARGET_FROM);
        let per_track = ours.scan.scaled(1000.0 / tracks as f64);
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
                self.first_scan(&mut ours);
            }
            if round + 1 == rounds {
                self.rescans_and_searches(&mpd, &mut ours, &mut theirs);
            }
        }
        (ours, theirs)
    }

    fn first_scan(&self, ours: &mut Measures) {
        // There is none before the first.
        let _ = fs::remove_dir_all(self.desk.data_folder());
        let (note, skerry) = (self.library.with_file_name("peak"), self.desk.built("skerry"));
        let mut measured = self.desk.command("/usr/bin/time");
        measured.args(["-f", "%M", "-o"]).arg(&note).arg(skerry.get_program());
        ours.scan.add(self.scan(&mut measured, self.tracks));
        ours.memory.add(mebibytes(&fs::read_to_string(note).expect("time wrote its figure")));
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

/// Milliseconds from start to exit, and what it printed.
pub fn timed(command: &mut Command) -> (f64, String) {
    let started = Instant::now();
    let output = command.output().expect("the command starts");
    let millis = started.elapsed().as_secs_f64() * 1000.0;
    assert!(output.status.success(), "{command:?} failed: {output:?}");
    (millis, String::from_utf8_lossy(&output.stdout).into_owned())
}
