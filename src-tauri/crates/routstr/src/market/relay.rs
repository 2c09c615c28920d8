//! One Nostr relay, asked over Skerry's own WebSocket so that the proxy and the privacy record apply.

use std::time::Duration;

use nostr_sdk::{ClientMessage, Event, Filter, JsonUtil, RelayMessage, SubscriptionId};
use skerry_net::{Client, Frame, NetError, Outside, WebSocket, is_on_local_network, is_onion};
use skerry_protocol::{ErrorCode, Problem, Reply};
use tokio::time::{Instant, timeout_at};
use url::Url;

const DEADLINE: Duration = Duration::from_secs(5);
const MOST_MESSAGE_BYTES: usize = 256 << 10;
const MOST_ANSWER_BYTES: usize = 4 << 20;

pub(super) struct Relay {
    pub url: String,
    socket: Result<WebSocket, NetError>,
}

/// The relay's address as it is kept.
pub fn parse_relay(typed: &str) -> Reply<String> {
    let is_usable = |url: &Url| {
        // On the way from a public relay, anyone could take a bad review out of a plain connection.
        let is_safe =
            url.scheme() == "wss" || url.scheme() == "ws" && (is_on_local_network(url) || is_onion(url));
        is_safe && url.username().is_empty() && url.password().is_none() && url.query().is_none()
    };
    let url = Url::parse(typed.trim()).ok().filter(|url| is_usable(url) && url.as_str().len() <= 256);
    url.map(|url| url.as_str().trim_end_matches('/').to_owned()).ok_or_else(|| {
        let message = "That is not a relay's address. Give one such as wss://nos.lol, with no user name, \
                       password or query.";
        Problem::new(ErrorCode::Invalid, message)
    })
}

impl Relay {
    /// `url` is from [`parse_relay`].
    pub async fn connect(url: &str, outside: &Outside) -> Self {
        let socket = match Url::parse(&url.replacen("ws", "http", 1)) {
            Ok(base) => {
                Client::new(base, None)
                    .leaving_by(outside)
                    .get("")
                    .websocket(DEADLINE, MOST_MESSAGE_BYTES)
                    .await
            }
            Err(_) => Err(NetError::Unsendable),
        };
        Self { url: url.to_owned(), socket }
    }

    /// Nothing from a relay that fails, since half an answer may lack the review that reverses another.
    /// The events are not verified.
    pub async fn ask(&mut self, filters: Vec<Filter>) -> Vec<Event> {
        let Ok(socket) = &mut self.socket else { return Vec::new() };
        let answer = timeout_at(Instant::now() + DEADLINE, stored_events(socket, filters)).await;
        answer.unwrap_or(Err(NetError::TimedOut(DEADLINE))).unwrap_or_else(|error| {
            self.socket = Err(error);
            Vec::new()
        })
    }

    pub fn problem(&self) -> Option<String> {
        self.socket.as_ref().err().map(|why| format!("The relay {} did not answer: {why}.", self.url))
    }
}

async fn stored_events(socket: &mut WebSocket, filters: Vec<Filter>) -> Result<Vec<Event>, NetError> {
    let id = SubscriptionId::generate();
    socket.send(&ClientMessage::req(id.clone(), filters).as_json(), DEADLINE).await?;
    let (mut events, mut bytes) = (Vec::new(), 0);
    loop {
        let Frame::Text(text) = socket.receive(DEADLINE).await? else { continue };
        bytes += text.len();
        if bytes > MOST_ANSWER_BYTES {
            return Err(NetError::TooLarge { limit: MOST_ANSWER_BYTES });
        }
        match RelayMessage::from_json(text) {
            Ok(RelayMessage::Event { event, .. }) => events.push(event.into_owned()),
            Ok(RelayMessage::EndOfStoredEvents(ended)) if *ended == id => return Ok(events),
            Ok(RelayMessage::Closed { subscription_id, .. }) if *subscription_id == id => {
                return Err(NetError::Unreachable("it refused the query"));
            }
            Ok(_) | Err(_) => {}
        }
    }
}
