//! The back ends against a scripted server: one suite for all three, then what is particular to each.

mod claude;
mod conformance;
mod ollama;
mod ollama_catalog;
mod openai;
mod rig;
