//! Long runs against the built programs, each on a screen, keyring and data folder of its own.
//! `make soak` builds all that they need.
#![cfg(target_os = "linux")]

mod backup;
#[allow(dead_code, unused_imports, reason = "the desktop's tests use the rest")]
#[path = "../desktop/harness/mod.rs"]
mod harness;
mod limits;
mod storage;
