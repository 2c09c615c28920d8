//! The models of the node's own Ollama.

use serde_json::Value;

use super::{Unread, rows};
use crate::archipelago::{Reads, fields};

#[derive(Debug, Clone, PartialEq)]
pub struct InstalledModel {
    pub name: String,
    pub size_bytes: Option<u64>,
    /// Only a stub, whose requests Ollama passes to its cloud.
    pub forwarded: bool,
    /// For example "8.2B parameters, Q4_K_M".
    pub detail: Option<String>,
}

impl Reads<'_> {
    pub async fn models(self) -> Result<Vec<InstalledModel>, Unread> {
        let reply = self.relayed("ollama", "/aiui/api/ollama/api/tags", self.0.patience.reply).await?;
        Ok(rows(&reply["models"])?.filter_map(|row| self.model(row)).collect())
    }

    fn model(self, row: &Value) -> Option<InstalledModel> {
        let is_set = |key| row[key].as_str().is_some_and(|mark: &str| !mark.is_empty());
        let parameters =
            self.name(&row["details"]["parameter_size"]).map(|size| format!("{size} parameters"));
        let details: Vec<_> =
            parameters.into_iter().chain(self.name(&row["details"]["quantization_level"])).collect();
        Some(InstalledModel {
            name: self.name(&row["name"])?,
            size_bytes: fields::probed_count(&row["size"]),
            forwarded: is_set("remote_host") || is_set("remote_model"),
            detail: (!details.is_empty()).then(|| details.join(", ")),
        })
    }
}
