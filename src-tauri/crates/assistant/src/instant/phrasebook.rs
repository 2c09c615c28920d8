//! The lexicon and every tool's phrasings, in one matcher. No I/O.

use std::sync::LazyLock;

use serde_json::{Map, Value};
use skerry_nodes::App;
use skerry_phrasing::{Kind, Matcher, Reading};

use crate::{
    Nodes, app_names, manual,
    tools::{self, Tool},
};

/// In an offer or an example, it stands for an app's name.
pub(super) const APP: &str = "APP";

/// Outweighs all that single words can add up to.
const UNDERSTOOD: usize = 20;

const LEXICON: [&str; 3] = [
    include_str!("lexicon/words.phrasings"),
    include_str!("lexicon/topics.phrasings"),
    include_str!("lexicon/frames.phrasings"),
];

/// Its entries are the registry's tools in order, then what is forbidden.
static MATCHER: LazyLock<Matcher> = LazyLock::new(|| {
    let entry = |tool: &Tool| (if tool.writes() { Kind::Write } else { Kind::Read }, tool.about.phrasings);
    let forbidden = (Kind::Refusal, include_str!("forbidden.phrasings"));
    Matcher::new(&LEXICON, tools::all().iter().map(entry).chain([forbidden]))
});

/// The best first. A how-to `question` counts only if the manual covers it, and is then the query.
pub(super) fn readings(text: &str, nodes: &[&str]) -> Vec<Reading> {
    let mut readings = MATCHER.readings(text, nodes);
    readings.retain(|reading| {
        reading.text("question").is_none_or(|words| manual::covers(manual::pages(), words))
    });
    let args = readings.iter_mut().flat_map(|reading| &mut reading.args);
    args.filter(|(name, _)| *name == "question").for_each(|(name, _)| *name = "query");
    readings
}

pub(super) fn names(nodes: &Nodes) -> Vec<&str> {
    nodes.all().iter().map(|node| node.name.as_str()).collect()
}

/// Whether the words alone, with no node asked, show that no model is needed.
pub(crate) fn seems_to_take(nodes: &Nodes, text: &str) -> bool {
    readings(text, &names(nodes)).iter().find(is_credible).is_some_and(|best| !best.is_contested)
}

/// Whether more typing could still give `draft` a reading, on a node with these apps.
pub(super) fn may_begin(draft: &str, nodes: &[&str], apps: &[App]) -> bool {
    let is_app = |name: &str| app_names::is_well_known(name) || !app_names::matching(name, apps).is_empty();
    MATCHER.may_begin(draft, nodes, &is_app)
}

/// Any other name may be anything: "restart my router".
fn is_credible(reading: &&Reading) -> bool {
    reading.text("app").is_none_or(app_names::is_well_known)
}

/// `None` for a forbidden request.
pub(super) fn tool_of(reading: &Reading) -> Option<&'static Tool> {
    tools::all().get(reading.entry)
}

pub(super) fn args_of(reading: &Reading) -> Map<String, Value> {
    let json = |value: &skerry_phrasing::Value| match value {
        skerry_phrasing::Value::Text(text) => Value::from(text.as_str()),
        skerry_phrasing::Value::Number(number) => Value::from(*number),
    };
    reading.args.iter().map(|(name, value)| ((*name).to_owned(), json(value))).collect()
}

/// Whole requests that can be put to the owner, in registry order.
pub(super) fn offers() -> impl Iterator<Item = (&'static Tool, &'static str)> {
    let of_tool = |(entry, tool)| MATCHER.offers(entry).iter().map(move |offer| (tool, *offer));
    tools::all().iter().enumerate().flat_map(of_tool)
}

/// How strongly the words point to each tool, whether or not they are understood as a whole.
pub(crate) fn leanings(text: &str) -> Vec<(&'static Tool, usize)> {
    let mut scores = MATCHER.hints(text);
    if let Some(best) = readings(text, &[]).iter().find(is_credible) {
        scores[best.entry] += UNDERSTOOD;
    }
    tools::all().iter().zip(scores).collect()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    /// Each has `{}` where the request goes.
    const UNDOINGS: &[&str] = &[
        "don't {}",
        "please do not {}",
        "never {}",
        "no need to {}",
        "i didn't ask you to {}",
        "can you not {}",
        "\"{}\"",
        "'{}'",
        "“{}”",
        "my friend said {}",
        "the guide says: {}",
        "if it rains, {}",
        "when the backup is done {}",
        "tomorrow, {}",
        "should i {}",
        "how do i {}",
        "is it safe to {}",
        "what happens if i {}",
        "did you {}",
        "why would i {}?",
        "{}?",
        "{} if it rains",
        "{} unless someone is using it",
        "{} when i get home",
        "{}, no wait",
        "{}... never mind",
        "{} jk",
    ];

    fn writes(text: &str) -> Vec<Reading> {
        let mut readings = MATCHER.readings(text, &["attic"]);
        readings.retain(|reading| tool_of(reading).is_some_and(Tool::writes));
        readings
    }

    /// Any request that a write's phrasings allow.
    fn write_request() -> impl Strategy<Value = String> {
        let entries: Vec<_> = (0..tools::all().len()).filter(|&entry| tools::all()[entry].writes()).collect();
        let choices = prop::collection::vec(any::<prop::sample::Index>(), 64);
        (prop::sample::select(entries), choices).prop_map(|(entry, choices)| {
            let mut choices = choices.iter().cycle();
            MATCHER.sample(entry, &mut |count| choices.next().unwrap().index(count))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 300,
            rng_seed: RngSeed::Fixed(3),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_write_that_is_negated_quoted_conditioned_or_questioned_is_no_write(request in write_request()) {
            prop_assert!(!writes(&request).is_empty(), "not even a write as it stands");
            for undoing in UNDOINGS {
                // "would you mind ...?" is an order, and what follows a note's colon is the note.
                let is_courtesy = *undoing == "{}?" && request.split(' ').any(|word| word == "mind" || word == "can");
                let is_dictated = undoing.starts_with("{}") && request.contains(':');
                let text = undoing.replace("{}", &request);
                prop_assert!(is_courtesy || is_dictated || writes(&text).is_empty(), "{text}");
            }
        }

        #[test]
        fn every_write_phrasing_fills_its_schema(request in write_request()) {
            let best = writes(&request).remove(0);
            let mut args = args_of(&best);
            args.extend(best.means_last_app.then(|| ("app".to_owned(), "lnd".into())));
            prop_assert_eq!(tool_of(&best).unwrap().schema().check(&args.into()).err(), None);
        }

        #[test]
        fn any_text_can_be_read(text in "(note: |google |read |rename node to |[ -~]|[’“”é✓ß\n]|'s ){0,30}") {
            for reading in MATCHER.readings(&text, &["attic"]) {
                for free in ["text", "title", "query", "path"].into_iter().filter_map(|name| reading.text(name)) {
                    prop_assert!(text.contains(free), "{free:?} is not the owner's spelling");
                }
            }
        }
    }

    #[test]
    fn every_start_of_an_instant_request_may_yet_be_one() {
        let lines = include_str!("../../../core/tests/requests/sample.jsonl").lines();
        for request in lines.map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            let text = request["text"].as_str().unwrap();
            if readings(text, &[]).iter().any(|reading| is_credible(&reading) && tool_of(reading).is_some()) {
                for (end, _) in text.match_indices(' ') {
                    assert!(may_begin(&text[..=end], &[], &[]), "{}|{}", &text[..end], &text[end..]);
                }
            }
        }
        assert!(!may_begin("should i restart lnd or ", &[], &[]));
    }

    #[test]
    fn every_example_and_offer_is_read_as_its_own_tool() {
        let examples = tools::all().iter().map(|tool| (tool, tool.about.example));
        for (tool, request) in examples.chain(offers()).filter(|(tool, _)| !tool.about.phrasings.is_empty()) {
            let best = MATCHER.readings(&request.replace(APP, "lnd"), &[]).into_iter().next();
            let best = best.filter(|best| !best.is_contested).unwrap_or_else(|| panic!("{request}"));
            assert_eq!(tool_of(&best).map(|tool| tool.about.name), Some(tool.about.name), "{request}");
        }
    }
}
