//! Real programs, each with private state in a scratch folder. A missing program fails the test.
//! Also what may stand between a client and its server: a relay and two kinds of proxy.

mod bazaar;
mod clock;
mod desk;
mod http_proxy;
mod keyring;
mod llama_stand_in;
mod panel;
mod podman;
mod process;
mod real_llama;
mod real_ollama;
mod relay;
mod screen;
mod socks;
mod traces;

pub use bazaar::Bazaar;
pub use clock::FakeClock;
pub use desk::Desk;
pub use http_proxy::HttpProxy;
pub use keyring::Keyring;
pub use llama_stand_in::{LlamaStandIn, LlamaStart};
pub use panel::{Notification, Panel};
pub use podman::Podman;
pub use process::{Process, Stranger, eventually, run, try_run};
pub use real_llama::RealLlama;
pub use real_ollama::{PromptTokens, RealOllama};
pub use relay::{Cut, Passage, Relay};
pub use screen::Screen;
pub use socks::Socks;
pub use traces::{MARKER, text_under, traces_in};
