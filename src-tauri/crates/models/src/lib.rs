//! Language models: where each one runs, and one streamed reply at a time.
//! Knows nothing of tools, grants or nodes. A call that comes back is only what the model wrote.

mod error;
mod lines;
mod ollama;
mod prompt;
mod tokens;

pub use error::ModelError;
pub use ollama::{Model, Ollama, is_cloud_name};
pub use prompt::{Completion, Prompt, PromptMessage, ToolSpec};
pub use tokens::estimate_tokens;
