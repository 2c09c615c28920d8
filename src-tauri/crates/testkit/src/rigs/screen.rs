//! A private X display with a window manager, and a real keyboard and mouse on it.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::process::{Process, run, try_run};

pub struct Screen {
    _window_manager: Process,
    _server: Process,
    display: String,
    _folder: TempDir,
}

impl Screen {
    pub fn start() -> Self {
        let folder = TempDir::with_prefix("screen-").expect("a scratch folder is made");
        let (number, managed) = (folder.path().join("number"), folder.path().join("managed"));

        // The server takes a free display, and writes its number once it listens.
        let serve = r#"exec Xvfb -displayfd 1 -screen 0 1440x900x24 -nolisten tcp -noreset >"$0""#;
        let mut server = Process::start(Command::new("sh").args(["-c", serve]).arg(&number), Stdio::null());
        let announced = || fs::read_to_string(&number).unwrap_or_default();
        server.wait_until(|| announced().ends_with('\n'));
        let display = format!(":{}", announced().trim());

        let mut manage = Command::new("openbox");
        manage.args(["--sm-disable", "--startup", "touch managed"]).current_dir(folder.path());
        manage.env("DISPLAY", &display).env("HOME", folder.path());
        manage.env_remove("XDG_CONFIG_HOME").env_remove("XDG_CACHE_HOME");
        let mut window_manager = Process::start(&mut manage, Stdio::null());
        window_manager.wait_until(|| managed.exists());
        Self { _window_manager: window_manager, _server: server, display, _folder: folder }
    }

    /// The value for `DISPLAY`.
    pub fn display(&self) -> &str {
        &self.display
    }

    /// The ids of the visible windows with exactly this title.
    pub fn windows(&self, title: &str) -> Vec<String> {
        let search = ["search", "--onlyvisible", "--name", &format!("^{title}$")];
        let found = loop {
            match try_run(self.command("xdotool").args(search)) {
                // Some window vanished in the middle of the search, which cut it short.
                Err(why) if why.contains("BadWindow") => {}
                found => break found.unwrap_or_default(),
            }
        };
        found.lines().map(str::to_owned).collect()
    }

    pub fn focused_title(&self) -> Option<String> {
        try_run(self.command("xdotool").args(["getactivewindow", "getwindowname"])).ok()
    }

    /// Presses a key or a chord, such as `Return` or `alt+F4`.
    pub fn press(&self, keys: &str) {
        self.xdotool(&["key", keys]);
    }

    pub fn xdotool(&self, args: &[&str]) -> String {
        run(self.command("xdotool").args(args))
    }

    pub fn screenshot(&self, png: &Path) {
        run(self.command("import").args(["-silent", "-window", "root"]).arg(png));
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display);
        command
    }
}
