//! What a provider says of itself: the mints that it takes, and its models with their prices.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use skerry_net::{Client, Deadlines};

use super::prices::Offer;

const DEADLINES: Deadlines = Deadlines::within(Duration::from_secs(10));
const MOST_BYTES: usize = 8 << 20;
const MOST_MODELS: usize = 1000;
const MOST_MINTS: usize = 32;
const LONGEST_WORD: usize = 256;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Catalogue {
    /// With no closing slash.
    pub mints: Vec<String>,
    /// Cheapest first.
    pub offers: Vec<Offer>,
}

impl Catalogue {
    /// The error is a few words on why not.
    pub async fn fetch(client: &Client) -> Result<Self, String> {
        let (info, models) = futures::try_join!(json(client, "/v1/info"), json(client, "/v1/models"))?;
        let rows = models["data"].as_array().ok_or("it has no list of models")?;
        let mut offers: Vec<_> = rows.iter().filter_map(offer).take(MOST_MODELS).collect();
        offers.sort_by_key(Offer::question_msat);
        let mints = info["mints"].as_array().into_iter().flatten().filter_map(word).take(MOST_MINTS);
        Ok(Self { mints: mints.map(|mint| mint.trim_end_matches('/').to_owned()).collect(), offers })
    }
}

async fn json(client: &Client, path: &str) -> Result<Value, String> {
    let response = client.get(path).send(DEADLINES).await.map_err(|why| why.to_string())?;
    match response.status() {
        200 => {}
        300..400 => return Err("it redirects, and Skerry follows no redirect".to_owned()),
        status => return Err(format!("it answered with HTTP {status}")),
    }
    let body = response.bytes(MOST_BYTES).await.map_err(|why| why.to_string())?;
    serde_json::from_slice(&body).map_err(|_| "its answer is not JSON".to_owned())
}

/// `None` for a model that is switched off, writes no text, or has no price in sats.
fn offer(row: &Value) -> Option<Offer> {
    let outputs = row["architecture"]["output_modalities"].as_array();
    if row["enabled"] == false || outputs.is_some_and(|all| !all.iter().any(|one| one == "text")) {
        return None;
    }
    let rate = |name: &str| row["sats_pricing"][name].as_f64().filter(|sats| *sats >= 0.0);
    let tokens = |value: &Value| u32::try_from(value.as_u64()?).ok().filter(|&tokens| tokens > 0);
    Some(Offer {
        id: word(&row["id"])?.to_owned(),
        context_tokens: tokens(&row["top_provider"]["context_length"]).or(tokens(&row["context_length"])),
        most_reply_tokens: tokens(&row["top_provider"]["max_completion_tokens"]),
        prompt_rate: rate("prompt")?,
        reply_rate: rate("completion")?,
        request_rate: rate("request").unwrap_or(0.0),
    })
}

fn word(value: &Value) -> Option<&str> {
    let is_plain = |text: &&str| text.bytes().all(|byte| byte.is_ascii_graphic());
    value.as_str().filter(|text| (1..=LONGEST_WORD).contains(&text.len())).filter(is_plain)
}
