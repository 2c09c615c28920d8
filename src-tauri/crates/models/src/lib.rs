//! Language models: where each one runs, and one streamed reply at a time.
//! Knows nothing of tools, grants or nodes. A call that comes back is only what the model wrote.

mod claude;
mod error;
mod hosted;
mod lines;
mod local;
mod model;
mod ollama;
mod openai;
mod prompt;
mod reply;
mod retry;
mod server;
mod tokens;

pub use claude::Claude;
pub use error::ModelError;
pub use local::*;
pub use model::Model;
pub use ollama::{Ollama, Relay, is_cloud_name};
pub use openai::{Bill, OpenAi, PaidModel, PaidReply, PaidRequest};
pub use prompt::{Completion, Prompt, PromptMessage, Replay, ToolSpec, Usage};
pub use server::Server;
pub use tokens::estimate_tokens;
