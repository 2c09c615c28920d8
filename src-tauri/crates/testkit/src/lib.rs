//! Servers and rigs for tests and development. Never shipped.
//!
//! Depends on no other Skerry crate, so a misreading of a wire format there is not repeated here.
//! Every server runs on a thread of its own, on loopback, and stops when dropped.

mod node;
mod server;
mod watched;
mod worker;

pub use node::*;
pub use server::RefusingAddress;
