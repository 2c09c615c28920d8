//! The ways in for other programs: the owner-only socket over which the command line joins a running
//! desktop, and for the holders of tokens, HTTP and MCP.
//!
//! Whoever connects to the socket with no token is [`skerry_core::Caller::CommandLine`]. No request here
//! approves anything: a write or a widening of access waits for the desktop's confirmation window.

mod client;
mod desktop;
mod frames;
mod gateway;
pub mod http;
mod locks;
pub mod mcp;
mod media;
#[cfg_attr(windows, path = "socket_windows.rs")]
mod socket;
mod turn;

pub use client::{Client, RemoteTurn};
pub use desktop::{Claim, Desktop};
pub use gateway::Gateway;
pub use media::MediaPort;
pub use turn::Turn;

/// A token's request: room for the longest message with every byte escaped.
const MAX_BODY_BYTES: usize = 512 * 1024;
