//! Small stories that drive the real core against the simulated node and a scripted model.

mod access;
mod chats;
mod confirming;
mod everyday;
mod gate_property;
mod hostile_model;
mod instant;
mod model_turns;
mod nodes;
mod rig;
mod secrets;
mod writes;
