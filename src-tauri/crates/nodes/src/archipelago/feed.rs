//! Follows the node's live state. Every frame is a whole snapshot and the last one wins, so `rev`,
//! which skips, repeats and restarts with the node's service, is not needed.

use std::{convert::Infallible, sync::Arc, time::Duration};

use skerry_net::{Frame, NetError, WebSocket};
use skerry_protocol::Link;
use tokio::{
    sync::watch,
    time::{Instant, sleep, timeout},
};

use super::{
    Archipelago, fields,
    reach::{Repeat, Route},
    rpc::MAX_REPLY_BYTES,
    state::State,
};
use crate::{NodeError, patience::Backoff, signal::Changes};

/// Each try at a locked keyring may put an unlock prompt in front of the owner.
const KEYRING_RETRY: Duration = Duration::from_secs(15 * 60);

impl Archipelago {
    pub(crate) async fn follow(&self, mut changes: Changes<'_>) {
        let mut backoff = Backoff::for_reconnecting();
        changes.link(Link::Connecting);
        loop {
            // This also revives the session, which the WebSocket route cannot do.
            let pause = match self.fetch_state().await {
                Ok(state) => {
                    changes.apps(Some(&state.list));
                    changes.link(Link::Online);
                    if let Ok((socket, route)) = self.open_feed().await {
                        let opened = Instant::now();
                        tokio::select! {
                            Err(error) = self.read_feed(socket, &mut changes) => {
                                tracing::debug!(%error, "the node's feed ended");
                            }
                            () = self.session.rpc.client.earlier_returns(route) => {}
                        }
                        changes.link(Link::Connecting);
                        backoff.reset_if_lasted(opened.elapsed());
                    }
                    backoff.pause()
                }
                Err(error) => {
                    changes.link(error.link());
                    if matches!(error, NodeError::Keyring(_)) { KEYRING_RETRY } else { backoff.pause() }
                }
            };
            let _ = tokio::join!(sleep(Backoff::SHORTEST), timeout(pause, self.session.working.notified()));
        }
    }

    async fn open_feed(&self) -> Result<(WebSocket, &Route), NodeError> {
        let cookies = &self.session.cookies(None).await?;
        let opened = self.session.rpc.client.send(Repeat::Once, |route| async move {
            let request = cookies.attach(route.client.get("/ws/db"));
            Ok((request.websocket(self.patience.reply, MAX_REPLY_BYTES).await?, route))
        });
        opened.await
    }

    async fn read_feed(
        &self,
        mut socket: WebSocket,
        changes: &mut Changes<'_>,
    ) -> Result<Infallible, NodeError> {
        let live = Live(&self.live);
        loop {
            // The node's own pings count, which spares every other one of ours.
            let frame = match socket.receive(self.patience.keep_alive).await {
                Err(NetError::TimedOut(_)) => {
                    socket.send(r#"{"type":"ping"}"#, self.patience.reply).await?;
                    socket.receive(self.patience.reply).await?
                }
                frame => frame?,
            };
            *self.feed_heard_at.lock() = skerry_store::now();
            let Frame::Text(text) = frame else { continue };
            let frame = fields::parse(text.as_bytes())?;
            let state = match self.read_state(&frame["data"]) {
                Ok(state) => state,
                Err(_) if frame["patch"].is_array() => self.fetch_state().await?,
                Err(_) => continue,
            };
            live.0.send_replace(Some(state.clone()));
            changes.apps(Some(&state.list));
        }
    }
}

/// Withdraws the feed's state when the feed ends, or its future is dropped.
struct Live<'a>(&'a watch::Sender<Option<Arc<State>>>);

impl Drop for Live<'_> {
    fn drop(&mut self) {
        self.0.send_replace(None);
    }
}
