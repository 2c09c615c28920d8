//! What a program has printed: the last mebibyte, for a screen that attaches later.
//! While a screen reads, the program waits for it, so Ctrl-C never queues behind a flood.

use std::{collections::VecDeque, time::Duration};

use parking_lot::{Condvar, Mutex};
use tokio::sync::watch;

use crate::modes::Modes;

pub const KEPT_BYTES: usize = 1024 * 1024;
/// How far the program may run ahead of the screen.
const MOST_UNREAD: u64 = 128 * 1024;
/// A screen that draws nothing for this long no longer holds the program up.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Output {
    state: Mutex<State>,
    room: Condvar,
    news: watch::Sender<()>,
}

#[derive(Default)]
struct State {
    kept: VecDeque<u8>,
    before_kept: Modes,
    /// How many bytes have been printed in all.
    end: u64,
    /// How many of them the screen has drawn, if there is one.
    drawn: Option<u64>,
    closed: bool,
}

#[derive(Debug, PartialEq)]
pub struct Chunk {
    pub bytes: Vec<u8>,
    /// Where to read from next, or `None` if there will be no more.
    pub next: Option<u64>,
    /// It is all that is kept, for a cleared screen, and the program no longer waits for answers to it.
    pub replay: bool,
}

impl Output {
    /// Of a program that ended earlier.
    pub fn finished(bytes: Vec<u8>) -> Self {
        let state = State { end: bytes.len() as u64, kept: bytes.into(), closed: true, ..State::default() };
        Self { state: Mutex::new(state), ..Self::default() }
    }

    /// Waits for what follows `from`, which also says that all before it is drawn. `None` attaches.
    pub async fn read(&self, from: Option<u64>) -> Chunk {
        let mut news = self.news.subscribe();
        // Only once, or a read that a closed window left waiting would hold the program up again.
        self.note_drawn(from);
        loop {
            if let Some(chunk) = self.try_read(from) {
                return chunk;
            }
            // The sender is in `self`, so this cannot fail.
            let _ = news.changed().await;
        }
    }

    pub fn kept(&self) -> Vec<u8> {
        self.state.lock().kept.iter().copied().collect()
    }

    /// Lets the program run on unwatched.
    pub fn detach(&self) {
        self.state.lock().drawn = None;
        self.room.notify_all();
    }

    pub fn close(&self) {
        self.state.lock().closed = true;
        self.news.send_replace(());
    }

    /// Blocks while the screen is too far behind.
    pub(crate) fn print(&self, bytes: &[u8]) {
        let mut guard = self.state.lock();
        let is_behind = |state: &mut State| state.drawn.is_some_and(|drawn| state.end - drawn >= MOST_UNREAD);
        if self.room.wait_while_for(&mut guard, is_behind, PATIENCE).timed_out() {
            guard.drawn = None;
        }
        let state = &mut *guard;
        state.kept.extend(bytes);
        state.end += bytes.len() as u64;
        let excess = state.kept.len().saturating_sub(KEPT_BYTES);
        state.kept.drain(..excess).for_each(|byte| state.before_kept.follow(byte));
        drop(guard);
        self.news.send_replace(());
    }

    fn note_drawn(&self, up_to: Option<u64>) {
        let mut state = self.state.lock();
        state.drawn = Some(up_to.unwrap_or(u64::MAX).min(state.end));
        self.room.notify_all();
    }

    fn try_read(&self, from: Option<u64>) -> Option<Chunk> {
        let state = self.state.lock();
        let start = state.end - state.kept.len() as u64;
        let from = from.filter(|from| (start..=state.end).contains(from));
        if from == Some(state.end) && !state.closed {
            return None;
        }
        let mut bytes = if from.is_none() { state.before_kept.preamble() } else { Vec::new() };
        bytes.extend(state.kept.range((from.unwrap_or(start) - start) as usize..));
        Some(Chunk { bytes, next: (!state.closed).then_some(state.end), replay: from.is_none() })
    }
}

#[cfg(test)]
mod tests {
    use std::{sync::Arc, thread};

    use super::*;

    #[tokio::test]
    async fn a_screen_gets_every_byte_in_order_and_is_never_far_behind() {
        let output = Arc::new(Output::default());
        let printed: Vec<u8> = (0..3 * KEPT_BYTES).map(|at| (at % 251) as u8).collect();
        let mut next = output.read(None).await.next;
        let (printing, pieces) = (output.clone(), printed.clone());
        thread::spawn(move || {
            pieces.chunks(4096).for_each(|piece| printing.print(piece));
            printing.close();
        });

        let mut seen = Vec::new();
        while next.is_some() {
            let chunk = output.read(next).await;
            assert!(!chunk.replay && chunk.bytes.len() as u64 <= MOST_UNREAD + 4096);
            seen.extend(chunk.bytes);
            next = chunk.next;
        }
        assert!(seen == printed);
    }

    #[tokio::test]
    async fn a_late_screen_gets_the_last_mebibyte_in_the_modes_set_before_it() {
        let output = Output::default();
        output.print(b"\x1b[?1049;2004h\x1b[31m\x1b[?25h\x1b[?2026h\x1b[?25l gone \x1b[?10");
        let kept = [&b"00h"[..], &vec![b'x'; KEPT_BYTES - 3]].concat();
        output.print(&kept);

        for from in [None, Some(0), Some(u64::MAX)] {
            let chunk = output.read(from).await;
            assert!(chunk.replay);
            assert!(chunk.bytes == [&b"\x1b[?25l\x1b[?1049h\x1b[?2004h\x1b[?10"[..], &kept].concat());
        }
    }
}
