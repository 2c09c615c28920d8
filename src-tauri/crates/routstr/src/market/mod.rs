//! The providers on offer. It contacts nothing until it is asked to, and a provider that is neither
//! well reviewed nor pinned is contacted only to fill the owner's table.

mod catalogue;
mod discovery;
mod kept;
mod prices;
mod ranking;
mod relay;

use std::{
    sync::Arc,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use futures::{StreamExt, stream};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use skerry_net::{Outside, is_socks};
use skerry_protocol::{Millis, Review, RoutstrProvider, RoutstrSettings};
use skerry_store::Home;
use url::Url;

pub use discovery::parse_reviewer;
pub use prices::Offer;
pub use ranking::{Seller, Terms};
pub use relay::parse_relay;

use crate::Address;
use catalogue::Catalogue;
use discovery::{Announced, Heard};
use ranking::Listing;

const FRESH_FOR: Duration = Duration::from_secs(21 * 60);
const MOST_LISTINGS: usize = 100;
const AT_ONCE: usize = 25;

/// Clones share what they find.
#[derive(Clone)]
pub struct Market {
    home: Home,
    latest: Arc<Mutex<Option<Arc<Survey>>>>,
    /// Held while searching, so that many turns at once search once.
    searching: Arc<tokio::sync::Mutex<()>>,
}

/// All that one search found.
#[derive(Clone, Serialize, Deserialize)]
pub struct Survey {
    /// By the wall clock, which runs on while the computer sleeps.
    at: SystemTime,
    settings: RoutstrSettings,
    proxy: Option<Url>,
    heard: Heard,
    listings: Vec<Listing>,
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Trusted,
    /// The unreviewed too.
    Table,
}

impl Market {
    /// Does no I/O.
    pub fn new(home: Home) -> Self {
        Self { home, latest: Arc::default(), searching: Arc::default() }
    }

    /// This run's, or else an earlier one's. It contacts nothing.
    pub fn latest(&self) -> Option<Arc<Survey>> {
        let mut latest = self.latest.lock();
        if latest.is_none() {
            *latest = kept::read(self.home.path()).map(Arc::new);
        }
        latest.clone()
    }

    /// Searches now, for the owner's table.
    pub async fn search(&self, settings: &RoutstrSettings, outside: &Outside) -> Arc<Survey> {
        let _alone = self.searching.lock().await;
        self.survey(settings, outside, Reach::Table).await
    }

    /// Searches unless the last search still holds and found someone to pay.
    pub async fn current(&self, settings: &RoutstrSettings, terms: &Terms, outside: &Outside) -> Arc<Survey> {
        let asked = SystemTime::now();
        let holding = || {
            let survey = self.latest().filter(|survey| survey.holds_for(settings, outside))?;
            (survey.at >= asked || survey.sellers(terms).next().is_some()).then_some(survey)
        };
        if let Some(survey) = holding() {
            return survey;
        }
        let _alone = self.searching.lock().await;
        match holding() {
            Some(survey) => survey,
            None => self.survey(settings, outside, Reach::Trusted).await,
        }
    }

    /// Until the next search it is tried last, so that each turn does not wait for it to fail again.
    pub fn set_back(&self, failed: &Address) {
        if let Some(survey) = &mut *self.latest.lock() {
            for listing in &mut Arc::make_mut(survey).listings {
                listing.has_failed |= listing.address == *failed;
            }
            kept::write(self.home.path(), survey);
        }
    }

    async fn survey(&self, settings: &RoutstrSettings, outside: &Outside, reach: Reach) -> Arc<Survey> {
        let earlier = self.latest().map(|survey| survey.heard.clone()).unwrap_or_default();
        let heard = earlier.renewed(settings, outside).await;
        let listings = stream::iter(listings(heard.announced(), settings, outside))
            .map(|listing| with_catalogue(listing, outside.clone(), reach))
            .buffered(AT_ONCE)
            .collect()
            .await;
        let (at, settings, proxy) = (SystemTime::now(), settings.clone(), outside.proxy.clone());
        let survey = Arc::new(Survey { at, settings, proxy, heard, listings });
        kept::write(self.home.path(), &survey);
        *self.latest.lock() = Some(survey.clone());
        survey
    }
}

impl Survey {
    pub fn at(&self) -> Millis {
        self.at.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as Millis
    }

    pub fn relay_problems(&self) -> &[String] {
        &self.heard.relay_problems
    }

    /// Those that may be paid, in the order to try them.
    pub fn sellers(&self, terms: &Terms) -> impl Iterator<Item = Seller> {
        self.ranked(terms).filter_map(|listing| listing.seller(terms).ok())
    }

    pub fn table(&self, terms: &Terms) -> Vec<RoutstrProvider> {
        self.ranked(terms).map(|listing| listing.shown(terms)).collect()
    }

    /// Whether it was made with these relays, reviewers and pins.
    pub fn is_of(&self, settings: &RoutstrSettings) -> bool {
        let RoutstrSettings { relays, reviewers, pinned, model: _ } = &self.settings;
        (relays, reviewers, pinned) == (&settings.relays, &settings.reviewers, &settings.pinned)
    }

    fn holds_for(&self, settings: &RoutstrSettings, outside: &Outside) -> bool {
        self.at.elapsed().is_ok_and(|age| age < FRESH_FOR)
            && self.is_of(settings)
            && self.proxy == outside.proxy
    }

    fn ranked(&self, terms: &Terms) -> impl Iterator<Item = &Listing> {
        let mut listings = Vec::from_iter(&self.listings);
        listings.sort_by_cached_key(|listing| listing.rank(terms));
        listings.into_iter()
    }
}

/// The pinned and the well reviewed come first, so that the cap never drops one for a stranger.
fn listings(mut announced: Vec<Announced>, settings: &RoutstrSettings, outside: &Outside) -> Vec<Listing> {
    let mut listings = Vec::new();
    for pin in &settings.pinned {
        let address =
            if pin.typed { Address::typed(&pin.address).ok() } else { Address::announced(&pin.address) };
        let Some(address) = address else { continue };
        let known = announced.extract_if(.., |one| one.address.as_str() == address.as_str()).next();
        let pinned = match known {
            Some(known) => Announced { address: address.by(known.address.announcer()), ..known },
            None => Announced { name: address.host().to_owned(), review: Review::Unreviewed, address },
        };
        listings.push(Listing::new(pinned, true));
    }
    let has_socks = outside.proxy.as_ref().is_some_and(is_socks);
    announced.retain(|one| has_socks || !one.address.is_onion());
    announced.sort_by_key(|one| one.review);
    listings.extend(announced.into_iter().map(|one| Listing::new(one, false)));
    listings.truncate(MOST_LISTINGS);
    listings
}

async fn with_catalogue(listing: Listing, outside: Outside, reach: Reach) -> Listing {
    if !(listing.is_trusted() || reach == Reach::Table && listing.review == Review::Unreviewed) {
        return listing;
    }
    Listing { catalogue: Some(Catalogue::fetch(&listing.address.client(&outside)).await), ..listing }
}
