//! Real programs, each with private state in a scratch folder. A missing program fails the test.

mod desk;
mod keyring;
mod podman;
mod process;
mod real_ollama;
mod screen;

pub use desk::Desk;
pub use keyring::Keyring;
pub use podman::Podman;
pub use real_ollama::RealOllama;
pub use screen::Screen;
