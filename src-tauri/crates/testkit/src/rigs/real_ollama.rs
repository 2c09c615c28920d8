//! Real Ollama with a tiny real model, from the folder that `interop/install.sh` fills.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use parking_lot::{Mutex, MutexGuard};
use tempfile::TempDir;

use super::process::{Process, Stranger, run};

/// Ollama reports the `tools` capability when the template uses `.Tools`. Taking only the likeliest
/// token makes the replies repeatable. A temperature of zero would not: its OpenAI API overrides that.
const MODELFILE: &str = r#"
TEMPLATE """<|im_start|>system
{{ .System }}{{ if .Tools }}
<tools>{{ range .Tools }}
{{ json . }}{{ end }}
</tools>{{ end }}<|im_end|>
{{ range .Messages }}{{ if ne .Role "system" }}<|im_start|>{{ .Role }}
{{ .Content }}{{ if .ToolCalls }}{{ range .ToolCalls }}<tool_call>
{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}
</tool_call>{{ end }}{{ end }}<|im_end|>
{{ end }}{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER top_k 1
"#;

/// A model takes every core, so several at once would all crawl.
pub(super) static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub struct RealOllama {
    server: Option<Process>,
    address: SocketAddr,
    home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

#[derive(Debug, Clone, Copy)]
pub struct PromptTokens {
    pub all: u32,
    pub cached: u32,
}

impl RealOllama {
    pub const MODEL: &str = "tiny:latest";

    /// Waits until no other test in this process has one.
    pub fn start() -> Self {
        let turn = ONE_AT_A_TIME.lock();
        let weights = weights();
        let free = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|port| port.local_addr());
        let mut ollama = Self {
            server: None,
            address: free.expect("a loopback port is free"),
            home: TempDir::with_prefix("ollama-").expect("a scratch folder is made"),
            _turn: turn,
        };
        ollama.come_up();

        ollama.create(&format!("FROM {}{MODELFILE}", weights.display()));
        ollama
    }

    /// Also a value for `OLLAMA_HOST`.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn come_up(&mut self) {
        let mut server = Process::start(self.command().arg("serve"), Stdio::null());
        server.wait_until(|| TcpStream::connect(self.address).is_ok());
        self.server = Some(server);
    }

    /// The model runs in a process of the server's own, which SIGKILL would leave behind.
    pub fn go_down(&mut self) {
        if let Some(server) = self.server.take() {
            let _ = Stranger(server.id()).signal("TERM");
            let _ = server.finish();
        }
    }

    pub fn has_model_in_memory(&self) -> bool {
        run(self.command().arg("ps")).contains(Self::MODEL)
    }

    /// What became of the latest prompt. Replies count cached tokens as read, so only the log tells.
    pub fn last_prompt(&self) -> PromptTokens {
        let log = self.server.as_ref().map(Process::end_of_errors).unwrap_or_default();
        let line = log.lines().rfind(|line| line.contains("loading cache slot"));
        let count = |name: &str| line?.split(' ').find_map(|field| field.strip_prefix(name)?.parse().ok());
        let counts = count("prompt=").zip(count("used="));
        let (all, cached) = counts.expect("this version of Ollama logs the use of its cache");
        PromptTokens { all, cached }
    }

    /// From now on, the model answers every question by calling `disk_status`.
    pub fn coach(&self) {
        self.create(include_str!("../../interop/coaching.modelfile"));
    }

    fn create(&self, modelfile: &str) {
        let path = self.home.path().join("Modelfile");
        fs::write(&path, modelfile).expect("the Modelfile is written");
        run(self.command().args(["create", Self::MODEL, "--file"]).arg(path));
    }

    fn command(&self) -> Command {
        let installed = cache().join("ollama/bin/ollama");
        let mut command = Command::new(if installed.exists() { installed } else { "ollama".into() });
        command
            .env("HOME", self.home.path())
            .env("OLLAMA_MODELS", self.home.path().join("models"))
            .env("OLLAMA_HOST", self.url())
            .env("OLLAMA_DEBUG", "1")
            .env("OLLAMA_NO_CLOUD", "1");
        command
    }
}

impl Drop for RealOllama {
    fn drop(&mut self) {
        self.go_down();
    }
}

pub(super) fn weights() -> PathBuf {
    let weights = cache().join("tiny.gguf");
    assert!(weights.exists(), "{} is missing: run `make interop`", weights.display());
    weights
}

pub(super) fn cache() -> PathBuf {
    let usual = || env::home_dir().expect("HOME is set").join(".cache/skerry-interop");
    env::var_os("SKERRY_INTEROP").map_or_else(usual, PathBuf::from)
}
