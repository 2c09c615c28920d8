use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::{HEX_64, ONION, SEED, outside, secrets};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Pieces that the finders react to, in any order and with nothing between them.
fn jumble() -> impl Strategy<Value = String> {
    let pieces = vec![
        "password",
        "token",
        "key",
        "Cookie",
        "Authorization",
        "Bearer",
        "Basic",
        "--password",
        "-u",
        " is ",
        " for ",
        "=",
        ":",
        ": ",
        " ",
        " ",
        "\n",
        "\r\n",
        "\"",
        "'",
        "\\",
        "\\n",
        ",",
        ".",
        "[",
        "]",
        "<",
        ">",
        "&",
        "|",
        "“",
        "é",
        "://",
        "@",
        "lndconnect",
        "did:key:",
        "sk-",
        "eyJ",
        "Passwort",
        "密码",
        "：",
        "\t",
        ";",
        " - ",
        "mysql -p",
        "requirepass ",
        "name: ",
        "value",
        "</password>",
        "hunter2",
        "swordfish",
        "192.0.2.9",
        "2001:db8::1",
        "\x1b[0m",
        "\x1b[",
        "\u{200b}",
        "[redacted]",
        "[ip-1]",
        "-----BEGIN PRIVATE KEY-----",
        "-----END PRIVATE KEY-----",
        HEX_64,
        ONION,
        SEED,
    ];
    vec(select(pieces), 0..14).prop_map(|pieces| pieces.concat())
}

fn log_line() -> impl Strategy<Value = &'static str> {
    select(vec!["", "server is up", "2026-03-10 06:08:08.321 [INF] LTND:", "\x1b[32mINFO\x1b[0m", "é 比"])
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn scrubbing_keeps_the_lines_and_a_second_time_changes_nothing(text in prop_oneof![4 => jumble(), 1 => any::<String>()]) {
        for scrub in [secrets, outside] {
            let once = scrub(&text);
            prop_assert_eq!(once.lines().count(), text.lines().count());
            prop_assert_eq!(scrub(&once), once);
        }
    }

    #[test]
    fn a_named_value_never_survives(
        lead_in in log_line(),
        name in select(vec!["password", "DB_PASSWORD", "rpcpassword", "apiKey", "access-token", "client_secret"]),
        form in select(vec!["N=V", "N = V", "N: V", "\"N\":\"V\"", "\\\"N\\\":\\\"V\\\"", "--N V", "/?a=1&N=V&b=2", "the N is V"]),
        value in "[a-z][0-9][A-Za-z0-9!@$%^*+_-]{6,30}[a-z]",
    ) {
        let (start, end) = form.split_once('V').unwrap();
        let scrubbed = secrets(&format!("{lead_in} {}{value}{end}", start.replace('N', name)));
        prop_assert_eq!(scrubbed, format!("{lead_in} {}[redacted]{end}", start.replace('N', name)));
    }

    #[test]
    fn no_word_of_a_seed_phrase_survives(
        lead_in in log_line(),
        words in vec(select(&bip39::Language::English.word_list()[..]), 12..=24),
        per_line in 1..=24usize,
        separator in select(vec![" ", ", ", "\t", " 7. "]),
    ) {
        let log: String = words.chunks(per_line).map(|words| format!("{lead_in} {}\n", words.join(separator))).collect();
        let scrubbed = secrets(&log);
        let left: Vec<&str> = scrubbed.split(|c: char| !c.is_alphabetic()).filter(|word| words.contains(word)).collect();
        prop_assert!(left.is_empty(), "{left:?} left in {scrubbed}");
    }

    #[test]
    fn a_random_key_of_256_bits_never_survives(lead_in in log_line(), key in "[1-9a-f][0-9a-f]{63}|[A-Za-z0-9+/]{43}=") {
        prop_assert_eq!(secrets(&format!("{lead_in} {key}")), format!("{lead_in} [redacted]"));
    }
}
