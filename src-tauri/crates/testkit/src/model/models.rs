//! Installed models, as the list and the details of one describe them.

use serde_json::{Value, json};

#[derive(Debug, Clone, PartialEq)]
pub struct SimModel {
    pub name: String,
    pub size_bytes: u64,
    pub capabilities: Vec<&'static str>,
    pub trained_context: u32,
    /// A local entry that stands for a model in the cloud.
    pub stub: bool,
    /// Whether the list admits that it is a stub. Its details always do.
    pub marked_in_list: bool,
}

impl SimModel {
    /// Local, with tools.
    pub fn chat(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            size_bytes: 4_900_000_000,
            capabilities: vec!["completion", "tools"],
            trained_context: 131_072,
            stub: false,
            marked_in_list: false,
        }
    }

    pub fn without_tools(name: &str) -> Self {
        Self { capabilities: vec!["completion"], ..Self::chat(name) }
    }

    pub fn embedding(name: &str) -> Self {
        Self { capabilities: vec!["embedding"], ..Self::chat(name) }
    }

    pub fn cloud_stub(name: &str) -> Self {
        Self { stub: true, marked_in_list: true, size_bytes: 384, ..Self::chat(name) }
    }

    pub(super) fn listing(&self, with_capabilities: bool) -> Value {
        let mut listing = json!({
            "name": self.name, "model": self.name, "size": self.size_bytes, "digest": "0".repeat(64),
            "details": { "family": "llama", "parameter_size": "8B", "quantization_level": "Q4_K_M" },
        });
        if with_capabilities {
            listing["capabilities"] = json!(self.capabilities);
        }
        if self.marked_in_list {
            mark_remote(&mut listing);
        }
        listing
    }

    pub(super) fn details(&self) -> Value {
        let mut details = json!({
            "capabilities": self.capabilities,
            "model_info": { "general.architecture": "llama", "llama.context_length": self.trained_context },
        });
        if self.stub {
            mark_remote(&mut details);
        }
        details
    }
}

pub fn mark_remote(object: &mut Value) {
    object["remote_host"] = "https://cloud.example:443".into();
    object["remote_model"] = "albatross:120b".into();
}
