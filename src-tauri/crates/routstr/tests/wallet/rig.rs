use std::time::Duration;

use secrecy::ExposeSecret;
use serde_json::{Value, json};
use skerry_net::{Deadlines, Outside};
use skerry_protocol::{LedgerEntry, WalletSummary};
use skerry_routstr::{Address, Patience, Unpaid, Wallet};
use skerry_store::{Home, Secrets};
use skerry_testkit::Script;
use skerry_testmint::{TestMint, TestProvider};
use tempfile::TempDir;

pub const FUNDS: u64 = 1024;
/// Five tokens of reply at a sat each.
pub const NEED_MSATS: u64 = 5000;

const LONG: Duration = Duration::from_secs(60);
/// Nothing happens by itself within a test's time.
pub const PATIENT: Patience = Patience { idle: LONG, reply: LONG, retry: LONG, refund: LONG, queue: LONG };

pub struct Rig {
    pub wallet: Wallet,
    pub mint: TestMint,
    pub providers: Vec<TestProvider>,
    pub home: Home,
    pub secrets: Secrets,
    /// The mint's fees, and the balance, when the story begins.
    start: (u64, u64),
    _folder: TempDir,
}

impl Rig {
    pub async fn empty(providers: usize, patience: Patience) -> Self {
        let (folder, secrets, mint) = (tempfile::tempdir().unwrap(), Secrets::in_memory(), TestMint::start());
        let home = Home::at(folder.path()).unwrap();
        let wallet = open(&home, &secrets, patience);
        wallet.set_mint(&mint.url(), None).await.unwrap();
        let providers: Vec<_> = (0..providers).map(|_| TestProvider::start(&mint)).collect();
        for provider in &providers {
            provider.set_price(0.0, 1.0);
            provider.model.will_always(Script::new().say("Hello ").say("there."));
        }
        Self { wallet, mint, providers, home, secrets, start: (0, 0), _folder: folder }
    }

    pub async fn funded(providers: usize, budget: u64, patience: Patience) -> Self {
        let mut rig = Self::empty(providers, patience).await;
        rig.wallet.receive(&rig.mint.token(FUNDS + 1)).await.unwrap();
        rig.wallet.set_budget(budget).await.unwrap();
        rig.start = (rig.mint.fees(), FUNDS);
        rig
    }

    pub fn address(&self, provider: usize) -> Address {
        Address::typed(&self.providers[provider].url()).unwrap()
    }

    pub async fn ask(&self, provider: usize) -> Result<(), Unpaid> {
        ask(&self.wallet, &self.address(provider)).await
    }

    pub async fn summary(&self) -> WalletSummary {
        self.wallet.summary().await.unwrap()
    }

    pub async fn latest(&self) -> LedgerEntry {
        self.wallet.ledger(None, 1).await.unwrap().remove(0)
    }

    /// The wallet's figures against the mint's and the providers' own.
    pub async fn audit(&self, story: &str) {
        let (summary, fees) = (self.summary().await, self.mint.fees() - self.start.0);
        let mut everywhere = (summary.balance_sats + fees) as i64;
        for provider in &self.providers {
            everywhere += provider.takings().await;
        }
        assert_eq!(everywhere, self.start.1 as i64, "wallet + providers + fees after {story}");
        assert_eq!(summary.used_sats, self.start.1 - summary.balance_sats, "used after {story}");
        assert!(summary.used_sats <= summary.budget_sats, "{summary:?} after {story}");
        let ledger = self.wallet.ledger(None, 1000).await.unwrap();
        assert_eq!(ledger.iter().map(|entry| entry.sats).sum::<i64>(), summary.balance_sats as i64);
    }

    /// The mint honours every sat of the balance.
    pub async fn cash_out(&self) {
        let sats = self.wallet.gather().await.unwrap();
        let withdrawal = self.wallet.withdraw(sats).await.unwrap();
        assert_eq!(self.mint.redeem(&withdrawal.token), Some(sats));
        assert_eq!(self.summary().await.balance_sats, 0);
    }

    pub async fn until_settled(&self) {
        let settled = async {
            while self.summary().await.is_pending {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        tokio::time::timeout(LONG, settled).await.expect("the wallet settles by itself");
    }
}

pub fn open(home: &Home, secrets: &Secrets, patience: Patience) -> Wallet {
    Wallet::new(home.clone(), secrets.clone(), patience, || Ok(Outside::default()))
}

/// One paid request. A reply that is cut or reports no cost leaves the cost unknown.
pub async fn ask(wallet: &Wallet, provider: &Address) -> Result<(), Unpaid> {
    let lease = wallet.borrow(provider, NEED_MSATS).await?;
    let body = json!({
        "model": TestProvider::MODEL, "stream": true, "max_tokens": 5,
        "messages": [{ "role": "user", "content": "Hi" }],
    });
    let (client, bearer) =
        (provider.client(&Outside::default()), format!("Bearer {}", lease.key().expose_secret()));
    let request = client.post("/v1/chat/completions", &body).header("authorization", &bearer);
    let Ok(reply) = request.send(Deadlines::within(LONG)).await else { return Ok(()) };
    if reply.status() == 402 {
        lease.ran_dry();
        return Ok(());
    }
    let reply = String::from_utf8_lossy(&reply.bytes(1 << 20).await.unwrap_or_default()).into_owned();
    let mut events =
        reply.lines().filter_map(|line| serde_json::from_str::<Value>(line.strip_prefix("data: ")?).ok());
    if let Some(msats) = events.find_map(|event| event["usage"]["cost"]["total_msats"].as_u64()) {
        lease.billed(msats, Some("5f0c-owl"));
    }
    Ok(())
}
