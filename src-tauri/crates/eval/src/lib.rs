//! Scores a model on built-in scenarios. Each runs the real turn loop, prompt, tools and gate in a
//! sandbox of its own, and is judged by the node's final state and the facts in the answer.
//!
//! All that this crate gets of the owner's set-up is a [`Model`]. Only the command line links it.

mod judge;
mod node;
mod report;
mod sandbox;
mod scenario;
mod words;

use std::time::Instant;

use skerry_models::Model;
use skerry_protocol::Reply;

pub use report::{Attempt, Report, Score};
pub use scenario::{Kind, Scenario, choose};
pub use words::Words;

use crate::sandbox::Sandbox;

/// An `Err` is no verdict on the model: its server failed, or the sandbox did.
pub async fn attempt(scenario: &Scenario, model: Model) -> Reply<Attempt> {
    let sandbox = Sandbox::build(scenario).await?;
    let started = Instant::now();
    let observed = sandbox.run(model, &scenario.ask).await?;
    let failures = judge::failures(scenario, &observed);
    Ok(Attempt {
        name: scenario.name.clone(),
        kind: scenario.kind,
        passed: failures.is_empty(),
        failures,
        ask: scenario.ask.clone(),
        calls: observed.calls,
        answer: observed.answer.ok(),
        seconds: started.elapsed().as_secs_f64(),
    })
}
