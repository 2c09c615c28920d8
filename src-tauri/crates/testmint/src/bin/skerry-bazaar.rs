//! A mint, a relay and some providers, for a test or a benchmark that may not link the mint.
//! It prints where they are as one line of JSON, and its books for each line of its standard input,
//! with which it ends.

use std::{io, time::Duration};

use serde_json::json;
use skerry_testkit::{Script, Socks};
use skerry_testmint::{TestMint, TestProvider, TestRelay};

/// Each is a name, a host, sats a token and a review.
const STALLS: [(&str, &str, f64, Option<&str>); 4] = [
    ("Owl", "owl.onion", 0.0004, Some("lgtm")),
    ("Heron Inference", "heron.onion", 0.0011, Some("trusted")),
    ("<img src=x> **Gull**", "gull.onion", 0.0002, None),
    ("Skua", "skua.onion", 0.0001, Some("avoid")),
];
const FIRST_TOKEN: Duration = Duration::from_millis(100);

#[tokio::main]
async fn main() -> io::Result<()> {
    let (mint, relay, tor) = (TestMint::start(), TestRelay::start().await, Socks::start());
    let mut providers = Vec::new();
    for (name, host, price, review) in STALLS {
        let provider = TestProvider::start(&mint);
        provider.set_price(price, price * 4.0);
        provider.model.will_always(Script::new().say("Logs, usually.").paced(FIRST_TOKEN));
        tor.map(host, provider.address());
        relay.list(name, &[host], review).await;
        providers.push(provider);
    }
    let places = json!({
        "mint": mint.url(), "token": mint.token(1023), "relay": relay.url(), "reviewer": relay.reviewer_key(),
        "proxy": tor.url(), "provider": providers[0].url(), "unpaid": providers[0].model.url(),
    });
    println!("{places}");
    for line in io::stdin().lines() {
        line?;
        let mut with_providers = 0;
        for provider in &providers {
            with_providers += provider.holdings().await;
        }
        let unrefunded: u64 = providers.iter().map(TestProvider::unrefunded).sum();
        println!(
            "{}",
            json!({ "with_customers": mint.outstanding() - with_providers, "unrefunded": unrefunded })
        );
    }
    Ok(())
}
