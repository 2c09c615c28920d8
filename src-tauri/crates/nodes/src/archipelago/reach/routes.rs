//! Chooses among a node's addresses. They race with a question that carries no credential, and the
//! request then goes to the winner alone. With one address there is no race.

use std::{future::pending, time::Duration};

use futures::{StreamExt, future::join_all, stream::FuturesUnordered};
use parking_lot::Mutex;
use skerry_net::{NetError, Resolver};
use skerry_store::{Favourite, NodeId, Remote, Store};
use tokio::time::{Instant, sleep, timeout};
use url::Url;

use super::Route;
use crate::NodeError;

/// The pace of changing between a node's addresses.
#[derive(Debug, Clone, Copy)]
pub struct Failover {
    /// How long a silent address has the race to itself before the next one joins.
    pub head_start: Duration,
    /// How long after an answer an address is used without a race.
    pub trusted_for: Duration,
    /// How long a later address is favoured before the earlier ones get their turn again.
    pub favoured_for: Duration,
}

/// Whether a request may be sent again when it is unknown what became of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    Once,
    Never,
}

pub struct Routes {
    pub failover: Failover,
    routes: Vec<Route>,
    remote: Remote,
    choice: Mutex<Choice>,
    racing: tokio::sync::Mutex<()>,
    memory: Option<(Store, NodeId)>,
}

#[derive(Default)]
struct Choice {
    /// `None` for the first address, which needs no favour.
    favourite: Option<Favourite>,
    answered: Option<Instant>,
}

/// The addresses that have failed one request, by their place in the list.
type Failures = Vec<(usize, NodeError)>;

impl Default for Failover {
    fn default() -> Self {
        Self {
            head_start: Duration::from_millis(300),
            trusted_for: Duration::from_secs(5),
            favoured_for: Duration::from_secs(60),
        }
    }
}

impl Routes {
    pub fn new(remote: Remote, resolver: &Resolver) -> Self {
        Self {
            failover: Failover::default(),
            routes: remote.addresses.iter().map(|address| Route::new(address, &remote, resolver)).collect(),
            remote,
            choice: Mutex::default(),
            racing: tokio::sync::Mutex::default(),
            memory: None,
        }
    }

    /// Shares the favourite with later runs. It is only a hint, so a storage fault fails nothing.
    pub fn remember_in(&mut self, store: Store, id: NodeId) {
        if self.has_several() {
            self.choice.get_mut().favourite = store.favourite(&id).unwrap_or_default();
            self.memory = Some((store, id));
        }
    }

    pub fn has_several(&self) -> bool {
        self.routes.len() > 1
    }

    /// The address for a link to the node. A browser would look an onion up, so one is the last resort.
    pub fn base(&self) -> &Url {
        let current = self.routes[self.current(&self.choice.lock())].url();
        let mut urls = [current].into_iter().chain(self.routes.iter().map(Route::url));
        urls.find(|url| !skerry_net::is_onion(url)).unwrap_or(current)
    }

    /// Sends a request, and moves on to another address when this one surely did not run it.
    pub async fn send<'a, T, Sent: Future<Output = Result<T, NodeError>>>(
        &'a self,
        mut repeat: Repeat,
        request: impl Fn(&'a Route) -> Sent,
    ) -> Result<T, NodeError> {
        if let [only] = &self.routes[..] {
            return match request(only).await {
                // A kept connection may have died unnoticed, as it does while this computer sleeps.
                Err(NodeError::Offline(NetError::Broken)) if repeat == Repeat::Once => request(only).await,
                result => result,
            };
        }
        let mut failures = Failures::new();
        loop {
            let index = self.choose(&mut failures).await?;
            let result = request(&self.routes[index]).await;
            let is_lost = result.as_ref().is_err_and(NodeError::blames_the_address);
            self.note_answer(index, !is_lost);
            match result {
                Err(error) if is_lost && (!error.fate_unknown() || repeat == Repeat::Once) => {
                    if error.fate_unknown() {
                        repeat = Repeat::Never;
                    }
                    failures.push((index, error));
                }
                result => return result,
            }
        }
    }

    /// Resolves once an address before `route` works, for a connection that outlives requests.
    pub async fn earlier_returns(&self, route: &Route) {
        let place = self.place_of(route.url());
        if place == 0 {
            return pending().await;
        }
        loop {
            sleep(self.failover.favoured_for).await;
            if self.choose(&mut Failures::new()).await.is_ok_and(|index| index < place) {
                return;
            }
        }
    }

    /// Each address with what a probe of it finds.
    pub async fn survey(&self) -> Vec<(Url, Result<(), NodeError>)> {
        join_all(self.routes.iter().map(|route| async { (route.url().clone(), route.probe().await) })).await
    }

    /// The pinned certificate if any address still presents it, since a stranger may answer at
    /// another. Otherwise the one that all the answering addresses present.
    pub async fn presented_fingerprint(&self) -> Result<String, NodeError> {
        let secure = self.routes.iter().filter(|route| route.url().scheme() == "https");
        let mut handshakes: FuturesUnordered<_> =
            secure.map(|route| route.client.presented_fingerprint()).collect();
        let (mut others, mut failure) = (Vec::new(), NodeError::NoCertificate);
        while let Some(presented) = handshakes.next().await {
            match presented {
                Ok(presented) if self.remote.fingerprint.as_ref() == Some(&presented) => {
                    return Ok(presented);
                }
                Ok(presented) => others.push(presented),
                Err(error) => failure = error.into(),
            }
        }
        others.dedup();
        if others.len() > 1 { Err(NodeError::CertificatesDiffer) } else { others.pop().ok_or(failure) }
    }

    async fn choose(&self, failures: &mut Failures) -> Result<usize, NodeError> {
        // Requests that come together share a race. If it fails they must not queue up for one each.
        let turn = self.racing.try_lock();
        if turn.is_err() && self.trusted(failures).is_none() {
            drop(self.racing.lock().await);
        }
        if let Some(index) = self.trusted(failures) {
            return Ok(index);
        }
        let favoured = self.favoured(&self.choice.lock());
        let mut order: Vec<_> =
            (0..self.routes.len()).filter(|&index| !has_failed(failures, index)).collect();
        order.sort_by_key(|&index| Some(index) != favoured);
        let Some(winner) = self.race(order, failures).await else {
            return Err(most_telling(std::mem::take(failures)));
        };
        if Some(winner) != favoured {
            self.favour(winner);
        }
        self.note_answer(winner, true);
        Ok(winner)
    }

    /// Each address starts when an earlier one fails or has had its head start.
    async fn race(&self, order: Vec<usize>, failures: &mut Failures) -> Option<usize> {
        let (mut waiting, mut probes) = (order.into_iter(), FuturesUnordered::new());
        loop {
            if let Some(index) = waiting.next() {
                probes.push(async move { (index, self.routes[index].probe().await) });
            }
            let finished = match waiting.len() {
                0 => Ok(probes.next().await),
                _ => timeout(self.failover.head_start, probes.next()).await,
            };
            let Ok(finished) = finished else { continue };
            match finished? {
                (index, Ok(())) => return Some(index),
                (index, Err(error)) => failures.push((index, error)),
            }
        }
    }

    fn trusted(&self, failures: &Failures) -> Option<usize> {
        let choice = self.choice.lock();
        let is_fresh = choice.answered.is_some_and(|at| at.elapsed() < self.failover.trusted_for);
        self.favoured(&choice).filter(|&index| is_fresh && !has_failed(failures, index))
    }

    /// The address to try first, or `None` when the earlier ones are due their turn.
    fn favoured(&self, choice: &Choice) -> Option<usize> {
        let Some(favourite) = &choice.favourite else { return Some(0) };
        let age = u64::try_from(skerry_store::now() - favourite.since).ok().map(Duration::from_millis)?;
        (age < self.failover.favoured_for).then(|| self.current(choice))
    }

    fn favour(&self, index: usize) {
        let url = self.routes[index].url().clone();
        let favourite = (index > 0).then(|| Favourite { url, since: skerry_store::now() });
        if let Some((store, id)) = &self.memory
            && let Err(error) = store.set_favourite(id, favourite.as_ref())
        {
            tracing::warn!(%error, "the node's working address was not saved");
        }
        self.choice.lock().favourite = favourite;
    }

    fn note_answer(&self, index: usize, answered: bool) {
        let mut choice = self.choice.lock();
        if self.current(&choice) == index {
            choice.answered = answered.then(Instant::now);
        }
    }

    fn current(&self, choice: &Choice) -> usize {
        choice.favourite.as_ref().map_or(0, |favourite| self.place_of(&favourite.url))
    }

    /// An address that is no longer listed counts as the first.
    fn place_of(&self, url: &Url) -> usize {
        self.routes.iter().position(|route| route.url() == url).unwrap_or(0)
    }
}

fn has_failed(failures: &Failures, index: usize) -> bool {
    failures.iter().any(|(failed, _)| *failed == index)
}

/// What needs the owner's decision comes first, then what the node itself said.
fn most_telling(failures: Failures) -> NodeError {
    let rank = |error: &NodeError| match error {
        NodeError::CertificateChanged => 0,
        NodeError::Moved => 1,
        NodeError::ServiceDown(_) | NodeError::RateLimited | NodeError::NotSetUp => 2,
        NodeError::Outsider => 3,
        NodeError::Offline(_) => 4,
        _ => 5,
    };
    match failures.into_iter().min_by_key(|(index, error)| (rank(error), *index)) {
        Some((_, error @ (NodeError::CertificateChanged | NodeError::Moved))) => error,
        Some((_, error)) => NodeError::NoAddressWorks(Box::new(error)),
        None => NodeError::BadAddress("The node has no address"),
    }
}
