//! Pays a model per request, in ecash, under a ceiling.

mod address;
mod wallet;

pub use address::Address;
pub use wallet::{Lease, Patience, Payout, Unpaid, Wallet};
