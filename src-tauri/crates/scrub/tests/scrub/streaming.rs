use proptest::{collection::vec, prelude::*, sample::select};
use skerry_scrub::Scrubber;

use crate::{HEX_64, SEED, ordinary::LINES, properties::seeded, secrets};

/// What is shown after each piece, and at the end.
fn shown<'a>(pieces: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut stream = Scrubber::default().streaming();
    let mut shown: Vec<String> = pieces.into_iter().map(|piece| stream.push(piece)).collect();
    shown.push(stream.finish());
    shown
}

pub fn in_pieces(mut text: &str, sizes: &[usize]) -> String {
    let pieces = sizes.iter().cycle().map_while(|&size| {
        let piece;
        (piece, text) = text.split_at(text.ceil_char_boundary(size));
        Some(piece).filter(|piece| !piece.is_empty())
    });
    shown(pieces).concat()
}

#[test]
fn the_first_word_is_not_held_and_prose_lags_by_a_word_or_two() {
    assert_eq!(
        shown(["The", " drive", " is", " nearly", " full", "."]),
        ["The", " ", "", "drive is ", "nearly ", "full.", ""]
    );
    assert_eq!(shown(["You"])[0], "You");
}

#[test]
fn a_word_with_no_end_loses_nothing() {
    let text = "ha".repeat(50_000);
    assert!(in_pieces(&text, &[3]) == text);
}

pub fn texts_with_secrets() -> Vec<String> {
    let numbered: String = SEED.split(' ').zip(1..).map(|(word, n)| format!("{n}. {word}\n")).collect();
    let rows = "| carol | |\n".repeat(40);
    vec![
        format!("Your words are: {SEED}. Keep them offline."),
        format!("Here it is:\n\n{numbered}\nIs it written down?"),
        "Las palabras: ábaco abdomen abeja abierto abogado abono aborto abrazo abrir abuelo abuso acabar. Ya.".into(),
        format!("It says {HEX_64}, and sk-ant-api03-Zx81Qw7Lm2Vb9Nc4Rt6Yp0 too."),
        "So the password is correct horse battery staple, I believe.".into(),
        "Set `rpcpassword=\"two words\"` and open https://bob:hunter22@example.org now.".into(),
        "Das Passwort ist Tr0ub4dor, glaube ich.".into(),
        format!("Logins:\n\n| User | Password |\n|---|---|\n{rows}| bob | blue kettle |\n\nThat is all."),
    ]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn it_shows_what_will_be_stored(text in select(texts_with_secrets()), sizes in vec(1..12usize, 1..6)) {
        prop_assert_ne!(&secrets(&text), &text);
        prop_assert_eq!(in_pieces(&text, &sizes), secrets(&text));
    }

    #[test]
    fn ordinary_text_comes_through_whole(line in select(LINES.lines().collect::<Vec<_>>()), sizes in vec(1..12usize, 1..6)) {
        prop_assert_eq!(in_pieces(line, &sizes), line);
    }
}
