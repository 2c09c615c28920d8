//! The node's own assistant, which answers questions over the mesh radio.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{
    SimNode,
    methods::{Answer, Call, Method, read, write},
};

pub(super) const METHODS: &[Method] = &[
    read("mesh.assistant-status", status),
    write("mesh.assistant-configure", configure),
    read("ai.permissions.get", |call| Ok(json!({ "granted": call.state.radio.granted }))),
];

const MOST_REFUSALS: usize = 25;

#[derive(Debug, Clone)]
pub struct SimRadio {
    pub enabled: bool,
    pub trusted_only: bool,
    pub allowed: Vec<String>,
    /// The categories that the node opens to its assistant.
    pub granted: Vec<&'static str>,
    refused: Vec<Value>,
}

impl Default for SimRadio {
    fn default() -> Self {
        Self {
            enabled: false,
            trusted_only: true,
            allowed: Vec::new(),
            granted: Vec::new(),
            refused: Vec::new(),
        }
    }
}

impl SimNode {
    pub fn edit_radio(&self, change: impl FnOnce(&mut SimRadio)) {
        self.state.edit(|state| change(&mut state.radio));
    }

    /// A question from a peer that is no trusted federation node. Says whether it is answered.
    pub fn ask_over_radio(&self, name: &str, key: Option<&str>) -> bool {
        self.state.edit(|state| {
            let radio = &mut state.radio;
            let is_admitted =
                !radio.trusted_only || radio.allowed.iter().any(|allowed| Some(&**allowed) == key);
            if radio.enabled && !is_admitted {
                let at = Timestamp::now().to_string();
                radio.refused.push(json!({ "contact_id": 7, "name": name, "pubkey_hex": key, "at": at }));
                radio.refused.drain(..radio.refused.len().saturating_sub(MOST_REFUSALS));
            }
            radio.enabled && is_admitted
        })
    }
}

fn controls(call: &Call) -> Answer {
    if !call.state.services.mesh {
        return Err("Mesh service not running".to_owned());
    }
    let SimRadio { enabled, trusted_only, allowed, .. } = &call.state.radio;
    Ok(json!({
        "enabled": enabled, "trusted_only": trusted_only, "backend": "claude", "model": null,
        "allowed_contacts": allowed,
    }))
}

fn status(call: &mut Call) -> Answer {
    let mut status = controls(call)?;
    status["default_model"] = "qwen2.5-coder".into();
    status["ollama_detected"] = false.into();
    status["claude_available"] = false.into();
    status["models"] = json!([]);
    status["denied_askers"] = json!(call.state.radio.refused);
    Ok(status)
}

/// Each field is optional, and the list is replaced whole.
fn configure(call: &mut Call) -> Answer {
    controls(call)?;
    if !call.state.settings.ignores_writes {
        let (params, radio) = (call.params, &mut call.state.radio);
        radio.enabled = params["enabled"].as_bool().unwrap_or(radio.enabled);
        radio.trusted_only = params["trusted_only"].as_bool().unwrap_or(radio.trusted_only);
        if let Some(keys) = params["allowed_contacts"].as_array() {
            radio.allowed = keys.iter().filter_map(Value::as_str).map(str::to_owned).collect();
        }
    }
    controls(call)
}
