//! Finds facts in a text by whole words and numbers, whatever its case, markup or digit grouping.

use std::collections::BTreeSet;

pub struct Words(Vec<String>);

impl Words {
    pub fn of(text: &str) -> Self {
        let characters: Vec<_> = text.to_lowercase().chars().collect();
        let digits_at = |from: usize| characters[from..].iter().take_while(|c| c.is_ascii_digit()).count();
        let mut spaced = String::new();
        for (at, &c) in characters.iter().enumerate() {
            let in_number = spaced.ends_with(|last: char| last.is_ascii_digit());
            match c {
                '\'' | '’' => {}
                ',' | '\u{a0}' | '\u{202f}' if in_number && digits_at(at + 1) == 3 => {}
                '.' if in_number && digits_at(at + 1) > 0 => spaced.push(c),
                // "760GB" is two words.
                _ if c.is_alphanumeric() => {
                    let starts_word = in_number != c.is_ascii_digit() && !spaced.ends_with('.');
                    spaced.extend(starts_word.then_some(' ').into_iter().chain([c]));
                }
                _ => spaced.push(' '),
            }
        }
        // "57.0" is 57, while "1.2.0" is a version.
        let plain = |word: &str| word.parse::<f64>().ok().filter(|_| is_figure(word)).map(|n| n.to_string());
        Self(spaced.split_whitespace().map(|word| plain(word).unwrap_or_else(|| word.to_owned())).collect())
    }

    /// `fact` is phrases between `|`, of which any will do. One that ends in `*` may run on.
    pub fn has(&self, fact: &str) -> bool {
        let text = format!(" {} ", self.0.join(" "));
        fact.split('|').any(|phrase| {
            let end = if phrase.ends_with('*') { "" } else { " " };
            text.contains(&format!(" {}{end}", Self::of(phrase).0.join(" ")))
        })
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn figures(&self) -> BTreeSet<&str> {
        self.0.iter().map(String::as_str).filter(|word| is_figure(word)).collect()
    }
}

fn is_figure(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fact_is_found_however_it_is_written_but_never_inside_another() {
        let words =
            Words::of("**760GB** free, 57.0°C, 1,070,450 sats in 2,3 days. LND v0.19.0 can’t restart.");
        for fact in ["760 gb", "57", "1070450", "3 days", "0.19.0", "can't", "x|lnd", "rest*"] {
            assert!(words.has(fact), "{fact}");
        }
        for fact in ["76", "70", "450", "23", "0.19", "can", "start", "rest"] {
            assert!(!words.has(fact), "{fact}");
        }
    }
}
