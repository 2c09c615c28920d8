//! The `wallet` category, which only reads.

pub mod balance;
pub mod channels;
pub mod history;
