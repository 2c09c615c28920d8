use bip39::{Language, Mnemonic};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};
use skerry_scrub::{Leak, Scrubber};
use url::Url;

use crate::{HEX_64, ordinary::LINES, properties::seeded};

const PHRASE: &str = "ozone drill grab fiber curtain grace pudding thank cruise elder eight picnic";
const NSEC: &str = "nsec1vl029mgpspedva04g90vltkh6fvh240zqtv9k0t9af8935ke9laqsnlfe5";
const XPRV: &str = "xprv9s21ZrQH143K3QTDL4LXw2F7HEK3wJUD2nW2nRk4stbPy6cq3jPPqjiChkVvvNKmPGJxWUtg6LnF5kejMRNNU3TGtRBeJgk33yuGBxrMPHi";
const WIF: &str = "5HueCGU8rMjxEXxiPuD5BDku4MkFqeZyd4dZ1jvhTVqvbTLvyTJ";
const ECASH: &str = "cashuAeyJ0b2tlbiI6W3sibWludCI6Imh0dHBzOi8vbWludC5leGFtcGxlIiwicHJvb2ZzIjpbXX1dfQ";
const PEM_LINE: &str = "MC4CAQAwBQYDK2VwBCIEINTuctv5E1hK1bbY8fdp+K06/nwoy/HU++CXqI9EdVhC";
const KNOWN: &str = "plum/otter\"73";

fn leak_at(url: &str, body: Option<&str>) -> Option<Leak> {
    let scrubber = Scrubber::default();
    scrubber.remember_key(KNOWN);
    scrubber.remember_key("ollama");
    scrubber.find_leak(&Url::parse(url).unwrap(), body)
}

fn leak(body: &Value) -> Option<Leak> {
    leak_at("https://model.example/v1/messages", Some(&body.to_string()))
}

/// The owner and the model take turns.
fn chat(texts: &[&str]) -> Value {
    let message = |(text, role)| json!({ "role": role, "content": [{ "type": "text", "text": text }] });
    json!({ "messages": texts.iter().zip(["user", "assistant"].iter().cycle()).map(message).collect::<Vec<_>>() })
}

#[test]
fn each_kind_is_found_wherever_it_sits() {
    let pem = format!("-----BEGIN PRIVATE KEY-----\n{PEM_LINE}\n-----END PRIVATE KEY-----");
    for (secret, kind) in [
        (KNOWN, Leak::KnownSecret),
        (ECASH, Leak::Ecash),
        (NSEC, Leak::PrivateKey),
        (XPRV, Leak::PrivateKey),
        (WIF, Leak::PrivateKey),
        (&pem, Leak::PrivateKey),
        (&format!("private_key: {HEX_64}"), Leak::PrivateKey),
        (PHRASE, Leak::SeedPhrase),
    ] {
        let arguments = json!({ "name": secret }).to_string();
        for body in [
            chat(&[&format!("Can you check that {secret} will still work?")]),
            chat(&[&format!("见：{secret}。")]),
            json!({ "tool_calls": [{ "function": { "arguments": arguments } }] }),
            json!({ "input": { "signature": [secret] } }),
        ] {
            assert_eq!(leak(&body), Some(kind), "{body}");
        }
        let escaped: String = secret.chars().map(|c| format!("\\u{:04x}", u32::from(c))).collect();
        assert_eq!(leak_at("https://model.example", Some(&format!("[\"{escaped}\"]"))), Some(kind));
        let url = Url::parse_with_params("https://search.example", [("q", secret)]).unwrap();
        assert_eq!(leak_at(url.as_str(), None), Some(kind), "{url}");
    }
}

#[test]
fn a_key_is_found_in_pieces_or_run_into_other_letters() {
    for key in [NSEC, XPRV, WIF] {
        let (head, tail) = key.split_at(20);
        for body in [
            chat(&[&format!("{head}\n  {tail}")]),
            chat(&[&format!("{head}\u{200b}{tail}")]),
            chat(&[head, "Go on.", tail]),
            chat(&[&format!("key{key}end")]),
        ] {
            assert_eq!(leak(&body), Some(Leak::PrivateKey), "{body}");
        }
    }
}

#[test]
fn a_phrase_is_found_however_it_is_laid_out() {
    for phrase in [PHRASE.to_owned(), "abandon ".repeat(11) + "about"] {
        let words: Vec<&str> = phrase.split(' ').collect();
        let each = |line: fn(usize, &str) -> String| -> String {
            words.iter().enumerate().map(|(index, word)| line(index + 1, word)).collect()
        };
        let (head, tail) = (words[..6].join(" "), words[6..].join(" "));
        for body in [
            chat(&[&each(|number, word| format!("{number}. {}\n", word.to_uppercase()))]),
            chat(&[&each(|_, word| format!("{word:.4}, "))]),
            chat(&[&words[..5].join(" "), &words[5..].join(" ")]),
            chat(&[&words[..5].join(" "), "Noted. What else?", &words[5..].join(" ")]),
            chat(&[&format!("The first half is {head}"), "Noted.", &format!("Thanks. Second half {tail}.")]),
            json!({ "input": { "words": words } }),
        ] {
            assert_eq!(leak(&body), Some(Leak::SeedPhrase), "{body}");
        }
    }
    let log: String = PHRASE.split(' ').map(|word| format!("12:00:01 INFO lnwallet got {word}\n")).collect();
    assert_eq!(leak(&chat(&[&log])), Some(Leak::SeedPhrase));
}

#[test]
fn a_lightning_seed_is_found_although_its_checksum_is_of_another_kind() {
    let aezeed =
        format!("ability {} {PHRASE}", crate::SEED.rsplit_once(' ').unwrap().0).replace("picnic", "zoo");
    assert_eq!(leak(&chat(&[&aezeed])), Some(Leak::SeedPhrase));
}

#[test]
fn ordinary_text_passes() {
    for text in [
        LINES,
        "Is ollama running?",
        include_str!("../../../../../docs/security.md"),
        include_str!("../../../../../docs/privacy.md"),
        &PHRASE.replace("picnic", "pigeon"),
        &"system ready\n".repeat(40),
        &format!("The transaction is {HEX_64}, and my private key stays at home."),
        "An nsec1 or xprv is a private key, and cashuA tokens start with that word and are worth money to anybody.",
        "-----BEGIN PRIVATE KEY-----\n[redacted]\n-----END PRIVATE KEY-----",
    ] {
        assert_eq!(leak(&chat(&[text])), None, "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_valid_phrase_is_found_in_a_sentence(
        language in select(Language::ALL),
        entropy in select(vec![16, 20, 24, 28, 32]).prop_flat_map(|len| vec(any::<u8>(), len)),
    ) {
        let phrase = Mnemonic::from_entropy_in(language, &entropy).unwrap();
        prop_assert_eq!(leak(&chat(&[&format!("Please keep this safe {phrase} thank you")])), Some(Leak::SeedPhrase));
    }

    #[test]
    fn a_reasoning_signature_passes(signature in "[A-Za-z0-9+/]{4000}") {
        let thinking = "It may start with -----BEGIN PRIVATE KEY-----";
        prop_assert_eq!(leak(&json!([{ "type": "thinking", "thinking": thinking, "signature": signature }])), None);
    }
}
