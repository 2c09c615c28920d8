//! A scratch computer for the built programs: a screen, a keyring, a data folder and a browser
//! that only takes notes. Nothing started on it can reach a default address or the owner's files.

use std::ffi::OsStr;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use super::process::{Process, run};
use super::{FakeClock, Keyring, Screen};
use crate::{RefusingAddress, SimNode};

pub struct Desk {
    pub screen: Screen,
    pub keyring: Keyring,
    /// Both refuse every connection until they are set.
    pub ollama_host: String,
    pub docker_host: String,
    /// For the workspace's own programs.
    pub clock: Option<FakeClock>,
    binaries: PathBuf,
    _nowhere: RefusingAddress,
}

impl Desk {
    /// `binaries` is Cargo's output folder, such as `target/debug`.
    pub fn new(binaries: &Path) -> Self {
        let (keyring, nowhere) = (Keyring::unlocked(), RefusingAddress::reserve());
        let browser = keyring.home().join("bin/xdg-open");
        fs::create_dir(keyring.home().join("bin"))
            .and_then(|()| fs::write(&browser, "#!/bin/sh\necho \"$1\" >>\"$HOME/browsed\"\n"))
            .and_then(|()| fs::set_permissions(&browser, fs::Permissions::from_mode(0o755)))
            .expect("the browser is written");
        Self {
            screen: Screen::start(),
            keyring,
            ollama_host: nowhere.url(),
            docker_host: nowhere.docker_host(),
            clock: None,
            binaries: binaries.to_owned(),
            _nowhere: nowhere,
        }
    }

    pub fn data_folder(&self) -> PathBuf {
        self.keyring.home().join("skerry")
    }

    /// The addresses that have been opened in the browser.
    pub fn browsed(&self) -> Vec<String> {
        let notes = fs::read_to_string(self.keyring.home().join("browsed")).unwrap_or_default();
        notes.lines().map(str::to_owned).collect()
    }

    /// One of the workspace's own programs, by its path under `binaries`.
    pub fn built(&self, program: &str) -> Command {
        let path = self.binaries.join(program);
        assert!(path.exists(), "{} is not built: use make, which builds the whole workspace", path.display());
        let mut command = self.command(path);
        self.clock.iter().for_each(|clock| clock.lend_to(&mut command));
        command
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let path = format!("{}/bin:{}", self.keyring.home().display(), env::var("PATH").unwrap_or_default());
        let mut command = Command::new(program);
        command
            .env_clear()
            .envs(self.keyring.env())
            .env("PATH", path)
            .env("LANG", "C.UTF-8")
            .env("DISPLAY", self.screen.display())
            // The private bus has no accessibility or settings service for GTK to complain about.
            .env("NO_AT_BRIDGE", "1")
            .env("GSETTINGS_BACKEND", "memory")
            .env("SKERRY_HOME", self.data_folder())
            .env("OLLAMA_HOST", &self.ollama_host)
            .env("DOCKER_HOST", &self.docker_host)
            .stdin(Stdio::null());
        command
    }

    /// Runs `skerry`, which must succeed, and returns what it printed.
    pub fn skerry(&self, args: &[&str]) -> String {
        run(self.built("skerry").args(args))
    }

    /// Signs in as the owner would, which makes the node the current one. The desktop must not be running.
    pub fn add_node(&self, name: &str, node: &SimNode) {
        let (password, mut typing) = std::io::pipe().expect("a pipe is made");
        std::io::Write::write_all(&mut typing, node.password().as_bytes()).expect("the password is typed");
        drop(typing);
        let mut add = self.built("skerry");
        add.args(["node", "add", name, &node.url(), "--password-stdin"]);
        Process::start(&mut add, password.into()).finish().unwrap_or_else(|why| panic!("{why}"));
    }
}
