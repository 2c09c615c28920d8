//! Changes a setting in two steps, because after a rename the reading back needs a new client.

use async_trait::async_trait;
use serde_json::Value;
use tokio::time::Instant;

use super::{NewValue, ON, SettingValue, read::host_label};
use crate::{
    Archipelago, NodeError, WriteOutcome,
    outcome::{Look, Report, Settling, Subject, not_sent, read_back},
};

/// A write that may have run.
pub struct SentSetting {
    value: NewValue,
    at: Instant,
    /// `Ok(None)` if it was lost. A handler can fail after storing the value, so an error is no proof.
    reply: Result<Option<Value>, NodeError>,
}

impl SentSetting {
    pub fn was_refused(&self) -> bool {
        self.reply.is_err()
    }

    pub fn reply_was_lost(&self) -> bool {
        matches!(self.reply, Ok(None))
    }

    /// The first label of the `.local` name after a rename. If the reply was lost, the likely one.
    pub fn new_hostname(&self) -> Option<String> {
        match self.reply.as_ref().ok()? {
            Some(reply) => host_label(&reply["hostname"]).filter(|_| !self.kept_hostname()),
            None => {
                let words = self
                    .value
                    .text
                    .split(|c: char| !c.is_ascii_alphanumeric())
                    .filter(|word| !word.is_empty());
                host_label(&words.collect::<Vec<_>>().join("-").into())
            }
        }
    }

    /// Whether a rename says that the `.local` name stayed as it was.
    pub fn kept_hostname(&self) -> bool {
        matches!(&self.reply, Ok(Some(reply)) if reply["hostname_updated"] == false)
    }

    /// For the one setting that cannot be read back, a switch.
    fn by_reply_alone(&self) -> WriteOutcome {
        match &self.reply {
            Ok(Some(reply)) if reply["ok"] == true && reply["enabled"] == (self.value.text == ON) => {
                WriteOutcome::Done { took: self.at.elapsed() }
            }
            Ok(_) => WriteOutcome::Unverified {
                reason:
                    "The node did not acknowledge it, as happens when the change cuts the connection, and it \
                         cannot be read back. Skerry has not sent it again: look at the node itself."
                        .to_owned(),
            },
            Err(error) => WriteOutcome::Failed { reason: error.to_string() },
        }
    }
}

impl Archipelago {
    /// Sends that one key, once. An `Err` is the outcome of a write that surely did not run.
    pub async fn send_setting(&self, value: &NewValue) -> Result<SentSetting, WriteOutcome> {
        let at = Instant::now();
        match self.send_once(value.setting.write.0, value.params()).await {
            reply @ (Ok(_) | Err(NodeError::Refused(_))) => {
                Ok(SentSetting { value: value.clone(), at, reply })
            }
            Err(error) => Err(not_sent(&error)),
        }
    }

    pub async fn verify_setting(&self, sent: &SentSetting, report: &Report<'_>) -> WriteOutcome {
        if !sent.value.setting.can_be_read() {
            return sent.by_reply_alone();
        }
        // From now, because the owner may have taken minutes over a new certificate.
        let (sent_at, patience) = (Instant::now(), self.patience);
        Settling { title: "the setting", sent_at, limit: patience.beyond_grace, patience, report }
            .watch(ReadingBack { node: self, sent })
            .await
    }
}

struct ReadingBack<'a> {
    node: &'a Archipelago,
    sent: &'a SentSetting,
}

#[async_trait]
impl Subject for ReadingBack<'_> {
    async fn look(&mut self) -> Result<Look, NodeError> {
        let SentSetting { value, reply, .. } = self.sent;
        let now = self.node.reads().setting(value.setting).await?;
        let found = match &now {
            SettingValue::Held(held) => format!("{:?}", held.shown),
            SettingValue::Unset | SettingValue::Unreported | SettingValue::NoKiosk => "no value".to_owned(),
        };
        Ok(read_back(reply, (!now.is(value)).then_some(&found), self.node.patience))
    }
}
