//! Follows the engine's container events. An event is only a cue to list the containers again.

use std::{collections::HashMap, pin::pin, time::Duration};

use bollard::query_parameters::EventsOptions;
use futures::StreamExt;
use skerry_protocol::Link;
use tokio::time::{Instant, sleep, timeout};

use super::ThisComputer;
use crate::{Apps, NodeError, patience::Backoff, signal::Changes};

/// Podman can be set to keep no events at all.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);
/// One restart makes a burst of events.
const EVENTS_AT_ONCE: usize = 256;

impl ThisComputer {
    /// This computer is online whether or not it has an engine.
    pub(crate) async fn follow(&self, mut changes: Changes<'_>) {
        changes.link(Link::Online);
        let mut backoff = Backoff::for_reconnecting();
        loop {
            let began = Instant::now();
            if self.follow_engine(&mut changes).await.is_err() {
                changes.apps(None);
            }
            backoff.reset_if_lasted(began.elapsed());
            sleep(backoff.pause()).await;
        }
    }

    /// Returns when the stream of events ends.
    async fn follow_engine(&self, changes: &mut Changes<'_>) -> Result<(), NodeError> {
        let options = EventsOptions {
            // The stream connects only after the first list, and must cover the gap.
            since: Some((jiff::Timestamp::now().as_second() - 1).to_string()),
            filters: Some(HashMap::from([("type".to_owned(), vec!["container".to_owned()])])),
            ..Default::default()
        };
        let engine = self.connect().await?;
        let mut events = pin!(engine.events(Some(options)).ready_chunks(EVENTS_AT_ONCE));
        loop {
            changes.apps(Some(&self.list().await?));
            sleep(Backoff::SHORTEST).await;
            match timeout(LONGEST_SILENCE, events.next()).await {
                Ok(Some(burst)) if burst.iter().all(Result::is_ok) => {}
                Ok(_) => return Ok(()),
                Err(_) => {}
            }
        }
    }
}
