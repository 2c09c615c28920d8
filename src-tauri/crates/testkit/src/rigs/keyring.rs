//! A private D-Bus session in a scratch `HOME`, with or without a real keyring on it.

use std::fs::{self, File};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::process::{Process, run, try_run};

/// Names no service folders, so the bus can start nothing by itself.
const BUS_CONFIG: &str = r#"<busconfig>
  <type>session</type>
  <listen>ADDRESS</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>"#;

pub struct Keyring {
    daemon: Option<Process>,
    _bus: Process,
    home: TempDir,
}

impl Keyring {
    /// An empty, unlocked gnome-keyring.
    pub fn unlocked() -> Self {
        let mut keyring = Self::missing();
        keyring.unlock();
        keyring
    }

    /// A session on which no keyring runs or can be started.
    pub fn missing() -> Self {
        let home = TempDir::with_prefix("session-").expect("a scratch folder is made");
        let config = home.path().join("bus.conf");
        fs::write(&config, BUS_CONFIG.replace("ADDRESS", &bus_address(home.path())))
            .expect("the config is written");
        let mut command = Command::new("dbus-daemon");
        let mut bus = Process::start(command.arg("--nofork").arg("--config-file").arg(config), Stdio::null());
        bus.wait_until(|| UnixStream::connect(home.path().join("bus")).is_ok());
        Self { daemon: None, _bus: bus, home }
    }

    /// Puts a child process in this session: pass it to `Command::envs`.
    pub fn env(&self) -> Vec<(&'static str, String)> {
        let home = self.home().display();
        vec![
            ("DBUS_SESSION_BUS_ADDRESS", bus_address(self.home())),
            ("HOME", home.to_string()),
            ("XDG_RUNTIME_DIR", home.to_string()),
            ("XDG_DATA_HOME", format!("{home}/.local/share")),
            ("XDG_CONFIG_HOME", format!("{home}/.config")),
            ("XDG_CACHE_HOME", format!("{home}/.cache")),
            ("GNOME_KEYRING_CONTROL", format!("{home}/keyring")),
        ]
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn bus_address(&self) -> String {
        bus_address(self.home())
    }

    /// Nobody is there to answer its prompt, so it stays locked until [`Self::unlock`].
    pub fn lock(&self) {
        let mut command = Command::new("dbus-send");
        command.envs(self.env()).args(["--session", "--print-reply", "--dest=org.freedesktop.secrets"]);
        command.args(["/org/freedesktop/secrets", "org.freedesktop.Secret.Service.Lock"]);
        run(command.arg("array:objpath:/org/freedesktop/secrets/collection/login"));
    }

    /// Starts the daemon anew, with the password.
    pub fn unlock(&mut self) {
        self.daemon = None;
        let password = self.home().join("keyring-password");
        fs::write(&password, "scratch").expect("the password is written");
        let mut command = Command::new("gnome-keyring-daemon");
        command.args(["--foreground", "--unlock", "--components=secrets"]).envs(self.env());
        let mut daemon =
            Process::start(&mut command, File::open(password).expect("the password is read").into());
        daemon.wait_until(|| self.collection_property("Locked").is_ok_and(|reply| reply.ends_with("false")));
        self.daemon = Some(daemon);
    }

    /// How many secrets the keyring holds.
    pub fn entries(&self) -> usize {
        self.collection_property("Items").expect("the keyring answers").matches("object path").count()
    }

    fn collection_property(&self, name: &str) -> Result<String, String> {
        try_run(
            Command::new("dbus-send")
                .envs(self.env())
                .args(["--session", "--print-reply", "--dest=org.freedesktop.secrets"])
                .args(["/org/freedesktop/secrets/aliases/default", "org.freedesktop.DBus.Properties.Get"])
                .args(["string:org.freedesktop.Secret.Collection", &format!("string:{name}")]),
        )
    }
}

fn bus_address(home: &Path) -> String {
    format!("unix:path={}/bus", home.display())
}
