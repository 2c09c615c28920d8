//! Plays a script as a stream, in the words of one API.

use std::convert::Infallible;

use axum::{
    body::Body,
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
};
use futures::{StreamExt, stream};
use serde_json::Value;

use super::{
    Script, State,
    routes::Refusal,
    script::{Ending, Step},
};
use crate::{Mutator, watched::Watched};

pub trait Dialect: Send + 'static {
    const MEDIA_TYPE: &str;

    fn refuse(refusal: Refusal) -> Response;
    fn text(&mut self, text: &str) -> String;
    fn thought(&mut self, thought: &str) -> String;
    /// `arguments` is JSON, unless the call is broken.
    fn call(&mut self, tool: &str, arguments: &str) -> String;
    fn error(&mut self, message: &str) -> String;
    fn end(&mut self, is_out_of_room: bool, prompt_tokens: usize, reply_tokens: usize) -> String;
}

pub async fn play<D: Dialect>(server: Watched<State>, body: &Value, dialect: D) -> Response {
    let (queued, otherwise) = server.edit(|state| {
        let queued = if super::is_read_ahead(body) {
            Some(state.when_reading_ahead.clone())
        } else {
            state.queue.pop_front()
        };
        (queued, state.otherwise.clone())
    });
    let script = queued.unwrap_or_else(|| otherwise(body));
    if let Some(refusal) = script.refusal {
        let mut response = D::refuse(refusal);
        for (name, value) in script.headers {
            response.headers_mut().insert(name, value.parse().expect("a valid header"));
        }
        return response;
    }
    let prompt_tokens = body.to_string().len() / 4;
    let mutator = script.mangling_seed.map(Mutator::new);
    let mut player = Player { server, script, mutator, dialect, prompt_tokens, played: 0, over: false };
    // Like Ollama, sends no headers before the first line.
    let first = player.next_chunks().await.unwrap_or_default();
    let rest = stream::unfold(player, |mut player| async { Some((player.next_chunks().await?, player)) });
    let chunks = stream::iter([first]).chain(rest).flat_map(stream::iter).then(|chunk| async {
        // Gives the server its turn to send each chunk by itself.
        tokio::task::yield_now().await;
        Ok::<_, Infallible>(chunk)
    });
    ([(CONTENT_TYPE, D::MEDIA_TYPE)], Body::from_stream(chunks)).into_response()
}

/// Arguments come in pieces that are no JSON by themselves.
pub fn halves(text: &str) -> [&str; 2] {
    text.split_at(text.floor_char_boundary(text.len() / 2)).into()
}

fn mangled(line: &[u8], mutator: &mut Mutator) -> Vec<u8> {
    match line.iter().position(|&byte| byte == b'{').filter(|_| mutator.random.u8(..3) == 0) {
        Some(start) => [&line[..start], &mutator.json(&line[start..]), b"\n"].concat(),
        None => line.to_vec(),
    }
}

struct Player<D> {
    server: Watched<State>,
    script: Script,
    mutator: Option<Mutator>,
    dialect: D,
    prompt_tokens: usize,
    played: usize,
    over: bool,
}

impl<D: Dialect> Player<D> {
    async fn next_chunks(&mut self) -> Option<Vec<Vec<u8>>> {
        let mut bytes = self.next_bytes().await?;
        if let Some(mutator) = &mut self.mutator {
            bytes = bytes
                .split_inclusive(|&byte| byte == b'\n')
                .flat_map(|line| mangled(line, mutator))
                .collect();
        }
        if !self.script.split_characters {
            return Some(vec![bytes]);
        }
        Some(bytes.split_inclusive(|byte| !byte.is_ascii()).map(<[u8]>::to_vec).collect())
    }

    async fn next_bytes(&mut self) -> Option<Vec<u8>> {
        while let Some(step) = self.next_step() {
            if !self.script.pace.is_zero() {
                tokio::time::sleep(self.script.pace).await;
            }
            let words = match step {
                Step::Text(text) => self.dialect.text(&text),
                Step::Thought(thought) => self.dialect.thought(&thought),
                Step::Call { tool, args } => self.dialect.call(&tool, &args.to_string()),
                Step::BrokenCall => self.dialect.call("app_restart", r#"{"app":"#),
                Step::Error(message) => self.dialect.error(&message),
                Step::Bytes(bytes) => return Some(bytes),
                Step::Hold => {
                    super::released(&self.server).await;
                    continue;
                }
            };
            return Some(words.into_bytes());
        }
        let is_out_of_room = match (std::mem::replace(&mut self.over, true), &self.script.ending) {
            (false, Ending::Stop) => false,
            (false, Ending::Length) => true,
            (true, _) | (_, Ending::Cut | Ending::Never) => return None,
        };
        Some(self.dialect.end(is_out_of_room, self.prompt_tokens, self.played.max(1)).into_bytes())
    }

    fn next_step(&mut self) -> Option<Step> {
        let index = match self.script.ending {
            Ending::Never => self.played.checked_rem(self.script.steps.len())?,
            _ => self.played,
        };
        let step = self.script.steps.get(index)?.clone();
        self.played += 1;
        Some(step)
    }
}

impl<D> Drop for Player<D> {
    fn drop(&mut self) {
        if !self.over {
            self.server.edit(|state| state.hang_ups += 1);
        }
    }
}
