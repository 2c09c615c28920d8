//! A scratch computer on which no default address or folder can be reached.

use std::path::PathBuf;

use serde_json::Value;
use skerry_testkit::{Keyring, RefusingAddress, ScriptedModel, SimNode};
use tokio::process::Command;

use crate::process::{Finished, Running};

pub const SKERRY: &str = env!("CARGO_BIN_EXE_skerry");

pub struct Rig {
    pub keyring: Keyring,
    pub home: PathBuf,
    pub docker_host: String,
    pub ollama_host: String,
    _nothing: RefusingAddress,
}

impl Rig {
    pub fn with_keyring() -> Self {
        Self::in_session(Keyring::unlocked())
    }

    pub fn without_keyring() -> Self {
        Self::in_session(Keyring::missing())
    }

    /// With a node called `attic` whose apps and system are open.
    pub async fn with_node() -> (Self, SimNode) {
        let (rig, node) = (Self::with_keyring(), SimNode::start());
        rig.add("attic", &node).await;
        rig.run(&["grant", "apps", "system"]).await.exits(0);
        (rig, node)
    }

    fn in_session(keyring: Keyring) -> Self {
        let nothing = RefusingAddress::reserve();
        let (docker_host, ollama_host) = (nothing.docker_host(), nothing.url());
        Self { home: keyring.home().join("skerry"), keyring, docker_host, ollama_host, _nothing: nothing }
    }

    pub fn start_model(&mut self) -> ScriptedModel {
        let model = ScriptedModel::start();
        self.ollama_host = model.url();
        model
    }

    pub async fn add(&self, name: &str, node: &SimNode) -> Finished {
        self.run_with(&["node", "add", name, &node.url(), "--password-stdin"], node.password()).await.exits(0)
    }

    pub async fn run(&self, args: &[&str]) -> Finished {
        self.start(args).finish().await
    }

    pub async fn run_with(&self, args: &[&str], input: impl AsRef<[u8]>) -> Finished {
        let mut running = self.start(args);
        running.send(input);
        running.finish().await
    }

    /// With no controlling terminal, even when the tests run in one.
    pub fn start(&self, args: &[&str]) -> Running {
        Running::piped(self.command(&[SKERRY], args))
    }

    pub fn start_on_terminal(&self, args: &[&str]) -> Running {
        Running::on_terminal(self.command(&["--ctty", SKERRY], args))
    }

    /// A shell command on a terminal, in which `$0` is the binary.
    pub fn start_in_shell(&self, script: &str) -> Running {
        Running::on_terminal(self.command(&["--ctty", "sh", "-c", script, SKERRY], &[]))
    }

    pub async fn listing(&self, args: &[&str], field: &str) -> Vec<Value> {
        let listing = self.run(&[args, &["--json"]].concat()).await.exits(0).json();
        listing.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
    }

    pub async fn latest_chat(&self) -> String {
        self.listing(&["chats", "list"], "id").await[0].as_str().unwrap().to_owned()
    }

    pub fn command(&self, program: &[&str], args: &[&str]) -> Command {
        let mut command = Command::new("setsid");
        command.args(program).args(args).kill_on_drop(true);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("TERM", "xterm");
        command.envs(self.keyring.env()).env("SKERRY_HOME", &self.home);
        command.env("DOCKER_HOST", &self.docker_host).env("OLLAMA_HOST", &self.ollama_host);
        command
    }
}
