//! A reply whose body can be read only under its deadlines.

use bytes::Bytes;
use tokio::time::{Instant, timeout};

use crate::{Deadlines, NetError};

pub struct Response {
    pub(crate) reply: reqwest::Response,
    pub(crate) deadlines: Deadlines,
    pub(crate) started: Instant,
}

impl Response {
    pub fn status(&self) -> u16 {
        self.reply.status().as_u16()
    }

    /// Every value of the header that is text.
    pub fn headers(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.reply.headers().get_all(name).iter().filter_map(|value| value.to_str().ok())
    }

    /// In lower case and without parameters, such as `text/html`. Empty if none was given.
    pub fn media_type(&self) -> String {
        let value = self.headers("content-type").next().unwrap_or_default();
        value.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
    }

    /// The next piece of the body, or `None` at its end. The caller caps what it keeps.
    pub async fn chunk(&mut self) -> Result<Option<Bytes>, NetError> {
        let Deadlines { idle, total, .. } = self.deadlines;
        let left = total.saturating_sub(self.started.elapsed());
        // A server that never pauses would not trip the timer below.
        if left.is_zero() {
            return Err(NetError::TimedOut(total));
        }
        match timeout(idle.min(left), self.reply.chunk()).await {
            Ok(chunk) => chunk.map_err(|_| NetError::Broken),
            Err(_) => Err(NetError::TimedOut(if idle < left { idle } else { total })),
        }
    }

    /// The whole body. One that is declared to be over `limit` bytes is refused unread.
    pub async fn bytes(mut self, limit: usize) -> Result<Vec<u8>, NetError> {
        if self.reply.content_length().is_some_and(|length| length > limit as u64) {
            return Err(NetError::TooLarge { limit });
        }
        let mut body = Vec::new();
        while let Some(chunk) = self.chunk().await? {
            if body.len() + chunk.len() > limit {
                return Err(NetError::TooLarge { limit });
            }
            body.extend_from_slice(&chunk);
        }
        Ok(body)
    }
}
