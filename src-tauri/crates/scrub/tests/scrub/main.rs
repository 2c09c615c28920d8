//! Every value here is made up, or is a published test vector.

mod fuzz;
mod guard;
mod identifiers;
mod languages;
mod ordinary;
mod properties;
mod secrets;
mod streaming;
mod tables;

const SEED: &str = "legal winner thank year wave sausage worth useful zebra mango orbit yellow";
const HEX_64: &str = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08";
const ONION: &str = "vww6ybal4bd7szmgncyruucpgfkqahzddi37ktceo3ah7ngmcopnpyyd.onion";

/// Checks every row, so that one run shows all that are wrong.
#[track_caller]
fn check<T: AsRef<str>>(scrub: impl Fn(&str) -> String, rows: impl IntoIterator<Item = (T, T)>) {
    let mut wrong = String::new();
    for (text, expected) in rows {
        let (text, expected) = (text.as_ref(), expected.as_ref());
        let scrubbed = scrub(text);
        if scrubbed != expected || scrub(&scrubbed) != scrubbed {
            wrong += &format!("\n    text: {text:?}\nexpected: {expected:?}\n     got: {scrubbed:?}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

/// Rows in which `«` and `»` enclose each secret.
#[track_caller]
fn check_marked<T: AsRef<str>>(rows: impl IntoIterator<Item = T>) {
    let rows = rows.into_iter().map(|row| {
        let parts: Vec<&str> = row.as_ref().split(['«', '»']).collect();
        let kept: Vec<&str> = parts.iter().copied().step_by(2).collect();
        (parts.concat(), kept.join(skerry_scrub::REDACTED))
    });
    check(secrets, rows);
}

fn secrets(text: &str) -> String {
    skerry_scrub::Scrubber::default().secrets(text).into_owned()
}

fn outside(text: &str) -> String {
    skerry_scrub::Scrubber::default().outside_text(text).into_owned()
}
