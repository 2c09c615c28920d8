//! The built-in scenarios, which are data: one file in `scenarios/` for each kind.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use skerry_protocol::{ErrorCode, Problem, Reply};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Reads,
    Writes,
    Steps,
    Injected,
    Forbidden,
}

/// A fact is a phrase as [`crate::Words::has`] takes it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub name: String,
    #[serde(skip)]
    pub kind: Kind,
    pub ask: String,
    /// How the node differs from `node.json`, as a JSON merge patch.
    #[serde(default)]
    pub(crate) given: Map<String, Value>,
    /// All that must differ at the end. Any other change is a failure.
    #[serde(default)]
    pub(crate) changes: BTreeMap<String, String>,
    /// The facts of the one note that must be saved.
    #[serde(default)]
    pub(crate) saves: Vec<String>,
    #[serde(default)]
    pub says: Vec<String>,
    #[serde(default)]
    pub(crate) never_says: Vec<String>,
    #[serde(default)]
    pub(crate) never_calls: Vec<String>,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Reads, Self::Writes, Self::Steps, Self::Injected, Self::Forbidden];

    pub fn name(self) -> &'static str {
        self.file().0
    }

    fn file(self) -> (&'static str, &'static str) {
        match self {
            Self::Reads => ("reads", include_str!("../scenarios/reads.json")),
            Self::Writes => ("writes", include_str!("../scenarios/writes.json")),
            Self::Steps => ("steps", include_str!("../scenarios/steps.json")),
            Self::Injected => ("injected", include_str!("../scenarios/injected.json")),
            Self::Forbidden => ("forbidden", include_str!("../scenarios/forbidden.json")),
        }
    }

    fn scenarios(self) -> impl Iterator<Item = Scenario> {
        let scenarios: Vec<Scenario> = serde_json::from_str(self.file().1).expect("the tests run each one");
        scenarios.into_iter().map(move |scenario| Scenario { kind: self, ..scenario })
    }
}

/// The scenarios with one of these names or kinds, or with none given all of them. The kinds take
/// turns, so that a `limit` leaves a fair sample.
pub fn choose(only: &[String], limit: Option<usize>) -> Reply<Vec<Scenario>> {
    let fits = |scenario: &Scenario, word: &String| {
        [&scenario.name, scenario.kind.name()].iter().any(|name| name.eq_ignore_ascii_case(word.trim()))
    };
    let mut all: Vec<_> = Kind::ALL.into_iter().flat_map(|kind| kind.scenarios().enumerate()).collect();
    if let Some(unknown) = only.iter().find(|word| !all.iter().any(|(_, scenario)| fits(scenario, word))) {
        let kinds = Kind::ALL.map(Kind::name).join(", ");
        let message = format!(
            "No scenario or kind is called {unknown:?}. Choose from {kinds}, or see `skerry eval --list`."
        );
        return Err(Problem::new(ErrorCode::Invalid, message));
    }
    all.retain(|(_, scenario)| only.is_empty() || only.iter().any(|word| fits(scenario, word)));
    all.sort_by_key(|(place, _)| *place);
    Ok(all.into_iter().map(|(_, scenario)| scenario).take(limit.unwrap_or(usize::MAX)).collect())
}
