use skerry_scrub::Scrubber;

use crate::{HEX_64, SEED, check, check_marked, secrets};

#[test]
fn named_values_go_in_every_spelling() {
    check_marked([
        "DB_PASSWORD=«hunter2»",
        "export ADMIN_TOKEN='«two words»'",
        "rpcpassword = «purple monkey dishwasher»",
        "bitcoind.rpcpass=«swordfish»",
        "starting with rpcuser=bob rpcpassword=«p@ss\"w0rd» txindex=1",
        "rpcauth=«bob:c0ffee$1234abcd»",
        "SECRET_KEY_BASE=«abc»",
        r#"{"user":"bob","password":"«a \"b\" c»","port":80}"#,
        r#"{"apiKey": "«abc»", "pin":«1234»,"ok":true}"#,
        r#"{"msg":"{\"password\":\"«a \\\"b\\\" c»\",\"port\":80}"}"#,
        r#"{"log":"ready\npassword=«hunter2»"}"#,
        "  password: «swordfish»",
        "  password: «correct horse battery staple»",
        "password: '«it''s mine»' # note",
        "password: |\n  «two words»\nuser: bob",
        "Generated password:\n  «x7Kp2mQ9»\nready",
        "password: \"«never closed»\nnext line",
        "'dbpassword' => '«swordfish»',",
        "define('DB_PASSWORD', '«swordfish»');",
        "<ApiKey>«abc»</ApiKey>",
        "**Password:** «swordfish»",
        "lnd --password «swordfish» --debug",
        "lnd --api-key=«abc» --debug",
        r#"["--token","«abc»"]"#,
        "curl -u bob:«swordfish» http://localhost",
        "GET /items?api_key=«abc»&page=2 HTTP/1.1",
        "GET /cb?next=%2Fa%3Ftoken%3D«abc» HTTP/1.1",
        "X-Api-Key: «k3yk3yk3y»",
        "Grpc-Metadata-macaroon: «0201abcd»",
        "Cookie: «session=abc; theme=dark»",
        "Set-Cookie: «remember=ab:cd; HttpOnly»",
        "curl -H 'Authorization: Bearer «abc»' localhost",
        "Authorization: Basic «Ym9iOmh1bnRlcjI=»",
        "sent Bearer «mF_9.B5f-4.1JqM» upstream",
        "sent Basic «Ym9iOmh1bnRlcjI=» upstream",
        "login ok (session=«a81bc81b-dead-4e5d-abff-90865d1e13b1»)",
    ]);
}

#[test]
fn values_apart_from_their_names_go() {
    check_marked([
        "- name: DB_PASSWORD\n  value: «two words»\n- name: DB_HOST\n  value: db",
        "- name: API_TOKEN\n  valueFrom:\n    file: x",
        r#"[{"name": "DB_PASSWORD", "value": "«swordfish»"}]"#,
        r#"<add key="SmtpPassword" value="«swordfish»"/>"#,
        "<key>Password</key>\n<string>«two words»</string>",
        "<user>bob</user><password>«two words»</password>",
        "<password>\n  «swordfish»\n</password>",
        r#"<wsse:Password Type="text">«swordfish»</wsse:Password>"#,
        "<password><![CDATA[«a<b»]]></password>",
    ]);
}

#[test]
fn passwords_in_commands_go() {
    check_marked([
        "mysql -uroot -p«swordfish» nextcloud",
        "docker exec db /usr/bin/mysqldump -u root -p'«two words»' app",
        "sshpass -p «swordfish» ssh -p 22 attic",
        "redis-cli -h cache -a «swordfish» ping",
        "requirepass «swordfish»",
        "redis-server --requirepass \"«two words»\"",
        "CREATE USER 'bob'@'%' IDENTIFIED BY '«swordfish»';",
        "alter user bob identified with caching_sha2_password by '«it''s»';",
    ]);
}

#[test]
fn secrets_in_sentences_go() {
    check_marked([
        "my password is «hunter2»",
        "my password is «swordfish», can you log in?",
        "My password is «swordfish» and lnd is down",
        "the passphrase is «correct horse battery staple».",
        "the wifi password is \"«open sesame»\" I think",
        "generated password for admin: «x7Kp2mQ9»",
        "User 'admin' initialized with randomly generated password: «kQzPwXnRtLbV»",
        "the password for the admin user is «swordfish»",
        "Admin password has been set to «Tr0ub4dor&3»",
        "log in with password «hunter2» please",
        "the password I use is «Tr0ub4dor3»",
        "my lnd password's «hunter22»",
        "here is my API key «ab_c123def456ghi789»",
        "password - «hunter2»",
        "wifi password – «swordfish»",
        "my pin is «4821»",
        "the API token is «ab12cd34»",
    ]);
}

#[test]
fn credentials_in_addresses_go() {
    check_marked([
        "postgres://bob:«swordfish»@db:5432/app",
        "dsn=bob:«swordfish»@tcp(db:3306)/app",
        "redis://:«p@ss»@cache",
        "amqp://bob:«a/b»@queue/main",
        r"http:\/\/bob:«swordfish»@node",
        "https://«a1b2c3d4e5f6a7b8c9»@git.example/x.git",
        "scan lndconnect://«node.example:10009?cert=MIIC&macaroon=AgED» now",
        "nostr+walletconnect://«b889ff?relay=wss://r.example&secret=71a8»",
        "otpauth://«totp/node?secret=JBSWY3DPEHPK3PXP»",
    ]);
}

#[test]
fn keys_are_known_by_their_shape() {
    // Joined here, so that secret scanners do not take this file for a leak.
    let keys = [
        ["eyJ", "hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl"],
        ["sk-", "ant-api03-abcdefgh12345678"],
        ["ghp_", "abcdefghijklmnopqrstuvwxyz0123456789"],
        ["AKIA", "IOSFODNN7EXAMPLE"],
        ["xoxb-", "1234-5678-abcdefgh"],
        ["0201036c6e64", "02f801030a10"],
        ["AgEDbG5k", "AvgBAwoQ+/8AAAAA=="],
        [
            "xprv",
            "9s21ZrQH143K3QTDL4LXw2F7HEK3wJUD2nW2nRk4stbPy6cq3jPPqjiChkVvvNKmPGJxWUtg6LnF5kejMRNNU3TGtRBeJgk33yuGBxrMPHi",
        ],
        ["5Hue", "CGU8rMjxEXxiPuD5BDku4MkFqeZyd4dZ1jvhTVqvbTLvyTJ"],
        ["KwdM", "AjGmerYanjeui5SHS7JkmpZvVipYvB2LJGU1ZxJwYvP98617"],
        ["nsec1", "vl029mgpspedva04g90vltkh6fvh240zqtv9k0t9af8935ke9laqsnlfe5"],
        ["cashuB", "o2FteBtodHRwczovL21pbnQuZXhhbXBsZQ"],
        ["", HEX_64],
        ["0x", HEX_64],
        ["", "5d41402abc4b2a76b9719d911017c592"],
        ["", "yAnz5TF+lXXJte14tji3zlMNq+hd2rYUIgJBgB3fBmk="],
        ["", "k9Qw3ZrT7uXb1LmN0pVs2A=="],
    ];
    check_marked(keys.map(|[prefix, rest]| format!("found «{prefix}{rest}». Done")));
}

#[test]
fn pem_keys_go_even_when_an_end_is_missing() {
    let (begin, end) = ("-----BEGIN EC PRIVATE KEY-----", "-----END EC PRIVATE KEY-----");
    let full = "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAzz";
    check_marked([
        format!("before\n{begin}\n«{full}»\r\n«bGFzdA==»\n{end}\nafter"),
        format!(r#"{{"pem":"{begin}«\n{full}\nbGFzdA==\n»{end}\n"}}"#),
        format!(r#"{{"pem":"{begin}\n«{full}»\n«bGFzdA==»"#),
        format!("10:00 {begin}\n10:00 «{full}»\n10:00 «bGFzdA==»\n10:01 server is up"),
        format!("server is up\n10:00 «{full}»\n10:00 «bGFz»\n10:00 {end}\nafter"),
        format!("«{full}»\n«bGFz»\n{end}"),
    ]);
}

#[test]
fn seed_phrases_go_however_they_are_laid_out() {
    let words: Vec<&str> = SEED.split(' ').collect();
    let lines = |per_line: usize, line: &dyn Fn(usize, String) -> String| {
        let chunks = words.chunks(per_line).enumerate();
        chunks
            .map(|(index, chunk)| line(index + 1, format!("«{}»", chunk.join("» «"))))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let numbered: Vec<String> = words.iter().zip(1..).map(|(word, n)| format!("{n}. {word}")).collect();
    check_marked([
        format!("is «{SEED}» ok?"),
        format!("«{}»", SEED.to_uppercase()),
        format!("[\"«{}»\"]", words.join("\", \"")),
        format!("1. «{}»", &numbered.join("  ")[3..]),
        format!("«{}»", SEED.replace("sausage", "sausge")),
        format!("«{}about»", "abandon ".repeat(11)),
        lines(1, &|n, word| format!("{n}) {word}")),
        lines(1, &|n, word| format!("2026-03-10 06:08:{n:02}.321 [INF] LTND: {n}. {word}")),
        lines(4, &|n, words| format!("Mar 10 06:08:{n:02} attic lnd[7]: {words}")),
        lines(1, &|n, word| format!(r#"{{"level":"info","msg":"word {n}: {word}","pid":7}}"#)),
        lines(3, &|n, words| format!("[INF] LTND: {words}\n[DBG] PEER: ping {n} is late")),
        lines(4, &|n, words| format!("[INF] LTND: {}{words}", if n == 1 { "Generated: " } else { "" })),
    ]);
}

#[test]
fn colour_and_invisible_characters_hide_nothing() {
    check_marked([
        "\x1b[36mpassword\x1b[0m=\x1b[1m«hunter2»\x1b[0m ok=1".to_owned(),
        r"\u001b[36mtoken\u001b[0m=«abc»".to_owned(),
        "pass\u{200b}word=«hun\u{ad}ter2»".to_owned(),
        format!("«{}\u{200d}\x1b[0m{}»", &HEX_64[..20], &HEX_64[20..]),
        format!("«{}»", SEED.replace(' ', "\u{200b}")),
        format!("«{}»", SEED.replace(' ', "\u{a0}")),
    ]);
}

#[test]
fn remembered_values_go_in_every_clone_and_spelling() {
    let scrubber = Scrubber::default();
    for value in ["open \"sesame\"", "redact", "lnd", ""] {
        scrubber.clone().remember(value);
    }
    let rows = [
        ("xopen \"sesame\"x", "x[redacted]x"),
        (r#"open \"sesame\""#, "[redacted]"),
        ("open%20%22sesame%22 open+%22sesame%22", "[redacted] [redacted]"),
        ("redact lnd", "[redacted] lnd"),
    ];
    check(|text| scrubber.secrets(text).into_owned(), rows);
    assert_eq!(secrets("open \"sesame\""), "open \"sesame\"");
}
