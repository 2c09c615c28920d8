//! Cuts a file's text into pages that lose nothing between them.

/// The start of `text`: at most `limit` characters, ending after the last `boundary` among them if
/// there is one and the text goes on.
pub(super) fn leading(text: &str, limit: usize, boundary: char) -> &str {
    let Some((end, _)) = text.char_indices().nth(limit) else { return text };
    &text[..text[..end].rfind(boundary).map_or(end, |at| at + boundary.len_utf8())]
}

/// Its lines, with each that is longer than `limit` characters in pieces.
pub(super) fn short_lines(text: &str, limit: usize) -> Vec<String> {
    let mut pieces = Vec::new();
    for mut line in text.lines() {
        loop {
            let piece = leading(line, limit, ' ');
            pieces.push(piece.to_owned());
            line = &line[piece.len()..];
            if line.is_empty() {
                break;
            }
        }
    }
    pieces
}
