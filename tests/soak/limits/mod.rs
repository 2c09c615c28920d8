//! Nodes, models, files and clocks that go too far, against programs whose memory is capped.

mod bad_node;
mod clocks;
mod documents;
mod inputs;

use std::{
    fs::{self, File},
    process::Stdio,
    time::{Duration, Instant},
};

use serde_json::Value;
use tokio::{process::Command, time::timeout};

use crate::harness::{App, Rig};

/// Of a debug build, with its threads' stacks.
const MEMORY_CAP: u64 = 256 << 20;
const QUICKLY: Duration = Duration::from_secs(10);

#[derive(Debug)]
struct Ran {
    /// `None` if a signal ended it, as running out of memory does.
    code: Option<i32>,
    printed: String,
    took: Duration,
}

impl Ran {
    #[track_caller]
    fn says(self, code: i32, words: &str) -> Self {
        assert!(
            self.code == Some(code) && self.printed.contains(words),
            "not {code} and {words:?}: {self:?}"
        );
        self
    }

    #[track_caller]
    fn within(self, limit: Duration) -> Self {
        assert!(self.took < limit, "{self:?}");
        self
    }

    fn events(&self, kind: &str) -> usize {
        let events = self.printed.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        events.filter(|event| event["type"] == kind).count()
    }
}

fn capped(rig: &Rig, args: &[&str]) -> Command {
    let skerry = rig.desk.built("skerry");
    let mut command = Command::from(rig.desk.command("prlimit"));
    command.envs(skerry.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command.arg(format!("--data={MEMORY_CAP}")).arg(skerry.get_program()).args(args).kill_on_drop(true);
    command
}

/// From here on a command's work is done in the app. Its cap comes on top of what WebKit has set aside.
async fn capped_desktop(rig: &Rig) -> App<'_> {
    let app = rig.launch().await;
    let status = fs::read_to_string(format!("/proc/{}/status", app.id())).unwrap();
    let kib = status.lines().find_map(|line| line.strip_prefix("VmData:")?.strip_suffix("kB")).unwrap();
    let cap = kib.trim().parse::<u64>().unwrap() * 1024 + MEMORY_CAP;
    skerry_testkit::run(
        rig.desk.command("prlimit").args([format!("--pid={}", app.id()), format!("--data={cap}")]),
    );
    app
}

async fn finish(mut command: Command) -> Ran {
    let started = Instant::now();
    let output = timeout(Duration::from_secs(90), command.output()).await.expect("it ends").unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    Ran { code: output.status.code(), printed, took: started.elapsed() }
}

async fn run(rig: &Rig, args: &[&str]) -> Ran {
    finish(capped(rig, args)).await
}

/// One line of zero bytes that is larger than the cap, and takes no room on the disk.
fn huge_line() -> Stdio {
    tempfile::tempfile().and_then(|file: File| file.set_len(300 << 20).map(|()| file)).unwrap().into()
}
