//! The desktop's socket on Unix.

use std::{
    fs::{self, Permissions},
    io,
    os::unix::{
        fs::{PermissionsExt, symlink},
        net,
    },
    path::PathBuf,
};

use skerry_core::Home;
use tempfile::TempDir;
use tokio::net::{UnixListener, UnixStream};

const NAME: &str = "desktop.sock";

pub type Stream = UnixStream;

/// A socket on which callers queue until it is served. It needs no runtime.
pub struct Bound(net::UnixListener);

pub struct Listener(UnixListener);

impl Bound {
    /// Replaces any socket that is there, so the caller must hold the one-instance lock.
    pub fn replace(home: &Home) -> io::Result<Self> {
        let address = Address::of(home)?;
        // If one stays, binding says so.
        let _ = fs::remove_file(&address.path);
        let listener = net::UnixListener::bind(&address.path)?;
        fs::set_permissions(&address.path, Permissions::from_mode(0o600))?;
        listener.set_nonblocking(true)?;
        Ok(Self(listener))
    }

    pub fn listen(self) -> io::Result<Listener> {
        UnixListener::from_std(self.0).map(Listener)
    }
}

impl Listener {
    pub async fn accept(&mut self) -> io::Result<Stream> {
        of_this_user(self.0.accept().await?.0)
    }
}

pub async fn connect(home: &Home) -> io::Result<Stream> {
    let address = Address::of(home)?;
    of_this_user(UnixStream::connect(&address.path).await?)
}

fn of_this_user(stream: Stream) -> io::Result<Stream> {
    if stream.peer_cred()?.uid() == rustix::process::geteuid().as_raw() {
        Ok(stream)
    } else {
        Err(io::Error::new(io::ErrorKind::PermissionDenied, "the other end belongs to another user"))
    }
}

/// A socket's path may have only about a hundred bytes. A deeper data folder is reached through
/// a link that lasts as long as this value.
struct Address {
    path: PathBuf,
    _link_folder: Option<TempDir>,
}

impl Address {
    fn of(home: &Home) -> io::Result<Self> {
        let path = home.path().join(NAME);
        if net::SocketAddr::from_pathname(&path).is_ok() {
            return Ok(Self { path, _link_folder: None });
        }
        // Not `TMPDIR`, which may be just as deep.
        let folder = tempfile::Builder::new()
            .prefix("skerry")
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in("/tmp")?;
        let link = folder.path().join("home");
        symlink(home.path(), &link)?;
        Ok(Self { path: link.join(NAME), _link_folder: Some(folder) })
    }
}
