//! The wallet against a real cdk mint with fees, and a provider that redeems real tokens.

mod ceiling;
mod funds;
mod fuzz;
mod mishaps;
mod providers;
mod rig;
