//! Small stories that drive the real core against the simulated node and a scripted model.

mod access;
mod across;
mod activity;
mod addresses;
mod chain;
mod chats;
mod confirming;
mod diagnosis;
mod everyday;
mod files;
mod gate_property;
mod hostile_model;
mod installs;
mod instant;
mod model_turns;
mod nodes;
mod notes;
mod privacy;
mod proxy;
mod rig;
mod secrets;
mod services;
mod settings;
mod tokens;
mod web_queries;
mod writes;
