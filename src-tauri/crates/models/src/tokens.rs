//! A token count with no tokenizer, for budgeting a prompt.

const LETTERS_PER_TOKEN: u32 = 3;

/// Errs high, because a server may drop the start of a prompt that is too long without saying so.
///
/// Only runs of lower-case letters merge well. Digits, capitals and punctuation, which fill logs, can
/// each take a token, and a script that the tokenizer barely knows takes one for each byte.
pub fn estimate_tokens(text: &str) -> u32 {
    let mut tokens = 0u32;
    let mut letters = 0;
    let mut bytes = text.bytes().peekable();
    while let Some(byte) = bytes.next() {
        letters = if byte.is_ascii_lowercase() { letters % LETTERS_PER_TOKEN + 1 } else { 0 };
        let joins_a_word = byte == b' ' && bytes.peek().is_some_and(u8::is_ascii_alphabetic);
        if letters <= 1 && !joins_a_word {
            tokens = tokens.saturating_add(1);
        }
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::estimate_tokens;

    #[test]
    fn prose_is_cheap_and_everything_else_costs_a_token_a_byte() {
        let texts = ["", "how full is the disk", "2026-09-01 10:15", "磁盘空间", "    "];
        assert_eq!(texts.map(estimate_tokens), [0, 7, 16, 12, 4]);
    }
}
