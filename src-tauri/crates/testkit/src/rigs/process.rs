//! Child processes under a deadline. Output goes to files: a daemon that inherited a pipe would keep it open.

use std::fs::File;
use std::io::{Read, Seek};
use std::os::unix::fs::FileExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// Generous, because a machine that is running tests is busy.
const DEADLINE: Duration = Duration::from_secs(90);
const POLL: Duration = Duration::from_millis(10);
const MAX_OUTPUT_BYTES: u64 = 1 << 20;

/// Killed when dropped.
pub struct Process {
    name: String,
    child: Child,
    stdout: File,
    stderr: File,
}

impl Process {
    pub fn start(command: &mut Command, stdin: Stdio) -> Self {
        let name = format!("{:?} {:?}", command.get_program(), command.get_args().collect::<Vec<_>>());
        let [stdout, stderr] = [(); 2].map(|()| tempfile::tempfile().expect("a scratch file is made"));
        let share = |file: &File| file.try_clone().expect("a file handle is copied");
        let spawned = command.stdin(stdin).stdout(share(&stdout)).stderr(share(&stderr)).spawn();
        let child = spawned.unwrap_or_else(|error| panic!("{name} did not start; is it installed? {error}"));
        Self { name, child, stdout, stderr }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// For a server, which has no way to announce that it is ready.
    pub fn wait_until(&mut self, mut ready: impl FnMut() -> bool) {
        let outcome = poll(|| if ready() { Some(true) } else { self.exit_status().map(|_| false) });
        assert!(outcome == Some(true), "{} did not become ready: {}", self.name, read(&mut self.stderr));
    }

    /// What it printed, or why it failed.
    pub fn finish(mut self) -> Result<String, String> {
        match poll(|| self.exit_status()) {
            Some(status) if status.success() => Ok(read(&mut self.stdout)),
            Some(status) => Err(format!("{} ended with {status}: {}", self.name, read(&mut self.stderr))),
            None => Err(format!("{} took longer than {DEADLINE:?}", self.name)),
        }
    }

    /// The latest that it wrote to standard error. The file's position is the child's too, and stays put.
    pub fn end_of_errors(&self) -> String {
        let length = self.stderr.metadata().expect("the scratch file is there").len();
        let start = length.saturating_sub(MAX_OUTPUT_BYTES);
        let mut bytes = vec![0; (length - start) as usize];
        self.stderr.read_exact_at(&mut bytes, start).expect("the output is read");
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().expect("a child can be waited for")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A process that the code under test started.
#[derive(Debug, Clone, Copy, PartialEq, serde::Deserialize)]
pub struct Stranger(pub u32);

impl Stranger {
    pub fn is_running(self) -> bool {
        self.signal("0").is_ok()
    }

    pub fn kill(self) {
        self.signal("KILL").expect("the process is there to be killed");
    }

    pub async fn wait_until_gone(self) {
        eventually("the process to end", || !self.is_running()).await;
    }

    /// `name` is such as `STOP`.
    pub fn signal(self, name: &str) -> Result<String, String> {
        try_run(Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.0)]))
    }
}

/// For what another process does, which no event announces.
pub async fn eventually(awaited: &str, mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(started.elapsed() < DEADLINE, "gave up waiting for {awaited}");
        tokio::time::sleep(POLL).await;
    }
}

pub fn try_run(command: &mut Command) -> Result<String, String> {
    Process::start(command, Stdio::null()).finish()
}

pub fn run(command: &mut Command) -> String {
    try_run(command).unwrap_or_else(|why| panic!("{why}"))
}

fn poll<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    while started.elapsed() < DEADLINE {
        if let Some(found) = look() {
            return Some(found);
        }
        std::thread::sleep(POLL);
    }
    None
}

fn read(file: &mut File) -> String {
    let mut bytes = Vec::new();
    file.rewind()
        .and_then(|()| file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes))
        .expect("the output is read");
    String::from_utf8_lossy(&bytes).trim().to_owned()
}
