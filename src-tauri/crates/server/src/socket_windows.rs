//! The desktop's socket on Windows: a named pipe, which only its owner may write to.
//! Its name is random and kept in the data folder, so that no other user can take it first.

use std::{fs, io, mem, path::PathBuf};

use skerry_core::Home;
use tokio::net::windows::named_pipe::{ClientOptions, NamedPipeClient, NamedPipeServer, ServerOptions};
use tokio_util::either::Either;

const NAME_FILE: &str = "desktop.pipe";

pub type Stream = Either<NamedPipeServer, NamedPipeClient>;

/// A pipe needs a runtime, so callers try again until it is served.
pub struct Bound {
    name_file: PathBuf,
}

pub struct Listener {
    name: String,
    waiting: NamedPipeServer,
}

impl Bound {
    /// Forgets any pipe that was there, so the caller must hold the one-instance lock.
    pub fn replace(home: &Home) -> io::Result<Self> {
        let name_file = home.path().join(NAME_FILE);
        fs::write(&name_file, "")?;
        Ok(Self { name_file })
    }

    pub fn listen(self) -> io::Result<Listener> {
        let name = format!(r"\\.\pipe\skerry-{}", uuid::Uuid::new_v4());
        let waiting = ServerOptions::new().first_pipe_instance(true).create(&name)?;
        fs::write(self.name_file, &name)?;
        Ok(Listener { name, waiting })
    }
}

impl Listener {
    pub async fn accept(&mut self) -> io::Result<Stream> {
        let connected = self.waiting.connect().await;
        let taken = mem::replace(&mut self.waiting, ServerOptions::new().create(&self.name)?);
        connected.map(|()| Either::Left(taken))
    }
}

pub async fn connect(home: &Home) -> io::Result<Stream> {
    let name = tokio::fs::read_to_string(home.path().join(NAME_FILE)).await?;
    ClientOptions::new().open(name).map(Either::Right)
}
