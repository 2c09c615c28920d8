//! Three ever looser forms of a name: as shown, as compared, and as searched.

use memchr::memmem::Finder;
use unicode_normalization::{IsNormalized, UnicodeNormalization, char::decompose_compatible, is_nfc_quick};

const LONGEST_CHARS: usize = 500;

/// Composed, on one line and with single spaces. `None` if nothing is left.
pub(crate) fn tidy(text: &str) -> Option<String> {
    let text = text.char_indices().nth(LONGEST_CHARS).map_or(text, |(end, _)| &text[..end]);
    let mut tidy = String::with_capacity(text.len());
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
    for word in text.split(is_gap).filter(|word| !word.is_empty()) {
        if !tidy.is_empty() {
            tidy.push(' ');
        }
        tidy.push_str(word);
    }
    if !tidy.is_ascii() && is_nfc_quick(tidy.chars()) != IsNormalized::Yes {
        tidy = tidy.nfc().collect();
    }
    (!tidy.is_empty()).then_some(tidy)
}

/// Equal for two tidy names that differ only in letter case or in the kind of apostrophe.
pub(crate) fn key(name: &str) -> String {
    let lower = name.to_lowercase();
    if lower.contains(['’', 'ß']) { lower.replace('’', "'").replace('ß', "ss") } else { lower }
}

/// Without case, accents or punctuation. A word of punctuation alone stays, for bands such as "!!!".
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(&mut folded, text);
    folded
}

pub(crate) fn fold_into(folded: &mut String, text: &str) {
    for (index, word) in text.split_whitespace().enumerate() {
        if index > 0 {
            folded.push(' ');
        }
        let start = folded.len();
        for c in word.chars() {
            if c.is_ascii() {
                push_plain(folded, c);
            } else {
                decompose_compatible(c, |part| push_plain(folded, part));
            }
        }
        if folded.len() == start {
            folded.push_str(word);
        }
    }
}

fn push_plain(folded: &mut String, c: char) {
    if c.is_ascii() {
        if c.is_ascii_alphanumeric() {
            folded.push(c.to_ascii_lowercase());
        }
        return;
    }
    for c in c.to_lowercase() {
        match c {
            // Accents, and the vowel points of Hebrew and Arabic. Other scripts' marks are letters.
            '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}' => {}
            '\u{2010}'..='\u{2027}' | '¡' | '¿' | '«' | '»' | '·' | '、' | '。' | '・' | '〈'..='】' =>
                {}
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'þ' => folded.push_str("th"),
            'ø' => folded.push('o'),
            'đ' | 'ð' => folded.push('d'),
            'ł' => folded.push('l'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            // Katakana reads as hiragana, which is what a keyboard gives first.
            'ァ'..='ヶ' => folded.extend(char::from_u32(u32::from(c) - 0x60)),
            c => folded.push(c),
        }
    }
}

/// What the owner typed, ready to be looked for in folded text.
pub struct Words(Vec<Finder<'static>>);

impl Words {
    const MOST: usize = 16;

    pub fn of(text: &str) -> Self {
        let folded = fold(&tidy(text).unwrap_or_default());
        let mut words: Vec<_> = folded.split_whitespace().take(Self::MOST).collect();
        let has_letters = |word: &&str| word.contains(char::is_alphanumeric);
        // The dash of "artist - title" is not part of either.
        if words.iter().any(has_letters) {
            words.retain(has_letters);
        }
        Self(words.into_iter().map(|word| Finder::new(word).into_owned()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn are_in(&self, parts: &[impl AsRef<[u8]>]) -> bool {
        let has = |part: &[u8], word: &Finder| {
            word.find(part).is_some() || (word.needle() == b"and" && part.contains(&b'&'))
        };
        self.0.iter().all(|word| parts.iter().any(|part| has(part.as_ref(), word)))
    }

    /// Lower is better: the whole name, its start, somewhere in it, or only with the help of other text.
    pub fn rank(&self, name: &str) -> u8 {
        if name.split(' ').map(str::as_bytes).eq(self.0.iter().map(Finder::needle)) {
            0
        } else if !self.are_in(&[name]) {
            3
        } else if self.0.first().is_some_and(|first| name.as_bytes().starts_with(first.needle())) {
            1
        } else {
            2
        }
    }
}
