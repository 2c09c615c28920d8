//! Cuts a text into the pieces that are ranked. Put together again, they are the whole text.

use skerry_protocol::reading::Format;

/// About a page.
const PROSE_BYTES: usize = 3000;
/// About a scene.
const SUBTITLE_BYTES: usize = 600;

pub(super) struct Piece<'a> {
    /// In characters.
    pub start: u32,
    pub line: u32,
    pub text: &'a str,
}

pub(super) fn cut(mut text: &str, format: Format) -> impl Iterator<Item = Piece<'_>> {
    let (mut start, mut line) = (0, 0);
    std::iter::from_fn(move || {
        let length = match format {
            Format::Table => text.find('\n').map_or(text.len(), |end| end + 1),
            Format::Subtitles => length_within(text, SUBTITLE_BYTES),
            _ => length_within(text, PROSE_BYTES),
        };
        let piece = Piece { start, line, text: &text[..length] };
        text = &text[length..];
        start += piece.text.chars().count() as u32;
        line += piece.text.matches('\n').count() as u32;
        (length > 0).then_some(piece)
    })
}

/// Ends at the largest gap in the second half, so that a phrase is seldom parted.
fn length_within(text: &str, limit: usize) -> usize {
    if text.len() <= limit {
        return text.len();
    }
    let head = &text[..text.floor_char_boundary(limit)];
    let after = |gap: &str| head.rfind(gap).map(|at| at + gap.len()).filter(|&end| end > limit / 2);
    ["\n\n", ".\n", ". ", "。", "\n", " "].into_iter().find_map(after).unwrap_or(head.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_lose_nothing_and_know_where_they_start() {
        let mut random = fastrand::Rng::with_seed(9);
        for round in 0..60 {
            let bits = &["語", "é", "word", " ", ". ", "\n", "\n\n"][..1 + round % 7];
            let text: String = (0..random.usize(..4000)).map(|_| bits[random.usize(..bits.len())]).collect();
            let mut before = String::new();
            for piece in cut(&text, [Format::Text, Format::Table, Format::Subtitles][round % 3]) {
                assert_eq!(piece.start as usize, before.chars().count());
                assert_eq!(piece.line as usize, before.matches('\n').count());
                before += piece.text;
            }
            assert_eq!(before, text);
        }
    }
}
