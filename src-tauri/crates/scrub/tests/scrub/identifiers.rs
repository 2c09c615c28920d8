use crate::{HEX_64, ONION, check, outside, secrets};

fn rows() -> Vec<(String, String)> {
    let xpub = "xpub661MyMwAqRbcFtXgS5sYJABqqG9YLmC4Q1Rdap9gSE8NqtwybGhePY2gZ29ESFjqJoCu1Rupje8YtGqsefD265TMg7usUDFdp6W1EGMcet8";
    let rows = [
        (&*format!("dial {ONION}:9735"), "dial [onion-1]:9735"),
        ("192.0.2.9:8080->192.0.2.71:48719, from 192.0.2.9.", "[ip-1]:8080->[ip-2]:48719, from [ip-1]."),
        ("version: 70016, peeraddr=198.51.100.7", "version: 70016, peeraddr=[ip-1]"),
        ("route 10.0.0.0/8 via http://10.0.0.1/", "route [ip-1]/8 via http://[ip-2]/"),
        ("[2001:db8::1]:8333 addr:2001:DB8::1 fe80::1%eth0", "[[ip-1]]:8333 addr:[ip-1] [ip-2]%eth0"),
        ("connection from 203.0.113.9", "connection from [ip-1]"),
        ("upgrade from 203.0.113.9", "upgrade from [ip-1]"),
        ("upgrading connection from 23.4.5.6", "upgrading connection from [ip-1]"),
        ("got an update from 23.4.5.6", "got an update from [ip-1]"),
        ("installing from 23.4.5.6", "installing from [ip-1]"),
        ("updated example.org from 23.4.5.6 to 23.4.5.7", "updated example.org from [ip-1] to [ip-2]"),
        ("upgrading from 10.0.0.2", "upgrading from [ip-1]"),
        ("from ::ffff:192.0.2.9", "from [ip-1]"),
        ("ether 02:42:ac:11:00:02, 02-42-AC-11-00-03", "ether [mac-1], [mac-2]"),
        (&format!("peer 02{HEX_64}@192.0.2.9:9735"), "peer [pubkey-1]@[ip-1]:9735"),
        ("npub10elfcs4fr0l0r8af98jlmgdh9c8tcxjvz9qkw038js35mp4dma8qzvjptg", "[npub-1]"),
        ("did:key:z6MkhaXgBZDvotDkL5257faiztiGiC2QtKLGpbnnEGta2doK", "[did-1]"),
        (&format!("wpkh({xpub}/0/*)"), "wpkh([xpub-1]/0/*)"),
        ("to bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4", "to [address-1]"),
        ("1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2 3J98t1WpEZ73CNmQviecrnyiWrnqRhWNLy", "[address-1] [address-2]"),
        ("pay lnbc2500u1pvjluezpp5qqqsyqcyq5rqwzqfqqqsyqcyq5rqwzqfqqqsyq", "pay [invoice-1]"),
        (&format!("txid={HEX_64} ChannelPoint({HEX_64}:1)"), "txid=[txid-1] ChannelPoint([txid-1]:1)"),
        ("192.0.\x1b[1m2.9 is 192.0.2.9", "[ip-1] is [ip-1]"),
    ]
    .map(|(text, expected)| (text.to_owned(), expected.to_owned()));
    rows.into()
}

#[test]
fn text_from_a_node_gets_one_handle_for_each_value() {
    check(outside, rows());
}

#[test]
fn the_owners_own_text_keeps_its_addresses() {
    check(secrets, rows().into_iter().map(|(text, _)| (text.clone(), text)));
}

#[test]
fn a_secret_that_looks_like_an_address_gets_no_handle() {
    check(outside, [("password=192.0.2.9", "password=[redacted]"), (HEX_64, "[redacted]")]);
}
