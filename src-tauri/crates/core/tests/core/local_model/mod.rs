//! Setting up and running a model on this computer, with a stand-in for llama-server.

mod catalog;
mod downloads;
mod ollama;
mod running;

use serde_json::Value;
use skerry_protocol::*;
use skerry_testkit::{FileHost, LlamaStandIn};

use crate::rig::{Rig, soon};

const QUESTION: &str = "Who wrote the story about the lighthouse?";
const WEIGHTS_BYTES: usize = 300_000;

/// Ollama is off, and the catalog has one model, `wren`.
struct Local {
    rig: Rig,
    host: FileHost,
    llama: LlamaStandIn,
    wren: Value,
}

impl Local {
    async fn start() -> Self {
        Self::around(Rig::granting(&[]).await).await
    }

    async fn around(rig: Rig) -> Self {
        let (host, llama) = (FileHost::start(), LlamaStandIn::install());
        rig.model.go_down();
        let local = Self { wren: host.put_model("wren", &weights()), rig, host, llama };
        local.publish(std::slice::from_ref(&local.wren)).await;
        local
    }

    async fn publish(&self, models: &[Value]) {
        let (url, public_key) = self.host.put_catalog(models);
        let (program, catalog) = (Some(self.llama.program()), Some(CatalogSource { url, public_key }));
        self.set(|old| LocalModelSettings { program, catalog, ..old }).await.unwrap();
    }

    async fn set(&self, change: impl FnOnce(LocalModelSettings) -> LocalModelSettings) -> Reply<()> {
        let old = self.rig.settings.local_model_settings().await?;
        self.rig.settings.set_local_model_settings(change(old)).await
    }

    async fn install(&self) -> Reply<ModelStatus> {
        soon(self.rig.settings.install_model(Some("wren".into()))).await
    }

    async fn add_file(&self, name: &str) -> Reply<ModelStatus> {
        soon(self.rig.settings.add_model_file(self.llama.model_file(name, ""))).await
    }

    async fn catalog(&self) -> ModelCatalog {
        self.rig.settings.model_catalog().await.unwrap()
    }

    /// Whether `wren` is in the chain, and how much of it is on the disk.
    async fn held(&self) -> (bool, usize) {
        let wren = self.catalog().await.models.remove(0);
        (wren.installed, wren.downloaded_bytes as usize)
    }

    async fn progress_reaches(&self, done_bytes: u64) -> Installation {
        soon(async {
            loop {
                match self.rig.settings.installation().await.unwrap() {
                    Some(now) if now.done_bytes == done_bytes => return now,
                    _ => tokio::task::yield_now().await,
                }
            }
        })
        .await
    }
}

fn weights() -> Vec<u8> {
    b"GGUF".iter().copied().chain((0..=250).cycle()).take(WEIGHTS_BYTES).collect()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(reply: Reply<T>, code: ErrorCode, words: &str) {
    let problem = reply.unwrap_err();
    assert!(problem.code == code && problem.message.contains(words), "{problem:?}");
}
