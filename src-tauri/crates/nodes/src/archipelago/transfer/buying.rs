//! Buying from a peer with an invoice that the owner pays from any wallet. Nothing here spends, and
//! none of it is among a node's [`Reads`](crate::Reads), so no tool reaches it.

use std::time::Duration;

use serde_json::{Value, json};
use skerry_net::Deadlines;

use super::{Bill, DEADLINES, InlineData, RemoteFile, fault, gone, peer_away};
use crate::{
    NodeError,
    archipelago::{Archipelago, PurchaseId, fields::WRONG_SHAPE, method::Method},
};

/// The node says nothing until it has the whole file from the seller.
const DOWNLOAD_DEADLINES: Deadlines = Deadlines { first_byte: Duration::from_secs(930), ..DEADLINES };

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Settlement {
    Unseen,
    Made,
    Cancelled,
}

impl Archipelago {
    pub async fn bill(&self, peer: &str, id: &str, price_sats: u64) -> Result<Bill, NodeError> {
        let item = self.reads().peer_item(peer, id).await?;
        let mut params = json!({ "onion": item.onion, "content_id": item.content });
        match self.session.call(Method::InvoiceAttempt, params.clone()).await {
            Err(NodeError::UnknownMethod) => {
                let issued = self.ask_seller(Method::RequestInvoice, params).await?;
                Bill::checked(item, &issued, price_sats, None)
            }
            Err(error) => Err(error),
            // Creating again gives back the purchase that the node has saved, if it has one.
            Ok(_) => {
                (params["price_sats"], params["external_exposure"]) = (price_sats.into(), true.into());
                let issued = self.ask_seller(Method::InvoiceCreate, params).await?;
                let operation = issued["operation_id"].as_str().ok_or(WRONG_SHAPE)?.to_owned();
                Bill::checked(item, &issued, price_sats, Some(operation))
            }
        }
    }

    pub async fn payment(&self, bill: &Bill) -> Result<Settlement, NodeError> {
        let method = if bill.operation.is_some() { Method::InvoiceRecover } else { Method::InvoiceStatus };
        Ok(payment_in(&self.ask_seller(method, bill.params()).await?))
    }

    /// Only the newest nodes can cancel an invoice. On the others this just asks after it.
    pub async fn withdraw(&self, bill: &Bill) -> Result<Settlement, NodeError> {
        match self.payment(bill).await? {
            Settlement::Unseen if bill.operation.is_some() => {
                Ok(payment_in(&self.ask_seller(Method::InvoiceCancel, bill.params()).await?))
            }
            payment => Ok(payment),
        }
    }

    /// The node's own whole copy, which it may have finished after a download seemed to fail.
    pub async fn copy_of(&self, bill: &Bill) -> Result<Option<RemoteFile>, NodeError> {
        let mut bought = self.reads().purchases().await?.into_values().map(|purchase| purchase.id);
        Ok(bought.find(|id| id.onion == bill.onion && id.content == bill.content).map(RemoteFile::from))
    }

    /// Has the node fetch what was paid for. An older one sends the file in its reply, and keeps nothing.
    pub async fn collect(
        &self,
        bill: &Bill,
        file_name: &str,
        price_sats: u64,
    ) -> Result<InlineData<'_>, NodeError> {
        let mut params = bill.params();
        if bill.operation.is_some() {
            return self.inline(Method::InvoiceDownload, params, DOWNLOAD_DEADLINES).await;
        }
        (params["filename"], params["price_sats"]) = (file_name.into(), price_sats.into());
        params["cache_only"] = true.into();
        self.inline(Method::DownloadPeerInvoice, params, DOWNLOAD_DEADLINES).await
    }

    async fn ask_seller(&self, method: Method, params: Value) -> Result<Value, NodeError> {
        answered(self.session.call_within(method, params, DEADLINES.first_byte).await?)
    }
}

impl InlineData<'_> {
    /// Once `next` has given all its `received` bytes: the node's copy, or `None` if those were the file.
    pub fn delivered(self, bill: &Bill, received: u64) -> Result<Option<RemoteFile>, NodeError> {
        let result = answered(self.result()?)?;
        if result["owned"] == true {
            let content = result["owned_content_id"].as_str().unwrap_or(&bill.content);
            return Ok(Some(PurchaseId::new(&json!(bill.onion), content).ok_or_else(gone)?.into()));
        }
        if result["size"] == received {
            Ok(None)
        } else {
            Err(fault("Only a part of the file came. Try again."))
        }
    }
}

/// These methods fail inside their result, in words that may be the seller's and so are not shown.
fn answered(result: Value) -> Result<Value, NodeError> {
    if result["unreachable"] == true || result["state"] == "unknown" {
        Err(peer_away())
    } else if !result["error"].is_null() {
        Err(fault("The seller refused, or is out of reach. Try again later."))
    } else {
        Ok(result)
    }
}

fn payment_in(invoice: &Value) -> Settlement {
    match (invoice["paid"].as_bool(), invoice["state"].as_str()) {
        (Some(true), _) => Settlement::Made,
        (_, Some("canceled")) => Settlement::Cancelled,
        _ => Settlement::Unseen,
    }
}
