//! Lines of standard input, as any editor or shell may have written them.

use std::time::Duration;

use skerry_protocol::{ErrorCode, MAX_MESSAGE_BYTES, Problem, Reply};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader, Stdin};

/// Longer than a confirmation lasts, so that the core says when one has lapsed.
pub const ANSWER_DEADLINE: Duration = Duration::from_secs(6 * 60);
/// A message, a byte-order mark and CRLF, and one byte more to show that a line was too long.
const MOST_KEPT: u64 = MAX_MESSAGE_BYTES as u64 + 6;

pub struct InputLines(BufReader<Stdin>);

impl InputLines {
    pub fn new() -> Self {
        Self(BufReader::new(tokio::io::stdin()))
    }

    /// Without its line ending or byte-order mark. An over-long line is cut, but stays over-long.
    pub async fn next(&mut self) -> Reply<Option<String>> {
        let mut line = self.piece().await?;
        if line.is_empty() {
            return Ok(None);
        }
        if !line.ends_with(b"\n") && line.len() as u64 == MOST_KEPT {
            while self.piece().await?.last().is_some_and(|&last| last != b'\n') {}
        }
        line.pop_if(|last| *last == b'\n');
        line.pop_if(|last| *last == b'\r');
        let line = String::from_utf8_lossy(&line);
        Ok(Some(line.strip_prefix('\u{feff}').unwrap_or(&line).to_owned()))
    }

    async fn piece(&mut self) -> Reply<Vec<u8>> {
        let mut piece = Vec::new();
        (&mut self.0).take(MOST_KEPT).read_until(b'\n', &mut piece).await.map_err(|error| {
            Problem::new(
                ErrorCode::Invalid,
                format!("Standard input cannot be read ({error}). Pipe text into it."),
            )
        })?;
        Ok(piece)
    }
}
