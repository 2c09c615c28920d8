//! Both kinds of node, against the simulator and real Podman.

mod control;
mod failures;
mod feed;
mod locate;
mod reads;
mod rig;
mod session;
mod sign_in;
