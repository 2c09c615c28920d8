//! The one owner of llama-server: a shell that runs `keeper.sh` and holds the lock.
//!
//! Every Skerry process that uses the server holds the write end of a named pipe, the lifeline. The
//! keeper kills the server when the last one closes, so it outlives none of them, even after SIGKILL,
//! and ends under none of them. A parent-death signal could do neither: it follows one thread.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
};

use secrecy::SecretString;
use tokio::process::{Child, Command};

use super::pipes;

const LIFELINE: &str = "lifeline";
const TICKET: &str = "ticket";
const LOG: &str = "log";
const MAX_LOG_BYTES: u64 = 1 << 20;

#[derive(Debug)]
pub struct Keeper {
    pub folder: PathBuf,
}

/// While any exists, the server runs.
#[derive(Debug)]
pub struct Lifeline(File);

/// How to reach the running server.
pub struct Ticket {
    pub port: u16,
    pub key: SecretString,
    /// What it was started with.
    pub fingerprint: String,
}

impl Keeper {
    /// `None` if a keeper is there already. The address is added to `arguments`.
    pub async fn start(
        &self,
        fingerprint: &str,
        program: &Path,
        arguments: &[String],
    ) -> io::Result<Option<(Child, Lifeline)>> {
        let Some(lock) = self.lock("lock", File::try_lock)? else { return Ok(None) };
        pipes::make_anew(&self.folder, [TICKET, LIFELINE]).await?;
        let watched = self.pipe(LIFELINE, true, false)?;
        let lifeline = Lifeline(self.pipe(LIFELINE, false, true)?);
        pipes::let_wait(&watched)?;
        let log = File::options().create(true).append(true).open(self.folder.join(LOG))?;
        log.set_len(0)?;

        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
        let key = uuid::Uuid::new_v4().simple().to_string();
        let mut command = Command::new("/bin/sh");
        command.args(["-c", include_str!("keeper.sh"), "skerry-keeper"]).arg(program).args(arguments);
        command.args(["--host", "127.0.0.1", "--port", &port.to_string()]);
        // Any flag can also be set this way, and some give the server tools that skip the gate.
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"LLAMA_"))
        {
            command.env_remove(name);
        }
        // Every user can read a process's arguments, but only its owner its environment.
        command.env("LLAMA_API_KEY", &key).env("SKERRY_TICKET", format!("{port} {key} {fingerprint}"));
        // In a group of its own, which Ctrl-C does not reach and which the keeper can kill whole.
        #[cfg(unix)]
        command.process_group(0);
        command.current_dir(&self.folder).stdin(watched).stdout(lock).stderr(log);
        Ok(Some((command.spawn()?, lifeline)))
    }

    /// `None` if no server runs.
    pub fn hold(&self) -> Option<Lifeline> {
        self.pipe(LIFELINE, false, true).ok().map(Lifeline)
    }

    /// `None` also for the instant in which another process is reading it.
    pub fn ticket(&self) -> Option<Ticket> {
        let (mut pipe, mut buffer) = (self.pipe(TICKET, true, true).ok()?, [0; 256]);
        let length = pipe.read(&mut buffer).ok()?;
        pipe.write_all(&buffer[..length]).ok()?;
        let mut words = str::from_utf8(&buffer[..length]).ok()?.split(' ');
        Some(Ticket {
            port: words.next()?.parse().ok()?,
            key: words.next()?.into(),
            fingerprint: words.next()?.into(),
        })
    }

    /// `None` if it is taken.
    pub fn lock(&self, name: &str, take: fn(&File) -> Result<(), TryLockError>) -> io::Result<Option<File>> {
        fs::create_dir_all(&self.folder)?;
        let file = File::create(self.folder.join(name))?;
        match take(&file) {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// The first error is the cause, and those after it only its effects.
    pub fn last_words(&self) -> String {
        let log = fs::read(self.folder.join(LOG)).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let error = log.lines().find_map(|line| line.find("error").map(|start| &line[start..]));
        error.or(log.lines().last()).unwrap_or_default().to_owned()
    }

    pub fn cap_log(&self) -> io::Result<()> {
        let log = File::options().create(true).append(true).open(self.folder.join(LOG))?;
        if log.metadata()?.len() > MAX_LOG_BYTES { log.set_len(0) } else { Ok(()) }
    }

    fn pipe(&self, name: &str, read: bool, write: bool) -> io::Result<File> {
        pipes::open(File::options().read(read).write(write), &self.folder.join(name))
    }
}

impl Lifeline {
    /// Stops the server, whoever else holds it.
    pub fn cut(mut self) {
        // It fails only if the server has ended already.
        let _ = self.0.write_all(b"\n");
    }
}
