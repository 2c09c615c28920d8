//! Pays a model per request, in ecash, under a ceiling.

mod address;
mod market;
mod wallet;

pub use address::Address;
pub use market::{Market, Offer, Seller, Survey, Terms, parse_relay, parse_reviewer};
pub use wallet::{Lease, Patience, Payout, Unpaid, Wallet};
