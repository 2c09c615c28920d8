use skerry_scrub::Scrubber;
use skerry_testkit::{fuzz, planted};

use crate::{
    HEX_64, ONION, outside, secrets,
    streaming::{in_pieces, texts_with_secrets},
};

fn samples() -> Vec<String> {
    let more = [
        r#"{"msg":"{\"password\":\"a \\\"b\\\" c\",\"port\":80}","apiKey":"abc"}"#,
        "password: |\n  two words\nuser: bob\ndefine('DB_PASSWORD', 'swordfish');\n<ApiKey>abc</ApiKey>",
        "mysql -u bob -pswordfish; curl -u bob:hunter2 -H 'Authorization: Bearer abcdef123456'",
        "name,notes,password\nmail,\"one,\ntwo\",swordfish\nshop,,`**quince**`\n",
        "密码：hunter2，请保存 пароль: маяк 7",
        &format!("peer 192.0.2.9:8333 [2001:db8::1]:80 aa:bb:cc:dd:ee:ff 02{HEX_64}@{ONION}"),
        &format!("-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----", planted::PEM_BODY.join("\n")),
        &[planted::JWT, planted::XPRV, planted::CASHU_TOKEN].join(" "),
    ];
    more.into_iter().map(str::to_owned).chain(texts_with_secrets()).collect()
}

#[test]
fn fuzzed_text_keeps_its_lines_and_is_scrubbed_for_good_at_once() {
    let samples = samples();
    for mut mutator in fuzz(500) {
        let text = mutator.text(&samples);
        for scrub in [secrets, outside] {
            let once = scrub(&text);
            assert_eq!(once.lines().count(), text.lines().count());
            assert_eq!(scrub(&once), once);
        }
    }
}

#[test]
fn fuzzed_text_around_a_known_secret_hides_it_from_neither_the_guard_nor_the_stream() {
    const SECRET: &str = "plover-4471-key";
    let (samples, scrubber) = (samples(), Scrubber::default());
    let address = "https://example.org/v1".parse().unwrap();
    scrubber.remember(SECRET);
    for mut mutator in fuzz(60) {
        let text = mutator.text(&samples);
        let body = serde_json::json!({ "messages": [{ "content": format!("{text} {SECRET}") }] });
        assert!(scrubber.find_leak(&address, Some(&body.to_string())).is_some());

        let streamed = in_pieces(&format!("{text}\n\n{HEX_64}\n"), &[mutator.random.usize(1..40)]);
        assert!(!streamed.ends_with(&format!("{HEX_64}\n")), "{streamed}");
    }
}
