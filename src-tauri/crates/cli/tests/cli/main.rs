//! The real `skerry` binary against the simulator, a real keyring and a real pseudo-terminal.

mod asking;
mod backup;
mod bad_storage;
mod desktop;
mod documents;
mod eval;
mod http;
mod listings;
mod local_model;
mod mcp;
mod media;
mod models;
mod music;
mod nodes;
mod privacy;
mod process;
mod radio;
mod rig;
mod routstr;
mod serving;
mod skills;
mod terminals;
mod wallet;
mod watch;
mod whole_node;
mod writes;
