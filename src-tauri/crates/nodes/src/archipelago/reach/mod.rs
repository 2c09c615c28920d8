//! How a node is reached: the rules for its addresses, and the choice among them.

mod addresses;
mod route;
mod routes;

pub(super) use addresses::{Typed, agree_to, check_consent};
pub use addresses::{moves, plan_addresses};
pub(super) use route::Route;
pub use routes::Failover;
pub(super) use routes::{Repeat, Routes};
