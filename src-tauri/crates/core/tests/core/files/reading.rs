//! A file's text, on both kinds of node.

use skerry_testkit::planted::{PEM_BODY, SEED_PHRASE, XPRV};

use super::*;

const TEXT: &str = "Grüße, 世界\n\n\tПривет שלום 🙂\n";

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

#[tokio::test]
async fn text_reads_the_same_however_it_was_saved() {
    let windows = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    let saved = [
        TEXT.into(),
        TEXT.replace('\n', "\r").into_bytes(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        windows.into_bytes(),
    ];
    for shelf in Shelf::on_both().await {
        for bytes in &saved {
            shelf.put("a.txt", bytes);
            assert_eq!(content(&shelf.read("Shelf/a.txt").await), TEXT);
        }
    }
}

#[tokio::test]
async fn what_is_not_text_is_named_for_what_it_is() {
    let cases = [
        (b"".to_vec(), Outcome::Ok, "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec(), Outcome::Invalid, "is a binary file"),
        (b"\x1f\x8b\x08\x08abc".to_vec(), Outcome::Invalid, "is a binary file"),
        (b"menu\r\ncaf\xe9\r\n".to_vec(), Outcome::Invalid, "not valid UTF-8 text, from line 2"),
        (b"\xff\xfea\0b".to_vec(), Outcome::Invalid, "not valid UTF-16LE text"),
        (utf16("plain", u16::to_le_bytes), Outcome::Invalid, "UTF-16 text with no byte-order mark"),
        (vec![b'a'; (16 << 20) + 1], Outcome::Failed, "larger than 16 MiB"),
    ];
    for shelf in Shelf::on_both().await {
        for (bytes, outcome, words) in &cases {
            shelf.put("a", bytes);
            assert_says(&shelf.read("Shelf/a").await, *outcome, words);
        }
    }
}

/// The file's text on each page that a model gets by following the offsets.
async fn pages_for_a_model(shelf: &Shelf, path: &str) -> Vec<String> {
    let (mut pages, mut offset) = (Vec::new(), Some(0));
    while offset.is_some() {
        let told = shelf.model_calls("file_read", json!({ "path": path, "offset": offset })).await;
        assert!(told.chars().count() <= 4000 && told.contains("characters"), "{told}");
        let body = told.splitn(4, '\n').last().unwrap().strip_suffix("</data>").unwrap();
        let (page, next) = body.split_once("Call again with offset ").unwrap_or((body, ""));
        offset = next.strip_suffix(" for more.\n").map(|next| next.parse::<u32>().unwrap());
        pages.push(page.to_owned());
    }
    pages
}

#[tokio::test]
async fn a_model_gets_every_line_once_and_long_lines_in_pieces() {
    let lines: String = (0..400).map(|number| format!("línea {number} of the ledger\n\n")).collect();
    let one_line: String = (0..2000).map(|number| format!("ж{number},")).collect();
    for shelf in Shelf::on_both().await {
        shelf.put("lines.txt", &lines);
        shelf.put("one.txt", &one_line);
        let pages = pages_for_a_model(&shelf, "Shelf/lines.txt").await;
        assert_eq!((pages.len(), pages.concat()), (3, lines.clone()));
        assert_eq!(pages_for_a_model(&shelf, "Shelf/one.txt").await.concat().replace('\n', ""), one_line);
    }
}

#[tokio::test]
async fn the_more_button_goes_on_where_the_card_ended() {
    let text: String = (0..2000).map(|number| format!("línea {number:04}.\n")).collect();
    for shelf in Shelf::on_both().await {
        shelf.put("a.txt", &text);
        let first = shelf.read("Shelf/a.txt").await;
        let second = shelf.press(&first.card().actions, "More").await;
        assert!(content(&first).ends_with('\n'));
        assert_eq!(content(&first) + &content(&second), text);
        assert!(second.card().actions.iter().all(|action| action.label != "More"));

        let past = shelf.call("file_read", json!({ "path": "Shelf/a.txt", "offset": 24_000 })).await;
        assert_says(&past, Outcome::Invalid, "has 24000 characters, so offset 24000 is past its end");
    }
}

#[tokio::test]
async fn no_offset_shows_a_piece_of_a_secret_and_the_file_is_left_alone() {
    let text = format!(
        "1234\r{}\r{XPRV}\r-----BEGIN EC PRIVATE KEY-----\r{}\r-----END EC PRIVATE KEY-----\rend",
        SEED_PHRASE.replace(' ', "\r"),
        PEM_BODY.join("\r")
    );
    let saved = utf16(&format!("\u{feff}{text}"), u16::to_le_bytes);
    for shelf in Shelf::on_both().await {
        shelf.put("a.txt", &saved);
        let whole = content(&shelf.read("Shelf/a.txt").await);
        assert!(whole.starts_with("1234\n[redacted]") && whole.ends_with("end"), "{whole}");
        assert!(SEED_PHRASE.split(' ').chain(PEM_BODY).chain([XPRV]).all(|secret| !whole.contains(secret)));
        for offset in (1..whole.len()).step_by(7) {
            let page = shelf.call("file_read", json!({ "path": "Shelf/a.txt", "offset": offset })).await;
            assert_eq!(content(&page), whole[offset..]);
        }
        match shelf.scratch {
            Some(_) => assert_eq!(fs::read(shelf.on_disk("a.txt")).unwrap(), saved),
            None => assert_eq!(shelf.node.writes(), []),
        }
    }
}
