//! Figures and outside text as people read them.

use std::fmt::Write;

use unicode_general_category::{GeneralCategory, get_general_category};

/// Spells out every character that draws nothing or reorders its neighbours, as `\u{202e}`.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hidden(c) {
            let _ = write!(shown, "{}", c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A free-text value, whole, in quotes that it cannot close.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", visible(&text.replace('\\', "\\\\").replace('"', "\\\"")))
}

/// Free text for the middle of a sentence: quoted, and cut if it is long.
pub(crate) fn echoed(text: &str) -> String {
    quoted(&clipped(text, 80))
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

fn is_hidden(c: char) -> bool {
    use GeneralCategory::*;
    // Letters, marks and symbols by category that still draw nothing: fillers, selectors, blank Braille.
    let blank = matches!(c, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}' | '\u{e0100}'..='\u{e01ef}');
    blank
        || c != ' '
            && matches!(
                get_general_category(c),
                Control
                    | Format
                    | LineSeparator
                    | ParagraphSeparator
                    | SpaceSeparator
                    | PrivateUse
                    | Unassigned
            )
}

/// At most `limit` characters, with an ellipsis if any were cut.
pub(crate) fn clipped(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some(_) => text.chars().take(limit - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// "a, b and c", naming at most `limit` and counting the rest.
pub fn listed(items: &[impl AsRef<str>], limit: usize) -> String {
    let mut names: Vec<String> = items.iter().take(limit).map(|item| item.as_ref().to_owned()).collect();
    if items.len() > limit {
        names.push(format!("{} more", items.len() - limit));
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// In decimal units, as drives are sold.
pub fn bytes(count: u64) -> String {
    let mut value = count as f64;
    for unit in ["B", "kB", "MB", "GB", "TB"] {
        if value < 999.5 {
            let decimals = usize::from(value < 99.95 && unit != "B");
            return format!("{} {unit}", format!("{value:.decimals$}").trim_end_matches(".0"));
        }
        value /= 1000.0;
    }
    format!("{value:.1} PB")
}

/// The two largest units, as "3 days 4 hours".
pub fn duration(seconds: u64) -> String {
    let parts = [
        (seconds / 86_400, "day"),
        (seconds / 3600 % 24, "hour"),
        (seconds / 60 % 60, "minute"),
        (seconds % 60, "second"),
    ];
    let leading = parts.iter().skip_while(|(count, _)| *count == 0).take(2).filter(|(count, _)| *count > 0);
    let text = leading.map(|&(count, unit)| counted(count, unit)).collect::<Vec<_>>().join(" ");
    if text.is_empty() { "under a second".to_owned() } else { text }
}

/// How long ago, or `None` if the node's clock is ahead of ours.
pub(crate) fn since(then: skerry_protocol::Millis) -> Option<String> {
    u64::try_from(skerry_store::now().saturating_sub(then) / 1000).ok().map(duration)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_characters_are_spelled_out() {
        assert_eq!(
            visible("LND\u{202e}gnp\n\u{200b}é 日本\u{3164}"),
            r"LND\u{202e}gnp\n\u{200b}é 日本\u{3164}"
        );
        assert_eq!(quoted("a\" b\\n\t"), r#""a\" b\\n\t""#);
    }

    #[test]
    fn figures_read_naturally() {
        let sizes = [0, 999, 1000, 999_600, 4_100_000_000, 900_000_000_000, 1_800_000_000_000].map(bytes);
        assert_eq!(sizes, ["0 B", "999 B", "1 kB", "1 MB", "4.1 GB", "900 GB", "1.8 TB"]);
        let times = [0, 61, 3600, 86_460, 273_600].map(duration);
        assert_eq!(times, ["under a second", "1 minute 1 second", "1 hour", "1 day", "3 days 4 hours"]);
        assert_eq!(listed(&["a", "b", "c"], 3), "a, b and c");
        assert_eq!(listed(&["a", "b", "c"], 1), "a and 2 more");
    }
}
