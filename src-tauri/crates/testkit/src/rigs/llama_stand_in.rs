//! A program for Skerry to start in place of llama-server, and model files for it to "load".

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tempfile::TempDir;

use super::process::{Stranger, eventually};

pub struct LlamaStandIn(TempDir);

#[derive(Debug, Deserialize)]
pub struct LlamaStart {
    #[serde(rename = "id")]
    pub process: Stranger,
    pub arguments: Vec<String>,
    pub key: String,
    /// The names of those that llama-server would read.
    pub variables: Vec<String>,
}

impl LlamaStandIn {
    pub fn install() -> Self {
        let stand_in = Self(TempDir::with_prefix("llama-").expect("a scratch folder is made"));
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rigs/llama-stand-in.py");
        symlink(script, stand_in.program()).expect("a link is made");
        stand_in
    }

    pub fn program(&self) -> String {
        self.path("llama-server").display().to_string()
    }

    /// A file that begins as a GGUF does. It fails to load if `rest` says "damaged".
    pub fn model_file(&self, name: &str, rest: &str) -> String {
        fs::write(self.path(name), format!("GGUF{rest}")).expect("the file is written");
        self.path(name).display().to_string()
    }

    pub fn starts(&self) -> Vec<LlamaStart> {
        let lines = fs::read_to_string(self.path("starts")).unwrap_or_default();
        lines.lines().map(|line| serde_json::from_str(line).expect("a start is noted as JSON")).collect()
    }

    pub fn latest(&self) -> LlamaStart {
        self.starts().pop().expect("the program was started")
    }

    /// Until one more message that says "hold on" has arrived.
    pub async fn wait_until_holding(&self) {
        eventually("a held request", || fs::remove_file(self.path("holding")).is_ok()).await;
    }

    pub fn release(&self) {
        fs::write(self.path("released"), "").expect("the file is written");
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }
}
