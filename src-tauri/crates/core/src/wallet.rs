//! The owner's say over the wallet. Whatever lets more be spent is confirmed unless the door is trusted,
//! and whatever takes money out or shows it is confirmed whoever asks.

use secrecy::ExposeSecret;
use skerry_assistant::{counted, quoted};
use skerry_protocol::{
    Change, Fact, LedgerEntry, LedgerId, Reply, Stake, Update, WalletSummary, Withdrawal, Wording,
};
use skerry_routstr::Wallet;

use crate::{Core, Door, Host};

const BEARER: &str = "Whoever sees the token can spend it.";

impl Core {
    /// For a program that stays, to spawn once: it asks for the refunds that the last run left.
    pub async fn resume_wallet(self) {
        Box::pin(self.wallet().resume()).await;
    }

    pub(crate) fn wallet(&self) -> &Wallet {
        &self.assistant.models.wallet
    }

    async fn wallet_changed(&self) -> Reply<WalletSummary> {
        self.update(Update::Refresh);
        self.wallet().summary().await
    }
}

impl Door {
    /// A one-off command has had no start at which to settle the wallet.
    pub(crate) async fn wallet_summary(&self) -> Reply<WalletSummary> {
        if self.core.config.host == Host::CommandLine {
            self.core.clone().resume_wallet().await;
        }
        self.core.wallet().summary().await
    }

    pub(crate) async fn change_budget(&self, sats: u64) -> Reply<WalletSummary> {
        let before = self.core.wallet().summary().await?;
        let more = counted(sats.saturating_sub(before.used_sats), "sat");
        let consequence = format!("Skerry may then spend {more} more on Routstr providers without asking.");
        self.confirm_raise("Budget", before.budget_sats, sats, consequence).await?;
        self.core.wallet().set_budget(sats).await?;
        self.core.wallet_changed().await
    }

    pub(crate) async fn change_deposit_limit(&self, sats: u64) -> Reply<WalletSummary> {
        let before = self.core.wallet().summary().await?.deposit_limit_sats;
        let consequence = "A provider can keep the whole of one deposit.".to_owned();
        self.confirm_raise("Deposit limit", before, sats, consequence).await?;
        self.core.wallet().set_deposit_limit(sats).await?;
        self.core.wallet_changed().await
    }

    pub(crate) async fn carry_on_after(&self, entry: LedgerId) -> Reply<WalletSummary> {
        if let Some(loss) = self.core.wallet().summary().await?.loss.filter(|loss| loss.entry == entry) {
            self.confirm_unless_trusted(Wording {
                values: vec![
                    Fact::new("Provider", quoted(&loss.provider)),
                    Fact::new("Not given back", counted(loss.sats, "sat")),
                ],
                consequences: vec![
                    "That provider gets no other deposit. Another could keep one too.".to_owned(),
                ],
                ..self.question(Stake::Money, "Make deposits again?".to_owned(), "Carry on")
            })
            .await?;
            self.core.wallet().accept_loss(entry).await?;
        }
        self.core.wallet_changed().await
    }

    pub(crate) async fn change_mint(&self, url: &str, words: Option<&str>) -> Reply<WalletSummary> {
        let (title, verb) = if words.is_some() {
            ("Replace the wallet's seed?", "Restore")
        } else {
            ("Use this mint?", "Use")
        };
        let custody = "The mint holds the bitcoin behind your ecash, and could keep it.";
        let seed = words.map(|_| "Whoever knows the new words can take all that you put in.");
        self.confirm_unless_trusted(Wording {
            values: vec![Fact::new("Mint", quoted(url))],
            consequences: [custody].into_iter().chain(seed).map(String::from).collect(),
            ..self.question(Stake::Money, title.to_owned(), verb)
        })
        .await?;
        self.core.wallet().set_mint(url, words).await?;
        self.core.wallet_changed().await
    }

    pub(crate) async fn take_out_token(&self) -> Reply<Withdrawal> {
        let sats = self.core.wallet().gather().await?;
        self.confirm(Wording {
            changes: vec![change("Balance", sats, 0)],
            consequences: vec![BEARER.to_owned()],
            ..self.question(
                Stake::Money,
                format!("Take out {} as a token?", counted(sats, "sat")),
                "Take out",
            )
        })
        .await?;
        self.core.wallet().withdraw(sats).await
    }

    pub(crate) async fn pay_invoice(&self, invoice: &str) -> Reply<LedgerEntry> {
        let payout = self.core.wallet().price_payout(invoice).await?;
        self.confirm(Wording {
            values: vec![
                Fact::new("Fees", format!("At most {}", counted(payout.most_fee_sats, "sat"))),
                Fact::new("Invoice", quoted(&payout.invoice)),
            ],
            consequences: vec!["A Lightning payment cannot be undone.".to_owned()],
            ..self.question(
                Stake::Money,
                format!("Pay {} from the wallet?", counted(payout.sats, "sat")),
                "Pay",
            )
        })
        .await?;
        self.core.wallet().pay_out(payout).await
    }

    pub(crate) async fn show_token(&self, entry: LedgerId) -> Reply<Withdrawal> {
        let kept = self.core.wallet().token_of(entry).await?;
        let title = format!("Show the token for {}?", counted(kept.sats, "sat"));
        self.confirm(Wording {
            consequences: vec![BEARER.to_owned()],
            ..self.question(Stake::Money, title, "Show")
        })
        .await?;
        Ok(kept)
    }

    pub(crate) async fn show_seed(&self) -> Reply<String> {
        self.confirm(Wording {
            consequences: vec![
                "Whoever sees them can take all that the wallet holds, now or later.".to_owned(),
            ],
            ..self.question(Stake::Money, "Show the wallet's seed words?".to_owned(), "Show")
        })
        .await?;
        Ok(self.core.wallet().seed_words().await?.expose_secret().to_owned())
    }

    async fn confirm_raise(&self, what: &str, from: u64, to: u64, consequence: String) -> Reply<()> {
        if to <= from {
            return Ok(());
        }
        self.confirm_unless_trusted(Wording {
            changes: vec![change(what, from, to)],
            consequences: vec![consequence],
            ..self.question(Stake::Money, format!("Raise the {}?", what.to_lowercase()), "Raise")
        })
        .await
    }
}

fn change(what: &str, from: u64, to: u64) -> Change {
    Change { what: what.to_owned(), from: counted(from, "sat"), to: counted(to, "sat") }
}
