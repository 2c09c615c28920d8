//! The health check, and the gathering of facts that it shares with `app_diagnose`.

register! {
    check,
}

mod app_findings;
mod examination;
mod finding;
mod node_findings;
mod surroundings;
mod vitals;

pub(super) use examination::Examination;
pub(super) use surroundings::Surroundings;
pub use vitals::{Past, Vitals};
