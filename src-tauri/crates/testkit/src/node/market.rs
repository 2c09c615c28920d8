//! Fetching what is shared, and buying it from a peer, as each build of the node does it.

use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bitcoin::hashes::{Hash, sha256};
use bitcoin::secp256k1::{Secp256k1, SecretKey};
use lightning_invoice::{Currency, InvoiceBuilder, PaymentSecret};
use serde_json::{Value, json};

use super::files::ranged;
use super::methods::{Answer, Call, Method, read, write};
use super::{PeerAnswer, Received, SimItem, SimNode, State, random_hex_64};

const SHORTEST_PREVIEW_BYTES: usize = 512 << 10;

pub(super) const METHODS: &[Method] = &[
    read("content.preview-peer", preview),
    write("content.request-invoice", request_invoice),
    read("content.invoice-status", invoice_status),
    write("content.download-peer-invoice", download_by_hash),
    read("content.invoice-attempt", attempt),
    write("content.invoice-create", create),
    read("content.invoice-recover", |call| Ok(by_operation(call)?.described())),
    write("content.invoice-cancel", cancel),
    write("content.invoice-download", download_by_operation),
];

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Build {
    /// Sends a purchase in its reply, and keeps nothing.
    Older,
    #[default]
    Later,
    /// Buys by saved operations.
    Newest,
}

/// How sellers write their invoices.
#[derive(Debug, Clone, Copy)]
pub struct SimInvoices {
    /// `None` leaves the amount out.
    pub times_the_price: Option<u64>,
    pub on_testnet: bool,
    pub under_another_hash: bool,
    pub lasting_secs: u64,
}

#[derive(Default)]
pub(super) struct Market {
    build: Build,
    terms: SimInvoices,
    sales: Vec<Sale>,
}

struct Sale {
    onion: String,
    item: SimItem,
    bolt11: String,
    hash: String,
    operation: String,
    state: &'static str,
    /// Whether the node has its own copy.
    kept: bool,
}

impl Default for SimInvoices {
    fn default() -> Self {
        Self { times_the_price: Some(1), on_testnet: false, under_another_hash: false, lasting_secs: 3600 }
    }
}

impl SimNode {
    pub fn behave_as(&self, build: Build) {
        self.state.edit(|state| state.market.build = build);
    }

    pub fn issue_invoices(&self, terms: SimInvoices) {
        self.state.edit(|state| state.market.terms = terms);
    }

    /// All that sellers have issued, oldest first.
    pub fn invoices(&self) -> Vec<String> {
        self.state.read(|state| state.market.sales.iter().map(|sale| sale.bolt11.clone()).collect())
    }

    pub fn pay(&self, invoice: &str) {
        self.state.edit(|state| {
            let sale =
                state.market.sales.iter_mut().find(|sale| sale.bolt11 == invoice && sale.state == "open");
            sale.expect("the invoice is open").state = "settled";
        });
    }
}

impl Market {
    /// As rows of `content.owned-list`.
    pub fn owned(&self) -> impl Iterator<Item = Value> {
        self.sales.iter().filter(|sale| sale.kept).map(|Sale { onion, item, .. }| {
            json!({
                "onion": onion, "content_id": item.id, "filename": item.filename, "mime_type": item.mime_type,
                "size_bytes": item.bytes.len(), "paid_sats": item.price_sats, "ecash_backend": "lightning",
                "purchased_at": "2026-09-02T10:00:00Z",
            })
        })
    }
}

impl Sale {
    fn described(&self) -> Value {
        json!({
            "operation_id": self.operation, "price_sats": self.item.price_sats, "payment_hash": self.hash,
            "bolt11": self.bolt11, "state": self.state, "paid": self.state == "settled",
            "can_switch_method": false, "cancel_supported": true, "external_exposure": true,
        })
    }
}

pub(super) fn route(state: &mut State, request: &Received, signed_in: bool) -> Option<Response> {
    let refusal = |status: StatusCode| (status, Json(json!({ "error": status.to_string() }))).into_response();
    if let Some(id) = request.target().strip_prefix("/content/") {
        return Some(match state.content.mine.iter().find(|item| item.id == id) {
            Some(item) if signed_in || item.price_sats.is_none() => ranged(&item.bytes, request),
            Some(_) => refusal(StatusCode::PAYMENT_REQUIRED),
            None => (StatusCode::NOT_FOUND, "Content not found").into_response(),
        });
    }
    let (onion, id) = request.target().strip_prefix("/api/peer-content/")?.split_once('/')?;
    let peer = state.content.peers.iter().find(|peer| peer.onion == onion)?;
    let copy = state.market.sales.iter().find(|sale| sale.kept && sale.onion == onion && sale.item.id == id);
    Some(match (copy, peer.items.iter().find(|item| item.id == id)) {
        _ if !signed_in => refusal(StatusCode::UNAUTHORIZED),
        (Some(sale), _) => ranged(&sale.item.bytes, request),
        _ if peer.answer == PeerAnswer::Unreachable => refusal(StatusCode::BAD_GATEWAY),
        (_, Some(item)) if item.price_sats.is_none() => ranged(&item.bytes, request),
        (_, Some(_)) => refusal(StatusCode::PAYMENT_REQUIRED),
        (_, None) => refusal(StatusCode::NOT_FOUND),
    })
}

fn offered(call: &Call) -> Result<SimItem, String> {
    let (onion, id) = (call.text("onion")?, call.text("content_id")?);
    let peer = call.state.content.peers.iter().find(|peer| peer.onion == onion);
    let peer =
        peer.filter(|peer| peer.answer != PeerAnswer::Unreachable).ok_or("Failed to connect to peer")?;
    Ok(peer.items.iter().find(|item| item.id == id).ok_or("Not found")?.clone())
}

fn preview(call: &mut Call) -> Answer {
    let SimItem { bytes, filename, price_sats, mime_type, .. } = offered(call)?;
    let (mode, length) = match price_sats {
        None => ("", bytes.len()),
        Some(_) if filename.ends_with(".png") || filename.ends_with(".jpg") => ("blur", bytes.len()),
        Some(_) => ("truncated", (bytes.len() / 10).max(SHORTEST_PREVIEW_BYTES).min(bytes.len())),
    };
    let data = STANDARD.encode(&bytes[..length]);
    Ok(json!({ "data": data, "size": length, "content_type": mime_type, "preview_mode": mode }))
}

fn request_invoice(call: &mut Call) -> Answer {
    if call.state.market.build == Build::Newest {
        return Err("no longer offered".to_owned());
    }
    let sale = sell(call)?;
    Ok(json!({ "bolt11": sale.bolt11, "payment_hash": sale.hash, "price_sats": sale.item.price_sats }))
}

fn invoice_status(call: &mut Call) -> Answer {
    if offered(call).is_err() {
        return Ok(json!({ "paid": false, "unreachable": true }));
    }
    Ok(json!({ "paid": settled(call)?.is_some() }))
}

fn download_by_hash(call: &mut Call) -> Answer {
    let (build, wants_data) = (call.state.market.build, call.params["cache_only"] != true);
    let Some(sale) = settled(call)? else { return Ok(json!({ "error": "Payment not seen yet" })) };
    let (data, size) = (STANDARD.encode(&sale.item.bytes), sale.item.bytes.len());
    sale.kept = build != Build::Older;
    Ok(match build {
        Build::Older => json!({ "data": data, "size": size }),
        _ if wants_data => json!({ "owned": true, "size_bytes": size, "data": data }),
        _ => json!({ "owned": true, "mime_type": sale.item.mime_type, "size_bytes": size }),
    })
}

fn attempt(call: &mut Call) -> Answer {
    only_newest(call, &[])?;
    let saved = saved(call).map(|sale| json!({ "operation_id": sale.operation, "status": sale.described() }));
    Ok(json!({ "attempt": saved }))
}

fn create(call: &mut Call) -> Answer {
    only_newest(call, &["price_sats", "external_exposure"])?;
    if offered(call)?.price_sats != call.params["price_sats"].as_u64() {
        return Err("the price differs".to_owned());
    }
    match saved(call) {
        Some(sale) => Ok(sale.described()),
        None => Ok(sell(call)?.described()),
    }
}

fn cancel(call: &mut Call) -> Answer {
    let sale = by_operation(call)?;
    if sale.state == "open" {
        sale.state = "canceled";
    }
    Ok(sale.described())
}

fn download_by_operation(call: &mut Call) -> Answer {
    let sale = Some(by_operation(call)?).filter(|sale| sale.state == "settled").ok_or("not paid")?;
    sale.kept = true;
    Ok(json!({ "owned": true, "owned_content_id": sale.item.id, "mime_type": sale.item.mime_type }))
}

/// It also refuses a parameter that it does not know.
fn only_newest(call: &Call, known: &[&str]) -> Result<(), String> {
    if call.state.market.build != Build::Newest {
        return Err("Unknown method: content.invoice".to_owned());
    }
    let mut given = call.params.as_object().into_iter().flat_map(|params| params.keys());
    let unknown = given.find(|key| !["onion", "content_id"].iter().chain(known).any(|name| name == key));
    unknown.map_or(Ok(()), |key| Err(format!("unknown field {key}")))
}

fn saved<'a>(call: &'a Call) -> Option<&'a Sale> {
    let mut sales = call.state.market.sales.iter();
    sales.find(|sale| call.params["content_id"] == sale.item.id && sale.state != "canceled")
}

fn by_operation<'a>(call: &'a mut Call) -> Result<&'a mut Sale, String> {
    only_newest(call, &["operation_id"])?;
    let operation = call.text("operation_id")?;
    Ok(call
        .state
        .market
        .sales
        .iter_mut()
        .find(|sale| sale.operation == operation)
        .ok_or("no such operation")?)
}

fn settled<'a>(call: &'a mut Call) -> Result<Option<&'a mut Sale>, String> {
    let hash = call.text("payment_hash")?;
    Ok(call.state.market.sales.iter_mut().find(|sale| sale.hash == hash && sale.state == "settled"))
}

/// The invoice is properly signed, but by a key that is no Lightning node's.
fn sell<'a>(call: &'a mut Call) -> Result<&'a Sale, String> {
    let (item, terms) = (offered(call)?, call.state.market.terms);
    let price = item.price_sats.ok_or("Item is not paid")?;
    let hash = sha256::Hash::hash(random_hex_64().as_bytes());
    let key = SecretKey::from_slice(hash.as_byte_array()).expect("a hash is a key");
    let mut invoice =
        InvoiceBuilder::new(if terms.on_testnet { Currency::BitcoinTestnet } else { Currency::Bitcoin })
            .description("A simulated sale".to_owned())
            .payment_hash(hash)
            .payment_secret(PaymentSecret([7; 32]))
            .current_timestamp()
            .expiry_time(Duration::from_secs(terms.lasting_secs))
            .min_final_cltv_expiry_delta(18);
    if let Some(times) = terms.times_the_price {
        invoice = invoice.amount_milli_satoshis(price * times * 1000);
    }
    let invoice = invoice.build_signed(|message| Secp256k1::new().sign_ecdsa_recoverable(message, &key));
    let sale = Sale {
        onion: call.text("onion")?.to_owned(),
        item,
        bolt11: invoice.expect("it has every field").to_string(),
        hash: if terms.under_another_hash { random_hex_64() } else { hash.to_string() },
        operation: uuid::Uuid::new_v4().to_string(),
        state: "open",
        kept: false,
    };
    Ok(call.state.market.sales.push_mut(sale))
}
