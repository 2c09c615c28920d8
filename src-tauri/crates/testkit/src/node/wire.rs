//! The link over which a part of a file travels: how fast it is, and where it breaks.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::StatusCode;
use axum::http::header::CONTENT_LENGTH;
use axum::response::Response;
use futures::{StreamExt, stream};
use tokio::time::{Instant, sleep_until};

use super::SimNode;

const PIECE_BYTES: usize = 64 << 10;
/// Enough for a late timer. A reader that stalls for longer has lost that time, as on a real link.
const MOST_MADE_UP: Duration = Duration::from_millis(10);

#[derive(Default)]
pub(super) struct Wire {
    bytes_a_second: Option<f64>,
    breaks: VecDeque<usize>,
}

impl SimNode {
    /// For each reply to a Range request by itself.
    pub fn limit_speed(&self, bytes_a_second: f64) {
        self.state.edit(|state| state.wire.bytes_a_second = Some(bytes_a_second));
    }

    /// The next part that is longer breaks off there. Several breaks queue up.
    pub fn break_download_after(&self, bytes: usize) {
        self.state.edit(|state| state.wire.breaks.push_back(bytes));
    }
}

impl Wire {
    pub fn carry(&mut self, reply: Response) -> Response {
        if reply.status() != StatusCode::PARTIAL_CONTENT {
            return reply;
        }
        let (mut head, body) = reply.into_parts();
        let length = body.size_hint().lower() as usize;
        head.headers.insert(CONTENT_LENGTH, length.into());
        let broken_at = self.breaks.pop_front_if(|bytes| (*bytes).max(1) < length);
        let (end, speed) = (broken_at.unwrap_or(length), self.bytes_a_second);
        let pieces = body.into_data_stream().flat_map(move |whole| {
            let (whole, mut free_at) = (whole.expect("a part is in memory"), Instant::now());
            stream::iter((0..end).step_by(PIECE_BYTES)).then(move |at| {
                let (piece, due) = (whole.slice(at..end.min(at + PIECE_BYTES)), free_at);
                if let Some(speed) = speed {
                    let takes = Duration::from_secs_f64(piece.len() as f64 / speed);
                    free_at = due.max(Instant::now() - MOST_MADE_UP) + takes;
                }
                async move {
                    if due > Instant::now() {
                        sleep_until(due).await;
                    }
                    Ok(piece)
                }
            })
        });
        // The pause lets out what went before.
        let breaking = stream::iter(broken_at).then(async |_| {
            tokio::time::sleep(Duration::from_millis(50)).await;
            Err(io::Error::from(io::ErrorKind::ConnectionReset))
        });
        Response::from_parts(head, Body::from_stream(pieces.chain(breaking)))
    }
}
