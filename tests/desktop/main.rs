//! Drives the built app through WebDriver, each test on a screen, keyring and data folder of its own.
//! `make test` builds all that they need. Screenshots land in `target/tmp/screenshots`.
#![cfg(target_os = "linux")]

mod backup;
mod command_line;
#[path = "../../src-tauri/command_names.rs"]
mod command_names;
mod confirming;
mod conversation;
mod first_run;
mod grids;
mod harness;
mod history;
mod isolation;
mod keyboard;
mod lifecycle;
mod local_model;
mod models;
mod modes;
mod network;
mod panels;
mod player;
mod purchases;
mod questions;
mod quick_ask;
mod radio;
mod reach;
mod research;
mod routstr;
mod secrets;
mod skills;
mod smoke;
mod terminal;
mod tokens;
mod tour_chat;
mod tour_settings;
mod tray;
mod wallet;
mod whole_node;
