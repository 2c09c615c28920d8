//! Has Ollama fetch a model. It checks the files and resumes by itself.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};
use skerry_net::{Leaving, NetError, Outside};
use skerry_protocol::InstallStage;
use url::Url;

use super::Ollama;
use crate::{
    ModelError, OnProgress, error::quotable, lines::Lines, local::DOWNLOAD_DEADLINES, reply::GARBLED,
};

const REGISTRY: &str = "https://registry.ollama.ai/v2/library";
const MAX_LAYERS: usize = 1000;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Line {
    status: String,
    digest: Option<String>,
    completed: u64,
    total: u64,
    error: Option<Value>,
}

impl Ollama {
    pub async fn is_running_here(&self) -> bool {
        self.is_loopback()
            && self.look_up::<Value>("/api/version", None).await.is_ok_and(|said| said["version"].is_string())
    }

    /// Drop the future to cancel. Refused under a proxy, which Ollama would go around.
    pub async fn pull(
        &self,
        tag: &str,
        outside: &Outside,
        on_progress: OnProgress<'_>,
    ) -> Result<(), ModelError> {
        if outside.proxy.is_some() {
            return Err(ModelError::PullPastProxy);
        }
        // Ollama makes this request for Skerry, so it belongs in the privacy log.
        let (name, version) = tag.split_once(':').unwrap_or((tag, "latest"));
        let url =
            Url::parse(&format!("{REGISTRY}/{name}/manifests/{version}")).map_err(|_| ModelError::BadUrl)?;
        outside.admit(Leaving { method: "GET", url: &url, body: None }).map_err(ModelError::Blocked)?;

        let response = self.send("/api/pull", Some(&json!({ "model": tag })), DOWNLOAD_DEADLINES).await?;
        let (mut lines, mut layers) = (Lines::new(response).of_any_number(), HashMap::new());
        while let Some(line) = lines.next().await? {
            let line: Line = serde_json::from_slice(&line).map_err(|_| GARBLED)?;
            if let Some(error) = line.error {
                return Err(ModelError::PullFailed(quotable(error.as_str().unwrap_or("no reason given"))));
            }
            if line.status == "success" {
                return Ok(());
            }
            if let Some(digest) = line.digest.filter(|_| layers.len() < MAX_LAYERS) {
                layers.insert(digest, (line.completed, line.total));
                let sum =
                    |part: fn(&(u64, u64)) -> u64| layers.values().map(part).fold(0, u64::saturating_add);
                on_progress(InstallStage::Downloading, sum(|layer| layer.0), sum(|layer| layer.1));
            } else if !layers.is_empty() {
                on_progress(InstallStage::Checking, 0, 0);
            }
        }
        Err(ModelError::Interrupted(NetError::Broken))
    }
}
