//! One request to a connection, as lines of JSON.
//!
//! ```text
//! desktop: hello    client: request    desktop: reply, then for `ask` each event
//! ```
//! The client sends nothing until it is greeted, so a request that it gave up on is never run late.
//! It withdraws a request with an empty line, or by hanging up.

use std::{io, time::Duration};

use futures::{SinkExt, StreamExt};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use skerry_protocol::{Ask, Encoded, Entered, Event, EverydayRequest, ManageRequest, Reply};
use tokio::{io::AsyncWriteExt, time::timeout};
use tokio_util::codec::{Framed, LinesCodec};

use crate::socket::Stream;

/// Room for the longest message with every byte escaped.
pub const MAX_REQUEST_BYTES: usize = 1 << 20;
pub const MAX_REPLY_BYTES: usize = 64 << 20;

/// How often a desktop with nothing to say yet shows that it is alive.
pub const HEARTBEAT: Duration = Duration::from_secs(5);

/// Long, because a client's output may be waiting in a pager.
const SEND_DEADLINE: Duration = Duration::from_secs(600);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Everyday(EverydayRequest),
    Manage(ManageRequest),
    Ask(Ask),
    AsToken(Entered, TokenRequest),
    ShowWindow,
    ShowQuickAsk,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TokenRequest {
    Check,
    Tools,
    Ask(Ask),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Response {
    Hello { version: String },
    Alive,
    Reply(Reply<Encoded>),
    Event(Event),
}

pub struct Connection(Framed<Stream, LinesCodec>);

impl Connection {
    pub fn new(stream: Stream, max_incoming_bytes: usize) -> Self {
        Self(Framed::new(stream, LinesCodec::new_with_max_length(max_incoming_bytes)))
    }

    pub async fn send(&mut self, frame: &impl Serialize) -> io::Result<()> {
        timeout(SEND_DEADLINE, self.0.send(serde_json::to_string(frame)?)).await?.map_err(io::Error::other)
    }

    /// Cancel safe.
    pub async fn receive<T: DeserializeOwned>(&mut self, deadline: Duration) -> io::Result<T> {
        let line = timeout(deadline, self.0.next()).await?.ok_or(io::ErrorKind::UnexpectedEof)?;
        // The parser's own message may quote the frame, and a frame may hold a password.
        serde_json::from_str(&line.map_err(io::Error::other)?).map_err(|_| io::ErrorKind::InvalidData.into())
    }

    /// Resolves when the client closes its side, or sends more than its one request. Cancel safe.
    pub async fn withdrawn(&mut self) {
        self.0.next().await;
    }

    pub async fn withdraw(&mut self) -> io::Result<()> {
        self.0.get_mut().write_all(b"\n").await
    }
}
