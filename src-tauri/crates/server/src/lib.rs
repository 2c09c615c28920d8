//! The owner-only local socket over which the command line joins a running desktop.
//!
//! Whoever connects is [`skerry_core::Caller::CommandLine`]. No request on the socket approves
//! anything: a write or a widening of access waits for the desktop's confirmation window.

mod client;
mod desktop;
mod frames;
mod locks;
mod socket;

pub use client::{Client, RemoteTurn};
pub use desktop::{Claim, Desktop};
