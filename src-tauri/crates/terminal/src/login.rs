//! The owner's programs and variables as their login shell has them. An app started from a
//! launcher inherits neither, and what Skerry itself was given is not for an agent.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use futures::future::BoxFuture;

use crate::{Environment, Launch, keeper};

/// All that a login inherits from Skerry: what a desktop session hands to any terminal.
const SESSION: &[&str] = &[
    "DBUS_SESSION_BUS_ADDRESS",
    "DISPLAY",
    "HOME",
    "LANG",
    "LANGUAGE",
    "LOGNAME",
    "PATH",
    "SHELL",
    "SSH_AUTH_SOCK",
    "TMPDIR",
    "TZ",
    "USER",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "ZDOTDIR",
];
const SESSION_PREFIXES: &[&str] = &["LC_", "XDG_"];
/// They describe the shell that was asked, not the owner.
const SHELLS_OWN: &[&str] = &["_", "OLDPWD", "PWD", "SHLVL"];
/// Parts the variables from whatever the profile prints.
const MARK: &str = "--skerry-environment--";
const TIME_LIMIT: Duration = Duration::from_secs(10);

type Printed = BoxFuture<'static, io::Result<Vec<u8>>>;

/// What the program that hosts the terminals knows and can do.
#[derive(Clone)]
pub struct Computer {
    /// Where the `skerry` command is expected, if it is not on the path.
    pub program_folder: PathBuf,
    pub inherited: Environment,
    /// Runs a program to its end, and gives its standard output.
    pub run: Arc<dyn Fn(Launch) -> Printed + Send + Sync>,
}

pub struct Login {
    /// The command line's binary, which is both the keeper and the MCP server.
    pub skerry: PathBuf,
    /// False if the shell failed or hung, so that only Skerry's own path is known.
    pub answered: bool,
    environment: Environment,
    computer: Computer,
}

impl Computer {
    /// `None` if the `skerry` command is not installed.
    pub async fn log_in(&self) -> Option<Login> {
        let mut environment = self.inherited.clone();
        environment.retain(|name, _| {
            SESSION.contains(&name.as_str()) || SESSION_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        });
        let skerry = find_in([self.program_folder.clone()].into_iter().chain(path(&environment)), "skerry")?;
        let mut login = Login { skerry, answered: false, environment, computer: self.clone() };

        // Interactive too, since version managers install themselves in .bashrc and .zshrc.
        let shell = Path::new(login.environment.get("SHELL").map_or("/bin/sh", String::as_str));
        let printed =
            login.printed_by(shell, &["-l", "-i", "-c", &format!("printf %s {MARK}; env -0")]).await;
        if let Some(environment) = variables(&printed) {
            (login.environment, login.answered) = (environment, true);
        }
        Some(login)
    }
}

impl Login {
    pub fn home(&self) -> PathBuf {
        self.environment.get("HOME").map_or("/", String::as_str).into()
    }

    /// Takes `~` and a relative path to mean the home folder and below it.
    pub fn absolute(&self, path: &str) -> PathBuf {
        self.home().join(Path::new(path).strip_prefix("~").unwrap_or(Path::new(path))).components().collect()
    }

    /// `program` is a name on the path, or a path.
    pub fn find(&self, program: &str) -> Option<PathBuf> {
        if program.contains('/') {
            return which::which(self.absolute(program)).ok();
        }
        find_in(path(&self.environment), program)
    }

    pub fn launch(&self, program: PathBuf, args: Vec<String>, folder: PathBuf) -> Launch {
        Launch { program, args, environment: self.environment.clone(), folder }
    }

    /// The same program under a keeper.
    pub fn kept(&self, launch: Launch) -> Launch {
        keeper::around(&self.skerry, None, launch)
    }

    /// Empty if it could not be run.
    pub(crate) async fn printed_by(&self, program: &Path, args: &[&str]) -> String {
        let launch = self.launch(program.into(), args.iter().map(|&arg| arg.into()).collect(), self.home());
        let printed = (self.computer.run)(keeper::around(&self.skerry, Some(TIME_LIMIT), launch)).await;
        String::from_utf8_lossy(&printed.unwrap_or_default()).into_owned()
    }
}

fn variables(printed: &str) -> Option<Environment> {
    // What follows the last variable is a profile's goodbye.
    let (listed, _) = printed.split_once(MARK)?.1.rsplit_once('\0')?;
    let pairs = listed.split('\0').filter_map(|pair| pair.split_once('='));
    let owners = pairs.filter(|(name, _)| !name.starts_with("SKERRY_") && !SHELLS_OWN.contains(name));
    Some(owners.map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
}

/// Without relative entries, by which the chosen folder could supply the agent.
fn path(environment: &Environment) -> impl Iterator<Item = PathBuf> {
    environment.get("PATH").into_iter().flat_map(std::env::split_paths).filter(|folder| folder.is_absolute())
}

fn find_in(folders: impl IntoIterator<Item = PathBuf>, name: &str) -> Option<PathBuf> {
    folders.into_iter().find_map(|folder| which::which(folder.join(name)).ok())
}
