//! Changes a setting and reads it back.

use skerry_nodes::{NewValue, WriteOutcome};
use skerry_protocol::{Reply, Update, WriteState};

use super::{Applying, archipelago};
use crate::words::quoted;

impl Applying<'_> {
    pub(super) async fn set(&self, value: &NewValue) -> Reply<(WriteState, String)> {
        let (setting, place) = (value.setting(), &self.proposal.place);
        let client = self.assistant.fleet.client(&self.proposal.node)?;
        let node = archipelago(&client)?;
        let old_hostname = if setting.is_name() { node.reads().hostname().await } else { None };
        let sent = match node.send_setting(value).await {
            Ok(sent) => sent,
            Err(unsent) => return Ok(self.judge(unsent, "")),
        };
        let outcome = if setting.is_name() {
            let followed = self.follow_rename(&sent, old_hostname).await;
            self.assistant.screen.update(Update::Refresh);
            followed.unwrap_or_else(|problem| WriteOutcome::Unverified { reason: problem.message })
        } else {
            node.verify_setting(&sent, self.progress).await
        };

        let (title, now) = (setting.title, value.shown(quoted));
        let sentence = match outcome {
            WriteOutcome::Done { .. } if !setting.can_be_read() => {
                format!(
                    "The node acknowledged turning {title} on {place} {now}. It offers no way to read that back."
                )
            }
            WriteOutcome::Done { .. } if sent.kept_hostname() => {
                format!("On {place}, {title} is now {now}, but the node did not change its .local address.")
            }
            WriteOutcome::Done { .. } => format!("On {place}, {title} is now {now}."),
            WriteOutcome::Failed { .. } | WriteOutcome::Unverified { .. } => {
                return Ok(self.judge(outcome, ""));
            }
        };
        Ok((WriteState::Done, sentence))
    }
}
