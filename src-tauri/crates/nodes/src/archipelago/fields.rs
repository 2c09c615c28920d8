//! Reads single fields of a reply. Builds of the node differ, so a missing or odd field is `None`
//! and costs nothing else.

use jiff::Timestamp;
use serde_json::Value;
use skerry_protocol::Millis;
use skerry_scrub::Scrubber;

use crate::{NodeError, Usage, text};

pub(super) const WRONG_SHAPE: NodeError = NodeError::Garbled("it sent data of an unexpected shape");

/// Parsed, a value takes up to a hundred times its bytes, so the cap on those does not bound memory.
const MOST_VALUES: usize = 2_000_000;

/// Null for what is not JSON.
pub(super) fn parse(json: &[u8]) -> Result<Value, NodeError> {
    let mut values = json.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{'));
    if json.len() > MOST_VALUES && values.nth(MOST_VALUES).is_some() {
        return Err(NodeError::TooManyValues(MOST_VALUES));
    }
    Ok(serde_json::from_slice(json).unwrap_or_default())
}

pub(super) fn object(value: Value) -> Result<Value, NodeError> {
    if value.is_object() { Ok(value) } else { Err(WRONG_SHAPE) }
}

pub(super) fn array(value: &Value) -> Result<&[Value], NodeError> {
    value.as_array().map(Vec::as_slice).ok_or(WRONG_SHAPE)
}

pub(super) fn name(scrubber: &Scrubber, value: &Value) -> Option<String> {
    text::line(scrubber, value.as_str()?, text::NAME)
}

pub(super) fn sentence(scrubber: &Scrubber, value: &Value) -> Option<String> {
    text::line(scrubber, value.as_str()?, text::SENTENCE)
}

/// A figure from a probe, which reads zero when it fails.
pub(super) fn probed(value: &Value) -> Option<f64> {
    value.as_f64().filter(|figure| *figure > 0.0)
}

pub(super) fn probed_count(value: &Value) -> Option<u64> {
    probed(value).map(|figure| figure as u64)
}

pub(super) fn usage(used: &Value, total: &Value) -> Option<Usage> {
    let (used_bytes, total_bytes) = (probed_count(used)?, probed_count(total)?);
    (1..=total_bytes).contains(&used_bytes).then_some(Usage { used_bytes, total_bytes })
}

pub(super) fn exit_code(value: &Value) -> Option<i32> {
    value.as_i64()?.try_into().ok()
}

/// From RFC 3339, or seconds since the Unix epoch.
pub(super) fn time(value: &Value) -> Option<Millis> {
    let time = match value.as_str() {
        Some(text) => text.parse(),
        None => Timestamp::from_second(probed(value)? as i64),
    };
    time.ok().map(Timestamp::as_millisecond)
}
