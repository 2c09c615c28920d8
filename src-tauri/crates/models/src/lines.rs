//! Splits a stream into lines as bytes, because a chunk may end inside a character.

use futures::{Stream, StreamExt, stream};
use skerry_net::{Bytes, Response};
use sse_stream::SseByteStream;

use crate::{ModelError, reply::GARBLED};

const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_STREAM_BYTES: usize = 8 << 20;

pub struct Lines {
    response: Response,
    buffer: Vec<u8>,
    /// How much of the buffer is known to hold no line break.
    searched: usize,
    /// How many more bytes may come.
    allowance: usize,
}

impl Lines {
    pub fn new(response: Response) -> Self {
        Self { response, buffer: Vec::new(), searched: 0, allowance: MAX_STREAM_BYTES }
    }

    /// For a stream of which nothing is kept.
    pub fn of_any_number(self) -> Self {
        Self { allowance: usize::MAX, ..self }
    }

    /// The data of each server-sent event. The parser has no limits of its own, so it is fed checked lines.
    pub fn events(self) -> impl Stream<Item = Result<String, ModelError>> {
        let lines = stream::try_unfold(self, |mut lines| async {
            Ok::<_, ModelError>(lines.next().await?.map(|line| (Bytes::from(line), lines)))
        });
        SseByteStream::new(lines).filter_map(async |event| match event {
            Ok(event) => event.data.filter(|data| !data.trim().is_empty()).map(Ok),
            Err(sse_stream::Error::Body(error)) => {
                Some(Err(error.downcast().map_or(GARBLED, |error| *error)))
            }
            Err(_) => Some(Err(GARBLED)),
        })
    }

    /// The last line needs no line break.
    pub async fn next(&mut self) -> Result<Option<Vec<u8>>, ModelError> {
        loop {
            let end = self.buffer[self.searched..].iter().position(|&byte| byte == b'\n');
            let length = end.map_or(self.buffer.len(), |end| self.searched + end);
            if length > MAX_LINE_BYTES {
                return Err(ModelError::Unusable("one line of it was longer than 1 MiB"));
            }
            self.searched = 0;
            if end.is_some() {
                return Ok(Some(self.buffer.drain(..=length).collect()));
            }
            let Some(chunk) = self.response.chunk().await.map_err(ModelError::Interrupted)? else {
                return Ok(Some(std::mem::take(&mut self.buffer)).filter(|rest| !rest.is_empty()));
            };
            let left = self.allowance.checked_sub(chunk.len());
            self.allowance = left.ok_or(ModelError::Unusable("it went on past 8 MiB"))?;
            self.searched = length;
            self.buffer.extend_from_slice(&chunk);
        }
    }
}
