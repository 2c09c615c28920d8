//! Both kinds of node, against the simulator and real Podman.

mod containers;
mod content;
mod control;
mod failover;
mod failures;
mod feed;
mod figures;
mod locate;
mod reads;
mod rig;
mod session;
mod sign_in;
