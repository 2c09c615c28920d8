//! Which providers may be paid, for which model, and in what order. No I/O.

use serde::{Deserialize, Serialize};
use skerry_protocol::{PricedModel, Review, RoutstrProvider, ToolUse};

use super::{catalogue::Catalogue, discovery::Announced, prices::Offer};
use crate::Address;

/// Skerry's tools take some thousands of tokens before the chat begins.
const LEAST_CONTEXT_TOKENS: u32 = 16_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Listing {
    pub address: Address,
    pub name: String,
    pub review: Review,
    pub pinned: bool,
    pub has_failed: bool,
    /// `None` if it was not asked.
    pub catalogue: Option<Result<Catalogue, String>>,
}

/// What the owner wants, and what earlier requests have taught.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    pub model: Option<String>,
    /// The wallet's. While it has none, any will do.
    pub mint: Option<String>,
    /// Those that kept a deposit or overcharged.
    pub barred: Vec<Address>,
    /// Each is a [`Seller::name_with_model`].
    pub refused_tools: Vec<String>,
}

/// A provider that may be paid, and the model to ask it for.
#[derive(Debug, Clone)]
pub struct Seller {
    pub address: Address,
    pub offer: Offer,
    pub tools: ToolUse,
}

impl Seller {
    /// Whether trying one after the other would only repeat a failure.
    pub fn is_same_deal(&self, other: &Self) -> bool {
        self.address.is_same_provider(&other.address)
            && (&self.offer.id, self.tools) == (&other.offer.id, other.tools)
    }

    pub fn name_with_model(&self) -> String {
        name_with_model(&self.address, &self.offer)
    }
}

impl Listing {
    pub fn new(Announced { address, name, review }: Announced, pinned: bool) -> Self {
        Self { address, name, review, pinned, has_failed: false, catalogue: None }
    }

    pub fn is_trusted(&self) -> bool {
        self.pinned || self.review == Review::Good
    }

    /// The error says why this provider is not used.
    pub fn seller(&self, terms: &Terms) -> Result<Seller, String> {
        if terms.barred.iter().any(|barred| barred.is_same_provider(&self.address)) {
            return Err("It kept a deposit or overcharged, so it gets no other.".to_owned());
        }
        let catalogue = match (&self.catalogue, self.review) {
            (_, Review::Bad) if !self.pinned => return Err("Its reviewer says to avoid it.".to_owned()),
            (Some(Err(why)), _) => return Err(format!("It cannot be used now: {why}.")),
            (Some(Ok(catalogue)), _) if self.is_trusted() => catalogue,
            _ => return Err("It is not reviewed. Pin it to use it.".to_owned()),
        };
        let takes = |mint: &String| catalogue.mints.iter().any(|taken| taken == mint.trim_end_matches('/'));
        if !terms.mint.as_ref().is_none_or(takes) {
            return Err("It does not take your wallet's mint.".to_owned());
        }
        let offer = self.choice(terms).ok_or_else(|| match &terms.model {
            Some(model) => format!("It does not offer {model}."),
            None => "It has no priced model with room for Skerry's tools.".to_owned(),
        })?;
        Ok(Seller { address: self.address.clone(), offer: offer.clone(), tools: self.tool_use(offer, terms) })
    }

    /// Lower is tried sooner. Of two that cost the same, an onion tells its provider less.
    pub fn rank(&self, terms: &Terms) -> impl Ord + use<> {
        let terms_of = |offer| (self.tool_use(offer, terms) == ToolUse::Refused, offer.question_msat());
        let choice = self.choice(terms).map(terms_of);
        let is_unusable = self.seller(terms).is_err();
        (
            is_unusable,
            self.has_failed,
            !self.pinned,
            choice.is_none(),
            choice,
            self.review,
            !self.address.is_onion(),
        )
    }

    pub fn shown(&self, terms: &Terms) -> RoutstrProvider {
        let priced = |offer: &Offer| PricedModel {
            id: offer.id.clone(),
            context_tokens: offer.context_tokens,
            sats_per_prompt_token: offer.prompt_rate,
            sats_per_reply_token: offer.reply_rate,
            question_msat: offer.question_msat(),
            tools: self.tool_use(offer, terms),
        };
        RoutstrProvider {
            address: self.address.as_str().to_owned(),
            name: self.name.clone(),
            review: self.review,
            pinned: self.pinned,
            mints: self.catalogue.iter().flatten().flat_map(|catalogue| catalogue.mints.clone()).collect(),
            models: self.offers().map(priced).collect(),
            choice: self.choice(terms).map(priced),
            obstacle: self.seller(terms).err(),
        }
    }

    fn choice(&self, terms: &Terms) -> Option<&Offer> {
        match &terms.model {
            Some(model) => self.offers().find(|offer| offer.id == *model),
            None => self
                .offers()
                .filter(|offer| offer.context_tokens.is_none_or(|tokens| tokens >= LEAST_CONTEXT_TOKENS))
                .min_by_key(|offer| self.tool_use(offer, terms)),
        }
    }

    fn offers(&self) -> impl Iterator<Item = &Offer> {
        self.catalogue.iter().flatten().flat_map(|catalogue| &catalogue.offers)
    }

    fn tool_use(&self, offer: &Offer, terms: &Terms) -> ToolUse {
        if terms.refused_tools.contains(&name_with_model(&self.address, offer)) {
            ToolUse::Refused
        } else if offer.is_known_to_call_tools() {
            ToolUse::Known
        } else {
            ToolUse::Untried
        }
    }
}

fn name_with_model(address: &Address, offer: &Offer) -> String {
    format!("{} {}", address.as_str(), offer.id)
}
