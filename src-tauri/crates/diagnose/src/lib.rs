//! Says why an app is in trouble, with no model and no I/O.
//!
//! `log` picks the telling lines by how they stand out, so it needs no rule for a cause.
//! `causes` names what those lines show, and `verdict` weighs that against the other facts.
//! Advice is fixed text from this crate: a log can choose among it, but never write it.

mod causes;
mod facts;
mod log;
mod phrases;
mod verdict;

pub use facts::*;
pub use verdict::diagnose;
