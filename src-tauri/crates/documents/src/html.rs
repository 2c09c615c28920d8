//! A page's words, without its markup, scripts or styles. Nothing that it refers to is loaded.

use std::{cell::RefCell, mem};

use encoding_rs::Encoding;
use html5ever::tokenizer::{
    BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, states::RawKind,
};

use crate::{Outcome, one_line, table};

const UNSEEN: &str = "script style template svg iframe noembed noframes";
const LINES: &str = "br caption dd dt li option";
const PARAGRAPHS: &str = "address article aside blockquote center details div dl figcaption figure footer form \
                          h1 h2 h3 h4 h5 h6 header hr main nav ol p pre section summary title ul";
/// Where a page names its encoding.
const HEAD_BYTES: usize = 16 << 10;

/// Goes by tags, not by a tree: XHTML's `<script/>` then ends at once, and depth costs nothing.
#[derive(Default)]
struct Page {
    skips_title: bool,
    encoding: Option<&'static Encoding>,
    /// Within a table, only that of the open cell.
    text: String,
    /// The element whose end is waited for.
    unseen: Option<String>,
    is_preformatted: bool,
    /// The innermost last.
    tables: Vec<Table>,
}

#[derive(Default)]
struct Table {
    text_before: String,
    rows: Vec<Vec<String>>,
    has_header: bool,
    holds_another: bool,
    is_in_cell: bool,
}

struct Sink(RefCell<Page>);

/// A saved page, with its title.
pub fn read(bytes: &[u8]) -> Outcome<String> {
    // As in a browser: a byte-order mark, or else what the page declares.
    let head = Page::default().after(&String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]));
    let (page, encoding, is_malformed) = head.encoding.unwrap_or(encoding_rs::UTF_8).decode(bytes);
    if is_malformed || page.contains('\0') {
        return Err(format!("is not valid {} text. Save it as UTF-8.", encoding.name()));
    }
    Ok(Page::default().after(&page).finish())
}

/// A part of a book or an archive, whose title only repeats the book's or its own heading.
pub fn body_text(page: &str) -> String {
    Page { skips_title: true, ..Page::default() }.after(page).finish()
}

impl TokenSink for Sink {
    type Handle = ();

    fn process_token(&self, token: Token, _: u64) -> TokenSinkResult<()> {
        let mut page = self.0.borrow_mut();
        match token {
            Token::CharacterTokens(text) if page.unseen.is_none() => page.write(&text),
            Token::TagToken(tag) => {
                page.meet(&tag);
                if opens(&tag) && matches!(&*tag.name, "script" | "style") {
                    return TokenSinkResult::RawData(RawKind::Rawtext);
                }
            }
            _ => {}
        }
        TokenSinkResult::Continue
    }
}

impl Page {
    fn after(self, html: &str) -> Self {
        let (tokenizer, input) =
            (Tokenizer::new(Sink(self.into()), Default::default()), BufferQueue::default());
        input.push_back(html.into());
        // Only a sink that runs scripts can pause it.
        let _ = tokenizer.feed(&input);
        tokenizer.end();
        tokenizer.sink.0.into_inner()
    }

    fn finish(mut self) -> String {
        while !self.tables.is_empty() {
            self.close_table();
        }
        self.end_with("\n");
        self.text
    }

    fn meet(&mut self, tag: &Tag) {
        let (name, starts) = (&*tag.name, tag.kind == TagKind::StartTag);
        let is_among = |names: &str| names.split(' ').any(|known| known == name);
        if self.unseen.is_some() {
            self.unseen.take_if(|unseen| unseen == name && !starts);
        } else if opens(tag) && (is_among(UNSEEN) || name == "title" && self.skips_title) {
            self.unseen = Some(name.to_owned());
        } else if is_among(PARAGRAPHS) {
            self.is_preformatted = if name == "pre" { opens(tag) } else { self.is_preformatted };
            self.end_with("\n\n");
        } else if is_among(LINES) && !self.text.ends_with('\n') {
            self.end_with("\n");
        } else if name == "meta" {
            self.encoding = self.encoding.or_else(|| declared_encoding(tag));
        } else if name == "table" && starts {
            self.tables.last_mut().into_iter().for_each(|outer| outer.holds_another = true);
            self.end_with("\n\n");
            self.tables.push(Table {
                text_before: mem::take(&mut self.text),
                has_header: true,
                ..Table::default()
            });
        } else if name == "table" {
            self.close_table();
        } else if starts
            && is_among("tr td th")
            && let Some(table) = self.tables.last_mut()
        {
            table.take(mem::take(&mut self.text));
            if name == "tr" || table.rows.is_empty() {
                table.rows.push(Vec::new());
            }
            table.has_header &= name != "td" || table.rows.len() > 1;
            table.is_in_cell = name != "tr";
        }
    }

    fn write(&mut self, text: &str) {
        for c in text.chars().filter(|&c| c != '\u{ad}') {
            if self.is_preformatted || !c.is_whitespace() {
                self.text.push(c);
            } else if self.text.ends_with(|last: char| !last.is_whitespace()) {
                self.text.push(' ');
            }
        }
    }

    fn end_with(&mut self, gap: &str) {
        self.text.truncate(self.text.trim_end().len());
        if !self.text.is_empty() {
            self.text += gap;
        }
    }

    /// Keeps a row on one line, so that its cells stay with each other and under their headings.
    fn close_table(&mut self) {
        let Some(mut table) = self.tables.pop() else { return };
        table.take(mem::take(&mut self.text));
        table.rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
        self.text = table.text_before;
        let only_lays_out =
            table.holds_another || table.rows.len() < 2 || table.rows.iter().all(|row| row.len() < 2);
        if only_lays_out {
            for cell in table.rows.iter().flatten() {
                self.text += cell;
                self.end_with("\n\n");
            }
        } else {
            table.rows.iter_mut().flatten().for_each(|cell| *cell = one_line(cell));
            self.text += &table::drawn(&table.rows, table.has_header);
            self.end_with("\n\n");
        }
    }
}

impl Table {
    /// What is in no cell, such as a caption, goes above the table.
    fn take(&mut self, text: String) {
        match self.rows.last_mut().filter(|_| self.is_in_cell) {
            Some(row) => row.push(text),
            None => self.text_before += &text,
        }
    }
}

fn opens(tag: &Tag) -> bool {
    tag.kind == TagKind::StartTag && !tag.self_closing
}

fn declared_encoding(meta: &Tag) -> Option<&'static Encoding> {
    let label = meta.attrs.iter().find_map(|attribute| match &*attribute.name.local {
        "charset" => Some(attribute.value.to_string()),
        "content" => Some(attribute.value.to_lowercase().split_once("charset=")?.1.to_owned()),
        _ => None,
    })?;
    // A page that could be read as ASCII to find this is not in UTF-16, whatever it says.
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = "<title>Café</title><style>p{}</style><script>alert(1)</script><h1>Menu</h1>\
        <p>Crème <a href='https://example.org'>brûlée</a>\n &amp; tea</p><dl><dt>Open<dd>daily</dl>\
        <table><tr><th>Dish<th>Price<tr><td><p>Soup</p><td>4</table>";
    const TEXT: &str =
        "Café\n\nMenu\n\nCrème brûlée & tea\n\nOpen\ndaily\n\n| Dish | Price |\n|---|---|\n| Soup | 4 |\n";

    #[test]
    fn a_page_reads_the_same_however_it_was_saved() {
        let declaring =
            format!("<meta http-equiv=content-type content='text/html; charset=windows-1252'>{PAGE}");
        let utf16 = format!("\u{feff}{PAGE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [
            PAGE.into(),
            format!("\u{feff}<script src='a.js'/>{}", PAGE.replace('\n', "\r\n")).into_bytes(),
            encoding_rs::WINDOWS_1252.encode(&declaring).0.into_owned(),
            utf16,
        ] {
            assert_eq!(read(&saved).unwrap(), TEXT);
        }
    }

    #[test]
    fn a_fuzzed_page_keeps_the_words_above_the_damage() {
        let pages = [PAGE, "<table><caption>A<tr><td><table><tr><th>B<td><pre> c\n</table></table><svg/>d"];
        for mut mutator in skerry_testkit::fuzz(1000) {
            let text = body_text(&format!("<p>Ahoy</p>{}", mutator.text(&pages)));
            assert!(text.starts_with("Ahoy\n") && text.ends_with('\n'), "{text:?}");
        }
    }

    #[test]
    fn an_old_encoding_that_is_not_declared_is_not_guessed() {
        assert_eq!(read(b"<p>caf\xe9 au lait").unwrap_err(), "is not valid UTF-8 text. Save it as UTF-8.");
    }
}
