//! Tool calls and how they end.

use serde_json::Value;

use crate::Category;

wire! {
    pub struct ToolCall {
        pub tool: String,
        pub args: Value,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Outcome {
        Ok,
        /// The tool's category is not open, or the chat's mode lacks it.
        Closed,
        /// No such tool, bad arguments, or a name that fits no app or several.
        Invalid,
        /// The write was not approved, so nothing was sent.
        Declined,
        Failed,
        /// The write was sent, and what became of it is unknown.
        Unverified,
    }

    pub struct ToolInfo {
        pub name: String,
        pub description: String,
        pub category: Option<Category>,
        pub write: bool,
        /// Whether its category is open on the node.
        pub open: bool,
        pub schema: Value,
        /// A request that the instant path answers with this tool. `APP` stands for an app's name.
        pub example: String,
    }

    /// What Skerry would do with a request, without doing it.
    pub struct Match {
        pub call: Option<ToolCall>,
        /// The tools that a local model would get.
        pub offered: Vec<String>,
    }
}

impl ToolCall {
    pub fn new(tool: &str, args: Value) -> Self {
        Self { tool: tool.to_owned(), args }
    }
}
