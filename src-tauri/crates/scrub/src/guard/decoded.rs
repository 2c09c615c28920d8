//! A request's text as its recipient will read it, with JSON's and the address's escapes undone.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde_json::Value;
use url::Url;

use super::bearer;

/// The chat APIs' fields whose one word is not part of what anybody said.
const FRAMING: &[&str] = &["role", "type", "id", "name", "model", "tool_call_id", "tool_use_id", "tool_name"];

#[derive(Default)]
pub struct Decoded {
    /// Field names too.
    pub everything: String,
    /// A line for each text: under `None` everybody's, and under a role its own, since the other
    /// side's reply comes between the two halves of a secret.
    pub speech: BTreeMap<Option<String>, String>,
    /// Judged a text at a time, so that a marker in one does not claim the signature that follows.
    pub has_pem_key: bool,
}

impl Decoded {
    pub fn of(url: &Url, body: Option<&str>) -> Self {
        let mut decoded = Self::default();
        decoded.read_text(&percent_decode_str(url.path()).decode_utf8_lossy(), None);
        for (name, value) in url.query_pairs() {
            decoded.read_text(&format!("{name}={value}"), None);
        }
        decoded.read_text(body.unwrap_or_default(), None);
        decoded
    }

    /// A tool's arguments are JSON inside a string.
    fn read_text(&mut self, text: &str, role: Option<&str>) {
        if text.trim_start().starts_with(['{', '['])
            && let Ok(json) = serde_json::from_str(text)
        {
            return self.read_json(&json, role);
        }
        self.has_pem_key |= bearer::has_pem_key(text);
        self.everything.extend([text, "\n"]);
        for speaker in [None].into_iter().chain(role.map(Some)) {
            self.speech.entry(speaker.map(str::to_owned)).or_default().extend([text, "\n"]);
        }
    }

    fn read_json(&mut self, json: &Value, role: Option<&str>) {
        match json {
            Value::String(text) => self.read_text(text, role),
            Value::Array(items) => items.iter().for_each(|item| self.read_json(item, role)),
            Value::Object(fields) => {
                for (name, value) in fields {
                    self.everything.extend([name, ": "]);
                    match value.as_str() {
                        Some(word)
                            if FRAMING.contains(&name.as_str()) && !word.contains(char::is_whitespace) =>
                        {
                            self.everything.extend([word, "\n"]);
                        }
                        _ => self.read_json(value, json["role"].as_str().or(role)),
                    }
                }
            }
            other => self.everything.extend([&other.to_string(), "\n"]),
        }
    }
}
