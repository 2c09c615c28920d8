//! Media from end to end: a simulated node and its peer, the core, and the loopback server.

mod buying;
mod rig;
mod saving;
mod streaming;
