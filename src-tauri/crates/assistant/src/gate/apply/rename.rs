//! Stays connected through a rename, which moves the node's `.local` name and replaces its certificate.
//!
//! ```text
//! sent --> rewrite OLD.local --> wait for a new certificate --> owner accepts --> pin --> read back
//! ```
//! Until the owner accepts, only TLS handshakes reach the new certificate.

use std::{sync::Arc, time::Duration};

use skerry_nodes::{Node, NodeError, SentSetting, WriteOutcome};
use skerry_protocol::{Change, ErrorCode, Problem, Reply, Stake, Wording};
use skerry_store::NodeRecord;
use tokio::time::{Instant, sleep, timeout};

use super::{Applying, archipelago};
use crate::Refusal;

/// How long after its reply a node may still show the old certificate.
const SWAP_TIME: Duration = Duration::from_secs(10);
/// How long its web server may be away, or its new name unknown to the network.
const RETURN_TIME: Duration = Duration::from_secs(30);
const BETWEEN_HANDSHAKES: Duration = Duration::from_millis(250);
/// As long as the question ahead can stay open.
const SLOT_TIME: Duration = Duration::from_secs(5 * 60);

impl Applying<'_> {
    /// The write may have run, so an `Err` means that it could not be verified.
    pub(super) async fn follow_rename(
        &self,
        sent: &SentSetting,
        old_hostname: Option<String>,
    ) -> Reply<WriteOutcome> {
        let expected = sent.new_hostname().or(old_hostname.clone());
        self.move_addresses(&old_hostname, &expected)?;
        if !sent.was_refused() {
            self.follow_certificate().await?;
        }
        let client = self.client()?;
        let node = archipelago(&client)?;
        let outcome = node.verify_setting(sent, self.progress).await;
        // The node has the last word on its name. A mere guess at which it does not answer is taken back.
        let unconfirmed = if sent.reply_was_lost() { old_hostname } else { None };
        self.move_addresses(&expected, &node.reads().hostname().await.or(unconfirmed))?;
        Ok(outcome)
    }

    fn move_addresses(&self, from: &Option<String>, to: &Option<String>) -> Reply<()> {
        match (from, to) {
            (Some(from), Some(to)) if from != to => {
                self.assistant.fleet.rename_host(&self.proposal.node, from, to)
            }
            _ => Ok(()),
        }
    }

    async fn follow_certificate(&self) -> Reply<()> {
        let Some(pinned) = pin_of(&self.proposal.node) else { return Ok(()) };
        (self.progress)("Waiting for the node's new certificate.".to_owned(), None);
        let Some(presented) = self.new_certificate(pinned).await? else { return Ok(()) };

        (self.progress)("Waiting for you to accept the node's new certificate.".to_owned(), None);
        let answer = self.ask_in_turn(self.certificate_question(pinned, &presented)).await;
        match (answer, pin_of(&self.record()?)) {
            // The owner has accepted it in the settings meanwhile.
            (_, Some(now)) if now == presented => Ok(()),
            (Ok(()), Some(now)) if now == pinned => {
                self.assistant.fleet.pin(&self.proposal.node.id, &presented)
            }
            _ => {
                let message = format!(
                    "The node has a new certificate that was not accepted, so nothing was sent to it. To \
                     accept it later, review it under Settings > Nodes, or run `skerry node trust {}`.",
                    self.proposal.node.name
                );
                Err(Problem::new(ErrorCode::CertificateChanged, message))
            }
        }
    }

    /// `None` if the node keeps its certificate, or stays out of reach.
    async fn new_certificate(&self, pinned: &str) -> Reply<Option<String>> {
        let (client, started) = (self.client()?, Instant::now());
        loop {
            let limit = match archipelago(&client)?.presented_fingerprint().await {
                Ok(presented) if presented != pinned => return Ok(Some(presented)),
                Ok(_) => SWAP_TIME,
                Err(NodeError::NoCertificate) => Duration::ZERO,
                Err(_) => RETURN_TIME,
            };
            if started.elapsed() >= limit {
                return Ok(None);
            }
            sleep(BETWEEN_HANDSHAKES).await;
        }
    }

    fn certificate_question(&self, pinned: &str, presented: &str) -> Wording {
        let warning = "The node's certificate changed just after the rename that you approved, as expected. Skerry \
                       will send the node's device token to whoever holds the new one.";
        Wording {
            stake: Stake::Access,
            title: "Trust the renamed node's new certificate?".to_owned(),
            asker: self.assistant.name_of(self.caller),
            node: Some(self.proposal.node.name.clone()),
            changes: vec![Change {
                what: "Certificate (SHA-256)".to_owned(),
                from: pinned.to_owned(),
                to: presented.to_owned(),
            }],
            values: Vec::new(),
            consequences: vec![warning.to_owned()],
            verb: "Trust".to_owned(),
        }
    }

    /// A caller has one question open at most, and the chat may have asked another by now.
    async fn ask_in_turn(&self, wording: Wording) -> Result<(), Refusal> {
        let (confirmations, started) = (&self.assistant.confirmations, Instant::now());
        let mut queue = confirmations.subscribe();
        loop {
            match confirmations.ask(self.caller, wording.clone()).await {
                Err(Refusal::Busy) => {}
                answer => return answer,
            }
            if timeout(SLOT_TIME.saturating_sub(started.elapsed()), queue.changed()).await.is_err() {
                return Err(Refusal::Busy);
            }
        }
    }

    /// As it is stored now, with the addresses and the pin that the rename has led to.
    fn record(&self) -> Reply<NodeRecord> {
        let removed =
            || Problem::new(ErrorCode::NotFound, "The node was removed from Skerry meanwhile. Add it again.");
        self.assistant.fleet.nodes()?.get(&self.proposal.node.id).cloned().ok_or_else(removed)
    }

    fn client(&self) -> Reply<Arc<Node>> {
        self.assistant.fleet.client(&self.record()?)
    }
}

fn pin_of(node: &NodeRecord) -> Option<&str> {
    node.remote.as_ref()?.fingerprint.as_deref()
}
