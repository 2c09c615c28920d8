//! A desktop's core that hosts terminals, with the test in the place of its windows.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    sync::Arc,
};

use base64::prelude::{BASE64_STANDARD, Engine};
use skerry_core::{Caller, Door, TerminalWindow};
use skerry_protocol::{ChatId, Manage, NewTerminal, Terminal, TerminalTab};
use skerry_terminal::{Computer, Launch};

use crate::{
    desktop::Served,
    process::in_time,
    rig::{Rig, SKERRY},
};

pub struct Host {
    pub rig: Rig,
    pub desktop: Served,
    pub settings: Door,
    pub window: TerminalWindow,
}

/// One attached terminal.
pub struct Screen<'a> {
    pub chat: ChatId,
    window: &'a TerminalWindow,
    unread: String,
    next: Option<u64>,
}

impl Host {
    /// Only the owner's profile puts `~/tools` on the path, and it has a `shell` command.
    pub async fn on(rig: Rig) -> Self {
        let (desktop, home) = (Served::start(&rig), rig.keyring.home());
        let profile = "echo Welcome; export PATH=$HOME/tools:$PATH OWN_SETTING=kept SKERRY_TOKEN=stale";
        fs::write(home.join(".profile"), profile).unwrap();
        let inherited =
            [("HOME", home.to_str().unwrap()), ("PATH", "/usr/bin:/bin"), ("LAUNCHER_KEY", "private")];
        desktop.core.host_terminals(Computer {
            program_folder: Path::new(SKERRY).with_file_name(""),
            inherited: inherited.map(|(name, value)| (name.to_owned(), value.to_owned())).into(),
            run: Arc::new(|Launch { program, args, environment, .. }| {
                let output =
                    tokio::process::Command::new(program).args(args).env_clear().envs(environment).output();
                Box::pin(async { Ok(output.await?.stdout) })
            }),
        });
        let (settings, window) = (desktop.core.door(Caller::SettingsWindow), desktop.core.terminal_window());
        settings.add_terminal_command("shell".into(), "bash --norc --noediting".into()).await.unwrap();
        Self { rig, desktop, settings, window }
    }

    pub fn install(&self, name: &str, script: &str) -> PathBuf {
        let path = self.rig.keyring.home().join("tools").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    pub async fn start(&self, new: NewTerminal) -> Screen<'_> {
        let screen = self.attach(self.settings.start_terminal(new).await.unwrap().id).await;
        self.window.resize(screen.chat.clone(), 200, 30).await.unwrap();
        screen
    }

    pub async fn attach(&self, chat: ChatId) -> Screen<'_> {
        let mut screen = Screen { chat, window: &self.window, unread: String::new(), next: None };
        screen.read().await;
        screen
    }

    pub async fn tab_when(&self, chat: &ChatId, wanted: impl Fn(&TerminalTab) -> bool) -> TerminalTab {
        let mut seen = None;
        loop {
            let view = in_time(self.window.watch(seen)).await.unwrap();
            if let Some(tab) = view.tabs.iter().find(|tab| tab.chat.id == *chat && wanted(tab)) {
                return tab.clone();
            }
            seen = Some(view);
        }
    }
}

impl Screen<'_> {
    pub async fn type_in(&self, text: &str) {
        self.window.type_in(self.chat.clone(), text.into()).await.unwrap();
    }

    /// Returns what was printed between the last text expected and this one.
    pub async fn expect(&mut self, text: &str) -> String {
        loop {
            if let Some((before, after)) = self.unread.split_once(text) {
                let before = before.to_owned();
                self.unread = after.to_owned();
                return before;
            }
            assert!(self.next.is_some(), "it ended without {text:?}: {}", self.unread);
            self.read().await;
        }
    }

    /// What a shell prints for a command.
    pub async fn run(&mut self, command: &str) -> String {
        self.type_in(&format!("echo BEGIN$((1)); {command}; echo END$((1))\n")).await;
        self.expect("BEGIN1").await;
        self.expect("END1").await.trim().to_owned()
    }

    async fn read(&mut self) {
        let output = in_time(self.window.read(self.chat.clone(), self.next)).await.unwrap();
        self.unread += &String::from_utf8_lossy(&BASE64_STANDARD.decode(output.base64).unwrap());
        self.next = output.next;
    }
}

pub fn plain(agent: &str) -> NewTerminal {
    let agent = agent.to_owned();
    NewTerminal { agent, folder: None, node: None, categories: vec![], write: false, keep_transcript: false }
}
