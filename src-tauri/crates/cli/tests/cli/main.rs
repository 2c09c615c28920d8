//! The real `skerry` binary against the simulator, a real keyring and a real pseudo-terminal.

mod asking;
mod desktop;
mod listings;
mod models;
mod nodes;
mod privacy;
mod process;
mod rig;
mod whole_node;
mod writes;
