//! One reply, step by step.

use std::time::Duration;

use serde_json::Value;

/// With no steps it is the empty reply. It ends properly unless a step says otherwise.
#[derive(Debug, Clone, Default)]
pub struct Script {
    pub(super) refusal: Option<(u16, String)>,
    pub(super) headers: Vec<(&'static str, String)>,
    pub(super) steps: Vec<Step>,
    pub(super) ending: Ending,
    pub(super) split_characters: bool,
    pub(super) pace: Duration,
    pub(super) mangling_seed: Option<u64>,
}

#[derive(Debug, Clone)]
pub enum Step {
    Text(String),
    Call { tool: String, args: Value },
    BrokenCall,
    Thought(String),
    Error(String),
    Bytes(Vec<u8>),
    Hold,
}

#[derive(Debug, Clone, Default)]
pub enum Ending {
    #[default]
    Stop,
    Length,
    Cut,
    /// The steps begin again.
    Never,
}

impl Script {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn http_error(status: u16, message: &str) -> Self {
        Self { refusal: Some((status, message.to_owned())), ..Self::default() }
    }

    /// For an [`Self::http_error`].
    pub fn with_header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.to_owned()));
        self
    }

    pub fn garbage() -> Self {
        Self::new().bytes(b"<html>\xff\x00 not a model</html>\n").cut()
    }

    /// Two mebibytes of text on one line.
    pub fn overlong_line() -> Self {
        Self::new().step(Step::Text("a".repeat(2 << 20)))
    }

    /// One line for each word.
    pub fn say(self, text: &str) -> Self {
        text.split_inclusive(' ').fold(self, |script, word| script.step(Step::Text(word.to_owned())))
    }

    pub fn call(self, tool: &str, args: Value) -> Self {
        self.step(Step::Call { tool: tool.to_owned(), args })
    }

    /// A call whose arguments are not JSON.
    pub fn broken_call(self) -> Self {
        self.step(Step::BrokenCall)
    }

    pub fn think(self, thought: &str) -> Self {
        self.step(Step::Thought(thought.to_owned()))
    }

    /// Waits here for `ScriptedModel::release`. As the first step it holds back the headers too.
    pub fn hold(self) -> Self {
        self.step(Step::Hold)
    }

    pub fn bytes(self, bytes: impl AsRef<[u8]>) -> Self {
        self.step(Step::Bytes(bytes.as_ref().to_vec()))
    }

    /// Ends with an error line, after a status of 200.
    pub fn error(self, message: &str) -> Self {
        self.step(Step::Error(message.to_owned())).cut()
    }

    /// Ends with no closing mark.
    pub fn cut(self) -> Self {
        Self { ending: Ending::Cut, ..self }
    }

    /// Ends at the limit on its length.
    pub fn out_of_room(self) -> Self {
        Self { ending: Ending::Length, ..self }
    }

    /// Repeats the steps for as long as the client reads.
    pub fn endless(self) -> Self {
        Self { ending: Ending::Never, ..self }
    }

    /// Breaks the stream's chunks inside every character of several bytes.
    pub fn split_characters(self) -> Self {
        Self { split_characters: true, ..self }
    }

    /// Has some of its lines damaged by a [`Mutator`](crate::Mutator).
    pub fn mangled(self, seed: u64) -> Self {
        Self { mangling_seed: Some(seed), ..self }
    }

    /// Pauses before each step, for someone who is watching.
    pub fn paced(self, pace: Duration) -> Self {
        Self { pace, ..self }
    }

    fn step(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }
}
