//! Routstr's link, which stands for whichever of its providers is next in line.

use skerry_models::PaidModel;
use skerry_net::Outside;
use skerry_protocol::{ErrorCode, ModelInfo, Problem, Provider, Reply, RoutstrSettings, ToolUse};
use skerry_routstr::{Seller, Terms};
use skerry_store::{Link, LinkServer, Preference};

use super::Models;

const MOST_REFUSALS: usize = 256;

impl Models {
    pub fn is_routstr_on(&self) -> Reply<bool> {
        Ok(self.chain()?.links.iter().any(is_routstr))
    }

    /// At a budget of zero Routstr is never chosen, and nobody is asked or contacted for it.
    pub async fn check_budget(&self) -> Reply<()> {
        if self.wallet.summary().await?.budget_sats > 0 {
            return Ok(());
        }
        let message = "Routstr's budget is zero. Set one in Settings, or with `skerry budget set SATS`.";
        Err(Problem::new(ErrorCode::Limit, message))
    }

    pub async fn terms(&self, settings: &RoutstrSettings) -> Reply<Terms> {
        Ok(Terms {
            model: settings.model.clone(),
            mint: self.wallet.summary().await?.mint,
            barred: self.wallet.barred().await?,
            refused_tools: self.store.preference(Preference::REFUSED_TOOLS)?,
        })
    }

    pub(crate) fn note_refused_tools(&self, seller: &Seller) -> Reply<()> {
        Ok(self.store.edit_preference(Preference::REFUSED_TOOLS, |refused| {
            refused.insert(0, seller.name_with_model());
            refused.truncate(MOST_REFUSALS);
        })?)
    }
}

pub fn is_routstr(link: &Link) -> bool {
    link.server.provider == Provider::Routstr
}

pub fn routstr_link() -> Link {
    let model = ModelInfo {
        id: "Routstr".to_owned(),
        local: false,
        tools: true,
        size_bytes: None,
        context_tokens: None,
    };
    Link::new(LinkServer { provider: Provider::Routstr, url: None, node: None }, model, false)
}

pub(crate) fn paid_model(Seller { address, offer, tools }: &Seller, outside: &Outside) -> PaidModel {
    let info = ModelInfo {
        id: offer.id.clone(),
        local: false,
        tools: *tools != ToolUse::Refused,
        size_bytes: None,
        context_tokens: offer.context_tokens,
    };
    PaidModel::new(address.client(outside), info, offer.most_reply_tokens)
}
