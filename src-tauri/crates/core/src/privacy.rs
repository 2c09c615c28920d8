//! The privacy view: what left this computer, and what the record does not cover.

use skerry_protocol::{DepartureId, ErrorCode, PrivacyRecord, Problem, Reply, Stake, Wording};
use skerry_store::{MOST_DEPARTURE_BYTES, MOST_DEPARTURES, Store};

use crate::{Core, Door};

const UNLISTED: [&str; 6] = [
    "Requests to your own nodes, other than web searches and questions for a node's Ollama.",
    "Requests to models on this computer.",
    "Headers. They hold fixed values and the recipient's own key.",
    "The paths and bodies of the wallet's requests to its mint. They hold ecash.",
    "What a temporary chat's requests held, and the requests of a chat that was deleted for good.",
    "What other programs send: Ollama's downloads, terminal agents, MCP and HTTP clients, and your browser.",
];

impl Core {
    pub(crate) fn privacy_record(&self, limit: u32) -> Reply<PrivacyRecord> {
        let mut departures = self.assistant.store.departures(limit.saturating_add(1))?;
        let more = departures.len() > limit as usize;
        departures.truncate(limit as usize);
        let oldest =
            format!("All but the latest {MOST_DEPARTURES} requests, or {} MiB.", MOST_DEPARTURE_BYTES >> 20);
        Ok(PrivacyRecord {
            departures,
            more,
            unlisted: UNLISTED.map(String::from).into_iter().chain([oldest]).collect(),
        })
    }

    pub(crate) fn departure_body(&self, id: DepartureId) -> Reply<String> {
        let gone = || format!("Request {id} is not in the record. `skerry privacy` lists those that are.");
        self.assistant.store.departure_body(id)?.ok_or_else(|| Problem::new(ErrorCode::NotFound, gone()))
    }
}

impl Door {
    pub(crate) async fn forget_departures(&self) -> Reply<()> {
        self.confirm_unless_trusted(Wording {
            consequences: vec!["You will no longer see what was sent. This cannot be undone.".to_owned()],
            ..self.question(Stake::Access, "Clear the privacy record?".to_owned(), "Clear")
        })
        .await?;
        self.core.delete_for_good(Store::clear_departures).await
    }
}
