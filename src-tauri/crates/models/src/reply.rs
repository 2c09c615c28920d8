//! A reply as it comes in. Only one that ended properly is whole, and only a whole one yields calls.

use serde_json::{Value, json};

use crate::{Completion, ModelError};

const MAX_TEXT_BYTES: usize = 64 << 10;

pub(crate) const GARBLED: ModelError = ModelError::Unusable("it was not in the server's usual format");
pub(crate) const BROKE_OFF: ModelError = ModelError::Unusable("it broke off before the end");

pub(crate) struct Incoming<'a> {
    pub completion: Completion,
    /// Routstr's. It is kept apart, since a reply of no use is charged for too.
    pub billed_msat: Option<u64>,
    on_text: &'a mut (dyn FnMut(&str) + Send),
}

impl<'a> Incoming<'a> {
    pub fn new(on_text: &'a mut (dyn FnMut(&str) + Send)) -> Self {
        Self { completion: Completion::default(), billed_msat: None, on_text }
    }

    pub fn say(&mut self, text: &str) -> Result<(), ModelError> {
        if self.completion.text.len() + text.len() > MAX_TEXT_BYTES {
            return Err(ModelError::Unusable("its text went on past 64 KiB"));
        }
        if !text.is_empty() {
            self.completion.text.push_str(text);
            (self.on_text)(text);
        }
        Ok(())
    }

    /// Call it once the stream has ended properly.
    pub fn finish(&mut self) -> Result<Completion, ModelError> {
        let Completion { text, calls, cut_short, .. } = &mut self.completion;
        if *cut_short {
            calls.clear();
        }
        if calls.is_empty() && text.trim().is_empty() {
            let why = if *cut_short { "it ran out of room before saying anything" } else { "it was empty" };
            return Err(ModelError::Unusable(why));
        }
        Ok(std::mem::take(&mut self.completion))
    }
}

/// Arguments that came as fragments of text. A tool that takes none may get no text at all.
pub(crate) fn arguments(joined: &str) -> Result<Value, ModelError> {
    match joined.trim() {
        "" | "null" => Ok(json!({})),
        text => serde_json::from_str(text).map_err(|_| ModelError::MalformedCall),
    }
}

pub(crate) fn count(value: &Value) -> Option<u32> {
    value.as_u64().and_then(|count| count.try_into().ok())
}
