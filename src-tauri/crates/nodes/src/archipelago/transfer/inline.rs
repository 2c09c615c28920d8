//! An RPC reply that holds a whole file as base64. The file is decoded as it comes, so that no
//! limit on a reply's size applies to it.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::Value;
use skerry_net::{Deadlines, Response};

use crate::{
    NodeError,
    archipelago::{
        Archipelago,
        method::Method,
        rpc::{interpret, post},
    },
};

const MOST_ENVELOPE_BYTES: usize = 64 << 10;
const GARBLED: NodeError = NodeError::Garbled("it sent a file that cannot be decoded");

pub struct InlineData<'a> {
    node: &'a Archipelago,
    reply: Response,
    splitter: Splitter,
}

/// Parts the string under `data` from the JSON around it.
#[derive(Default)]
struct Splitter {
    envelope: Vec<u8>,
    is_in_data: bool,
    /// Less than a group of four, between two chunks.
    undecoded: Vec<u8>,
}

impl Archipelago {
    /// Only for a method that is safe to send twice.
    pub(super) async fn inline(
        &self,
        method: Method,
        params: Value,
        deadlines: Deadlines,
    ) -> Result<InlineData<'_>, NodeError> {
        let reply = self.session.send(deadlines, |route| Ok(post(&route.client, method, &params))).await?;
        Ok(InlineData { node: self, reply, splitter: Splitter::default() })
    }
}

impl InlineData<'_> {
    /// The file's next bytes. A reply may have none.
    pub async fn next(&mut self) -> Result<Option<Vec<u8>>, NodeError> {
        while let Some(chunk) = self.reply.chunk().await? {
            let bytes = self.splitter.feed(&chunk)?;
            if !bytes.is_empty() {
                return Ok(Some(bytes));
            }
        }
        Ok(None)
    }

    /// Once `next` has ended: the result, with an empty `data`.
    pub(super) fn result(self) -> Result<Value, NodeError> {
        interpret(self.reply.status(), self.reply.media_type() == "text/html", &self.splitter.envelope)
            .map_err(|refusal| self.node.session.rpc.explain(refusal))
    }
}

impl Splitter {
    fn feed(&mut self, chunk: &[u8]) -> Result<Vec<u8>, NodeError> {
        for piece in chunk.split_inclusive(|&byte| byte == b'"') {
            let ends_in_quote = piece.ends_with(b"\"");
            if self.is_in_data {
                // JSON may write a slash as `\/`.
                self.undecoded.extend(piece.iter().filter(|byte| !b"\\\"".contains(byte)));
                self.envelope.extend(ends_in_quote.then_some(b'"'));
                self.is_in_data = !ends_in_quote;
            } else {
                self.envelope.extend(piece);
                self.is_in_data = ends_in_quote && opens_data(&self.envelope);
            }
            if self.envelope.len() > MOST_ENVELOPE_BYTES {
                return Err(GARBLED);
            }
        }
        let whole_groups = self.undecoded.len() / 4 * 4;
        STANDARD.decode(self.undecoded.drain(..whole_groups).as_slice()).map_err(|_| GARBLED)
    }
}

fn opens_data(envelope: &[u8]) -> bool {
    let before_colon = envelope[..envelope.len() - 1].trim_ascii_end().strip_suffix(b":");
    before_colon.is_some_and(|key| key.trim_ascii_end().ends_with(b"\"data\""))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::json;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_file_and_its_envelope_come_apart_wherever_the_chunks_end(
            file in prop::collection::vec(any::<u8>(), 0..200),
            chunk_length in 1..40_usize,
            is_spaced: bool,
        ) {
            let reply = |data: &str| json!({ "result": { "note": "\"data\":\"AAAA", "data": data, "size": 1 } });
            let sent = reply(&STANDARD.encode(&file));
            let sent = if is_spaced { format!("{sent:#}").replace('/', "\\/") } else { sent.to_string() };

            let mut splitter = Splitter::default();
            let chunks = sent.as_bytes().chunks(chunk_length);
            let decoded: Vec<u8> = chunks.flat_map(|chunk| splitter.feed(chunk).unwrap()).collect();

            prop_assert_eq!(decoded, file);
            prop_assert_eq!(serde_json::from_slice::<Value>(&splitter.envelope).unwrap(), reply(""));
        }
    }
}
