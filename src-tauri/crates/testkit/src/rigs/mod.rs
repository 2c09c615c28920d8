//! Real programs, each with private state in a scratch folder. A missing program fails the test.

mod keyring;
mod podman;
mod process;
mod real_ollama;

pub use keyring::Keyring;
pub use podman::Podman;
pub use real_ollama::RealOllama;
