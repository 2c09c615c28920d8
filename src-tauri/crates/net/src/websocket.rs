//! A WebSocket, upgraded from an ordinary request so that it is under the same pin.

use std::time::Duration;

use futures::{SinkExt, StreamExt};
use tokio::time::timeout;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        handshake::{client::generate_key, derive_accept_key},
        protocol::{Role, WebSocketConfig},
    },
};

use crate::{Deadlines, NetError, Request};

pub struct WebSocket {
    stream: WebSocketStream<reqwest::Upgraded>,
    limit: usize,
}

#[derive(Debug, PartialEq)]
pub enum Frame {
    Text(String),
    /// A ping, a pong or binary data: only a sign of life.
    Other,
}

impl Request<'_> {
    /// A message of more than `limit` bytes will end the connection.
    pub async fn websocket(self, deadline: Duration, limit: usize) -> Result<WebSocket, NetError> {
        let key = generate_key();
        let response = self
            .header("connection", "Upgrade")
            .header("upgrade", "websocket")
            .header("sec-websocket-version", "13")
            .header("sec-websocket-key", &key)
            .send(Deadlines::within(deadline))
            .await?;
        let accept = derive_accept_key(key.as_bytes());
        if response.status() != 101 || response.headers("sec-websocket-accept").next() != Some(&accept) {
            return Err(NetError::NotUpgraded { status: response.status() });
        }
        let upgraded = timeout(deadline, response.reply.upgrade())
            .await
            .map_err(|_| NetError::TimedOut(deadline))?
            .map_err(|_| NetError::Broken)?;
        let config = WebSocketConfig::default().max_message_size(Some(limit)).max_frame_size(Some(limit));
        Ok(WebSocket {
            stream: WebSocketStream::from_raw_socket(upgraded, Role::Client, Some(config)).await,
            limit,
        })
    }
}

impl WebSocket {
    /// Answers pings by itself. After a timeout the socket can still be used.
    pub async fn receive(&mut self, deadline: Duration) -> Result<Frame, NetError> {
        match timeout(deadline, self.stream.next()).await.map_err(|_| NetError::TimedOut(deadline))? {
            Some(Ok(Message::Text(text))) => Ok(Frame::Text(text.as_str().to_owned())),
            Some(Err(Error::Capacity(_))) => Err(NetError::TooLarge { limit: self.limit }),
            Some(Ok(Message::Close(_)) | Err(_)) | None => Err(NetError::Broken),
            Some(Ok(_)) => Ok(Frame::Other),
        }
    }

    pub async fn send(&mut self, text: &str, deadline: Duration) -> Result<(), NetError> {
        let sent = timeout(deadline, self.stream.send(Message::text(text))).await;
        sent.map_err(|_| NetError::TimedOut(deadline))?.map_err(|_| NetError::Broken)
    }
}
