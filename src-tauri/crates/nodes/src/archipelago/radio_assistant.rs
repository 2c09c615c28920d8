//! The controls of the node's own radio assistant. They decide who may use the node from afar, so
//! they are no part of [`Reads`](super::Reads), which is all that a tool gets.

use std::cmp::Reverse;

use async_trait::async_trait;
use serde_json::{Value, json};
use skerry_protocol::{Category, ErrorCode, RadioAssistant, RadioChange, RadioContact, RadioRefusal};
use tokio::time::Instant;

use super::{Archipelago, fields, method::Method};
use crate::{
    NodeError, WriteOutcome,
    outcome::{Look, Report, Settling, Subject, not_sent, read_back},
};

const KEY_DIGITS: [usize; 2] = [64, 66];
const MAX_REFUSALS: usize = 25;

/// The one field that a change sends, with its whole new value.
#[derive(Debug, Clone)]
pub struct RadioSetting {
    field: &'static str,
    value: Value,
}

impl RadioSetting {
    /// `None` if the node is already that way.
    pub fn plan(change: &RadioChange, now: &RadioAssistant) -> Result<Option<Self>, NodeError> {
        let keys = || now.allowed.iter().map(|contact| contact.key.as_str());
        let is_listed = |key: &str| keys().any(|listed| listed.eq_ignore_ascii_case(key));
        let (field, value, differs) = match change {
            RadioChange::Enabled { on } => ("enabled", json!(on), *on != now.enabled),
            RadioChange::TrustedOnly { on } => ("trusted_only", json!(on), *on != now.trusted_only),
            // An entry of another shape that the node already holds can still be removed.
            RadioChange::Allow { key } | RadioChange::Disallow { key } if !is_key(key) && !is_listed(key) => {
                let message = "A contact's key is 64 or 66 hexadecimal digits. Copy the whole of it.";
                return Err(NodeError::Particular(ErrorCode::Invalid, message.to_owned()));
            }
            RadioChange::Allow { key } => {
                let added = key.to_ascii_lowercase();
                ("allowed_contacts", keys().chain([added.as_str()]).collect(), !is_listed(key))
            }
            RadioChange::Disallow { key } => {
                let others = keys().filter(|listed| !listed.eq_ignore_ascii_case(key));
                ("allowed_contacts", others.collect(), is_listed(key))
            }
        };
        Ok(differs.then_some(Self { field, value }))
    }

    /// The node may keep the list in any order.
    fn holds_in(&self, status: &Value) -> bool {
        match (&self.value, &status[self.field]) {
            (Value::Array(sent), Value::Array(kept)) => {
                sent.iter().all(|key| kept.contains(key)) && kept.iter().all(|key| sent.contains(key))
            }
            (sent, kept) => sent == kept,
        }
    }
}

impl Archipelago {
    /// Names and categories are extras: failing to read them costs nothing else.
    pub async fn radio_assistant(&self) -> Result<RadioAssistant, NodeError> {
        let extra = async |method| self.session.call(method, json!({})).await.unwrap_or_default();
        let (status, peers, permissions) =
            tokio::join!(self.radio_status(), extra(Method::MeshPeers), extra(Method::AssistantPermissions));
        let status = status?;
        let switch = |field| status[field].as_bool().ok_or(fields::WRONG_SHAPE);
        let refused = self.refusals(&status["denied_askers"]);
        // The list is sent back whole, so one that cannot be read whole is not read at all.
        let allowed = fields::array(&status["allowed_contacts"])?.iter().map(|key| {
            let key = key.as_str().ok_or(fields::WRONG_SHAPE)?;
            Ok(RadioContact { key: key.to_owned(), name: self.contact_name(key, &peers, &refused) })
        });
        let open = |granted: &Vec<Value>| {
            Category::ALL.into_iter().filter(|category| granted.contains(&category.name().into())).collect()
        };
        Ok(RadioAssistant {
            enabled: switch("enabled")?,
            trusted_only: switch("trusted_only")?,
            allowed: allowed.collect::<Result<_, NodeError>>()?,
            categories: permissions["granted"].as_array().map(open),
            backend: fields::name(&self.scrubber, &status["backend"]),
            refused,
        })
    }

    /// Sends that one field, once, and reads it back.
    pub async fn set_radio_assistant(&self, setting: &RadioSetting, report: &Report<'_>) -> WriteOutcome {
        let (sent_at, patience) = (Instant::now(), self.patience);
        let params = json!({ setting.field: setting.value });
        let reply = match self.send_once(Method::SetRadioAssistant, params).await {
            reply @ (Ok(_) | Err(NodeError::Refused(_))) => reply,
            Err(error) => return not_sent(&error),
        };
        Settling { title: "the setting", sent_at, limit: patience.beyond_grace, patience, report }
            .watch(ReadingBack { node: self, setting, reply })
            .await
    }

    async fn radio_status(&self) -> Result<Value, NodeError> {
        match self.session.call(Method::RadioAssistant, json!({})).await {
            Err(NodeError::Refused(why)) if why.starts_with("Mesh service not running") => {
                let message = "The node's mesh service is not running, so it has no radio assistant. \
                               Turn the mesh on in the node's dashboard.";
                Err(NodeError::Particular(ErrorCode::Node, message.to_owned()))
            }
            other => fields::object(other?),
        }
    }

    fn refusals(&self, log: &Value) -> Vec<RadioRefusal> {
        let refusal = |row: &Value| RadioRefusal {
            name: fields::name(&self.scrubber, &row["name"]),
            key: row["pubkey_hex"].as_str().filter(|key| is_key(key)).map(str::to_ascii_lowercase),
            at: fields::time(&row["at"]),
        };
        let mut rows: Vec<_> =
            log.as_array().into_iter().flatten().rev().filter(|row| row.is_object()).collect();
        rows.sort_by_cached_key(|row| Reverse(fields::time(&row["at"])));
        rows.into_iter().take(MAX_REFUSALS).map(refusal).collect()
    }

    fn contact_name(&self, key: &str, peers: &Value, refused: &[RadioRefusal]) -> Option<String> {
        let is_it = |other: Option<&str>| other.is_some_and(|other| other.eq_ignore_ascii_case(key));
        let mut peers = peers["peers"].as_array().into_iter().flatten();
        peers
            .find(|peer| is_it(peer["pubkey_hex"].as_str()) || is_it(peer["arch_pubkey_hex"].as_str()))
            .and_then(|peer| fields::name(&self.scrubber, &peer["advert_name"]))
            .or_else(|| refused.iter().find(|asker| is_it(asker.key.as_deref()))?.name.clone())
    }
}

struct ReadingBack<'a> {
    node: &'a Archipelago,
    setting: &'a RadioSetting,
    reply: Result<Option<Value>, NodeError>,
}

#[async_trait]
impl Subject for ReadingBack<'_> {
    async fn look(&mut self) -> Result<Look, NodeError> {
        let holds = self.setting.holds_in(&self.node.radio_status().await?);
        Ok(read_back(&self.reply, (!holds).then_some("another value"), self.node.patience))
    }
}

fn is_key(text: &str) -> bool {
    KEY_DIGITS.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
