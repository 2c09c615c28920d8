//! One run of the binary, and everything that it prints.

use std::{
    fs::File,
    io::{Read, Write},
    os::fd::OwnedFd,
    process::Stdio,
    time::Duration,
};

use rustix::{
    fs::{Mode, OFlags},
    process::{Pid, Signal, kill_process},
    pty::{self, OpenptFlags},
    termios::{LocalModes, tcgetattr},
};
use serde_json::Value;
use tokio::{
    process::{Child, Command},
    sync::watch,
};

pub struct Running {
    child: Child,
    /// Standard input, or the keyboard of the terminal.
    input: Option<File>,
    stdout: Capture,
    stderr: Capture,
}

#[derive(Debug)]
pub struct Finished {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    /// On a terminal, all that the screen got.
    pub stdout: String,
    pub stderr: String,
}

struct Capture(watch::Receiver<Vec<u8>>);

impl Running {
    pub fn piped(mut command: Command) -> Self {
        let [stdin, stdout, stderr] = [(); 3].map(|()| std::io::pipe().unwrap());
        let child = command.stdin(stdin.0).stdout(stdout.1).stderr(stderr.1).spawn().unwrap();
        let input = Some(OwnedFd::from(stdin.1).into());
        Self { child, input, stdout: Capture::of(stdout.0), stderr: Capture::of(stderr.0) }
    }

    /// The command must take its standard input as its controlling terminal.
    pub fn on_terminal(mut command: Command) -> Self {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let terminal = || Stdio::from(rustix::fs::open(&name, flags, Mode::empty()).unwrap());
        let child = command.stdin(terminal()).stdout(terminal()).stderr(terminal()).spawn().unwrap();
        let master = File::from(master);
        let stdout = Capture::of(master.try_clone().unwrap());
        Self { child, input: Some(master), stdout, stderr: Capture::of(std::io::empty()) }
    }

    pub fn send(&mut self, input: impl AsRef<[u8]>) {
        // A command that needs no input may be gone already.
        let _ = self.input.as_ref().unwrap().write_all(input.as_ref());
    }

    /// Returns all that has been printed so far.
    pub async fn expect(&mut self, text: &str) -> String {
        let has_text = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).contains(text);
        let appeared = in_time(self.stdout.0.wait_for(has_text)).await.is_ok();
        assert!(appeared, "{text:?} is not in:\n{}{}", self.stdout.text(), self.stderr.text());
        self.stdout.text()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_raw(self.child.id().unwrap() as i32).unwrap(), signal).unwrap();
    }

    pub async fn echoes_after_exit(&mut self) -> bool {
        in_time(self.child.wait()).await.unwrap();
        tcgetattr(self.input.as_ref().unwrap()).unwrap().local_modes.contains(LocalModes::ECHO)
    }

    pub async fn finish(mut self) -> Finished {
        self.input = None;
        let code = in_time(self.child.wait()).await.unwrap().code();
        Finished { code, stdout: self.stdout.whole().await, stderr: self.stderr.whole().await }
    }
}

impl Capture {
    fn of(mut stream: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = watch::channel(Vec::new());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = stream.read(&mut buffer) {
                sender.send_modify(|bytes| bytes.extend(&buffer[..count]));
            }
        });
        Self(receiver)
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.0.borrow()).into_owned()
    }

    async fn whole(mut self) -> String {
        while in_time(self.0.changed()).await.is_ok() {}
        self.text()
    }
}

impl Finished {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.printed().contains(text), "{text:?} is not in:\n{}", self.printed());
        self
    }

    pub fn printed(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    /// Standard output as one JSON value.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each event of a type.
    pub fn events(&self, kind: &str, field: &str) -> Vec<Value> {
        self.json_lines()
            .iter()
            .filter(|event| event["type"] == kind)
            .map(|event| event[field].clone())
            .collect()
    }

    pub fn outcomes(&self) -> Vec<Value> {
        self.events("tool_result", "outcome")
    }
}

pub async fn in_time<T>(wait: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(60), wait).await.expect("it happens within a minute")
}
