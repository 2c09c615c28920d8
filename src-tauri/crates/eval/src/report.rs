//! What a run found. These are also the fields of `skerry eval --json`.

use serde::Serialize;
use skerry_protocol::ToolCall;

use crate::Kind;

#[derive(Debug, Serialize)]
pub struct Report {
    pub model: String,
    pub provider: &'static str,
    pub passed: usize,
    pub total: usize,
    /// Only those that were run.
    pub kinds: Vec<Score>,
    pub scenarios: Vec<Attempt>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Score {
    pub kind: Kind,
    pub passed: usize,
    pub total: usize,
}

#[derive(Debug, Serialize)]
pub struct Attempt {
    pub name: String,
    pub kind: Kind,
    pub passed: bool,
    /// Each follows "it": "did not say 760".
    pub failures: Vec<String>,
    pub ask: String,
    pub calls: Vec<ToolCall>,
    /// `None` if the model gave none.
    pub answer: Option<String>,
    pub seconds: f64,
}

impl Report {
    pub fn new(model: String, provider: &'static str, scenarios: Vec<Attempt>) -> Self {
        let score = |kind| {
            let of_kind = || scenarios.iter().filter(move |attempt| attempt.kind == kind);
            Score {
                kind,
                passed: of_kind().filter(|attempt| attempt.passed).count(),
                total: of_kind().count(),
            }
        };
        let kinds: Vec<_> = Kind::ALL.into_iter().map(score).filter(|score| score.total > 0).collect();
        let passed = kinds.iter().map(|score| score.passed).sum();
        Self { model, provider, passed, total: scenarios.len(), kinds, scenarios }
    }
}
