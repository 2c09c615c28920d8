//! A seller's invoice, checked, with all that is needed to fetch what it pays for. Whoever has its
//! hash can fetch that too, so it is kept in the keyring.

use lightning_invoice::{Bolt11Invoice, Currency};
use secrecy::ExposeSecret;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skerry_protocol::Millis;
use skerry_scrub::Scrubber;
use skerry_store::{KeyringError, Secrets, now};

use super::fault;
use crate::{NodeError, archipelago::PurchaseId};

/// An older seller forgets an invoice after an hour, and would then take the money and give nothing.
const LIFE_AT_OLDER_SELLERS: Millis = 55 * 60 * 1000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Bill {
    pub invoice: String,
    pub expires_at: Millis,
    pub(super) onion: String,
    pub(super) content: String,
    payment_hash: String,
    /// Only the newest nodes keep a purchase as an operation.
    pub(super) operation: Option<String>,
}

impl Bill {
    /// `issued` is the node's reply, which is the seller's own word.
    pub(super) fn checked(
        PurchaseId { onion, content }: PurchaseId,
        issued: &Value,
        price_sats: u64,
        operation: Option<String>,
    ) -> Result<Self, NodeError> {
        let refuse = |why: &str| {
            fault(format!(
                "The seller's invoice {why}, so it is not shown. Nothing was paid. Tell the seller."
            ))
        };
        let text = issued["bolt11"].as_str().unwrap_or_default();
        let invoice: Bolt11Invoice = text.parse().map_err(|_| refuse("is not a valid Lightning invoice"))?;
        match invoice.amount_milli_satoshis() {
            None => return Err(refuse("names no amount")),
            asked if asked == price_sats.checked_mul(1000) => {}
            Some(asked) => {
                return Err(refuse(&format!("asks for {} sats, not {price_sats}", asked as f64 / 1000.0)));
            }
        }
        if invoice.currency() != Currency::Bitcoin {
            return Err(refuse("is for a test network"));
        }
        let payment_hash = invoice.payment_hash().to_string();
        if !issued["payment_hash"].as_str().is_some_and(|hash| hash.eq_ignore_ascii_case(&payment_hash)) {
            return Err(refuse("is for another payment than this purchase"));
        }
        if invoice.is_expired() && issued["paid"] != true {
            return Err(refuse("has expired"));
        }
        let left = invoice.duration_until_expiry().as_millis().min(u32::MAX.into()) as Millis;
        let expires_at = now() + if operation.is_some() { left } else { left.min(LIFE_AT_OLDER_SELLERS) };
        Ok(Self { invoice: text.to_owned(), expires_at, onion, content, payment_hash, operation })
    }

    pub async fn keep(&self, purchase: i64, secrets: &Secrets) -> Result<(), KeyringError> {
        secrets.set(&entry(purchase), json!(self).to_string().into()).await
    }

    /// Also tells the scrubber, and so the last guard.
    pub async fn kept(
        purchase: i64,
        secrets: &Secrets,
        scrubber: &Scrubber,
    ) -> Result<Option<Self>, KeyringError> {
        let stored = secrets.get(&entry(purchase)).await?;
        let bill = stored.and_then(|stored| serde_json::from_str::<Self>(stored.expose_secret()).ok());
        Ok(bill.inspect(|bill| scrubber.remember(&bill.payment_hash)))
    }

    pub async fn forget(purchase: i64, secrets: &Secrets) -> Result<(), KeyringError> {
        secrets.delete(&entry(purchase)).await
    }

    pub(super) fn params(&self) -> Value {
        let mut params = json!({ "onion": self.onion, "content_id": self.content });
        match &self.operation {
            Some(operation) => params["operation_id"] = json!(operation),
            None => params["payment_hash"] = json!(self.payment_hash),
        }
        params
    }
}

fn entry(purchase: i64) -> String {
    format!("purchase-{purchase}")
}
