//! Servers and rigs for tests and development. Never shipped.
//!
//! Depends on no other Skerry crate, so a misreading of a wire format there is not repeated here.
//! Everything listens on loopback or a private socket, serves blocking and async tests alike,
//! and stops when dropped.

mod api_client;
mod audio;
mod documents;
mod file_host;
mod fuzz;
mod model;
mod node;
mod rigs;
mod server;
mod watched;
mod worker;

pub use api_client::{ApiClient, ApiResponse};
pub use audio::*;
pub use documents::real_documents;
pub use file_host::{Delivery, FileHost};
pub use fuzz::{Mutator, fuzz};
pub use model::*;
pub use node::*;
pub use rigs::*;
pub use server::{RefusingAddress, Server};
pub use watched::Watched;
pub use worker::Worker;
