//! Routstr as a link of the chain, against a real relay, a real mint and providers that redeem its tokens.
//! An announced address may not be on loopback, so the providers are onions behind a stand-in for Tor.

mod discovery;
mod failover;
mod spending;

use skerry_core::Host;
use skerry_protocol::*;
use skerry_testkit::{Script, SimNode, Socks};
use skerry_testmint::{NostrKeys, TestMint, TestProvider, TestRelay};

use crate::rig::*;

const QUESTION: &str = "what do you make of it?";

struct Bazaar {
    rig: Rig,
    mint: TestMint,
    relay: TestRelay,
    tor: Socks,
}

impl Bazaar {
    /// Routstr is off, and there is no other model.
    async fn closed(host: Host) -> Self {
        let (rig, relay) = (Rig::start(host, SimNode::start(), &[]).await, TestRelay::start().await);
        let bazaar = Self { rig, mint: TestMint::start(), relay, tor: Socks::start() };
        bazaar.rig.model.go_down();
        bazaar.rig.settings.set_proxy(Some(bazaar.tor.url())).await.unwrap();
        bazaar.change(RoutstrChange::Relays { relays: vec![bazaar.relay.url()] }).await;
        bazaar.change(RoutstrChange::Reviewers { reviewers: vec![bazaar.relay.reviewer_key()] }).await;
        bazaar
    }

    async fn open() -> Self {
        let bazaar = Self::closed(Host::CommandLine).await;
        bazaar.change(RoutstrChange::Switch { on: true }).await;
        bazaar
    }

    async fn with_budget(sats: u64) -> Self {
        let bazaar = Self::open().await;
        bazaar.fund(sats).await;
        bazaar
    }

    async fn fund(&self, budget: u64) {
        self.rig.settings.set_mint(self.mint.url(), None).await.unwrap();
        self.rig.settings.fund_by_token(Entered::new(self.mint.token(1023))).await.unwrap();
        self.rig.settings.set_budget(budget).await.unwrap();
    }

    async fn change(&self, change: RoutstrChange) -> RoutstrStatus {
        self.rig.settings.change_routstr(change).await.unwrap()
    }

    /// It is at `NAME.onion`, and answers with its name. `price` is in thousandths of a sat a token.
    async fn stall(&self, name: &str, price: f64, label: Option<&str>) -> (TestProvider, NostrKeys) {
        let provider = TestProvider::start(&self.mint);
        provider.set_price(price / 1000.0, price / 1000.0);
        provider.model.will_always(Script::new().say(name));
        self.route(name, &provider);
        (provider, self.relay.list(name, &[&format!("{name}.onion")], label).await)
    }

    async fn reviewed(&self, name: &str, price: f64) -> TestProvider {
        self.stall(name, price, Some("lgtm")).await.0
    }

    fn route(&self, name: &str, provider: &TestProvider) {
        self.tor.map(&format!("{name}.onion"), provider.address());
    }

    async fn search(&self) -> RoutstrStatus {
        self.rig.settings.find_providers().await.unwrap()
    }

    /// The names of those that may be paid, in order.
    async fn usable(&self) -> Vec<String> {
        self.search()
            .await
            .providers
            .into_iter()
            .filter(|one| one.obstacle.is_none())
            .map(|one| one.name)
            .collect()
    }

    /// Once every deposit is back.
    async fn settled(&self) -> WalletSummary {
        self.rig.settings.settle_wallet().await.unwrap()
    }
}

fn pin(address: &str, typed: bool) -> RoutstrChange {
    RoutstrChange::Pin(PinnedProvider { address: address.to_owned(), typed })
}

fn cost(heard: &Heard) -> &Cost {
    match heard.events.last() {
        Some(Event::Done { by: Author::Model { cost: Some(cost), .. }, .. }) => cost,
        _ => panic!("no cost was shown: {heard:#?}"),
    }
}
