//! Cuts a long text into pages that lose nothing between them.

/// With the sentence. The rest of a model's 4,000 is for the next offset and the page's framing.
const MODEL_CHARS: usize = 3800;
/// A longer record would be clipped.
const RECORD_CHARS: usize = 1000;

/// What a model gets of `rest`, which starts at `offset` in the whole text, and the way to more.
pub(super) fn records(sentence: &str, rest: &str, offset: usize) -> Vec<String> {
    let page = leading(rest, MODEL_CHARS - sentence.chars().count(), '\n');
    let mut records = short_lines(page);
    if page.len() < rest.len() {
        records.push(format!("Call again with offset {} for more.", offset + page.chars().count()));
    }
    records
}

/// The start of `text`: at most `limit` characters, ending after the last `boundary` among them if
/// there is one and the text goes on.
pub(super) fn leading(text: &str, limit: usize, boundary: char) -> &str {
    let Some((end, _)) = text.char_indices().nth(limit) else { return text };
    &text[..text[..end].rfind(boundary).map_or(end, |at| at + boundary.len_utf8())]
}

/// Its lines, with each that is too long for a record in pieces.
pub(super) fn short_lines(text: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    for mut line in text.lines() {
        loop {
            let piece = leading(line, RECORD_CHARS, ' ');
            pieces.push(piece.to_owned());
            line = &line[piece.len()..];
            if line.is_empty() {
                break;
            }
        }
    }
    pieces
}
