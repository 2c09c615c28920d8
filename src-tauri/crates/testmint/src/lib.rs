//! A real mint, relay and paid provider on loopback. Never shipped.

mod mint;
mod provider;
mod relay;
mod traps;

pub use mint::{TestMint, hanging_invoice, invoice_for, unpayable_invoice};
pub use provider::{Conduct, TestProvider};
pub use relay::{NostrKeys, TestRelay, announcement, review};
pub use traps::{Mishap, Traps};
