//! A turn's requests to Routstr's providers. Each borrows a deposit's key from the wallet, which alone
//! keeps the ceiling. Where the wallet stops, the turn asks the owner, and a no ends it.

use skerry_models::{Bill, Completion, Model, ModelError, PaidModel, PaidReply, PaidRequest, Prompt};
use skerry_protocol::{
    Change, ErrorCode, Fact, MOST_SATS, Phase, Problem, Reply, RoutstrSettings, Stake, Update, Wording,
};
use skerry_routstr::{Lease, Seller, Survey, Terms, Unpaid};
use skerry_store::{Link, Preference};

use super::{Run, on_the_clock, tab::Tab};
use crate::{
    Models,
    chain::paid_model,
    words::{counted, quoted},
};

/// Each may cost a deposit's fees, and a minute.
const MOST_SELLERS: usize = 4;
/// A raise is to a multiple of this, so that a yes lasts for more than one request.
const RAISE_STEP_SATS: u64 = 100;

#[derive(Default)]
pub(super) struct Paying {
    /// The provider that has the turn now, if one has.
    pub seat: Option<Seat>,
    tried: Vec<Seller>,
    /// The wallet failed, so it can pay no provider.
    is_hopeless: bool,
}

pub(super) struct Seat {
    seller: Seller,
    model: PaidModel,
    /// What it was chosen under.
    link: Link,
    settings: RoutstrSettings,
}

/// A request that a deposit covers.
pub(super) struct Prepaid<'a> {
    request: PaidRequest<'a>,
    seller: &'a Seller,
    lease: Lease,
    need_msat: u64,
    models: Models,
    tab: Tab,
}

impl Run {
    pub(super) async fn may_spend(&self) -> Reply<()> {
        self.check_token_spends()?;
        self.assistant.models.check_budget().await
    }

    /// `None` once every provider that is worth a try has failed, and has said why.
    pub(super) async fn seat_seller(&self, link: &Link, paying: &mut Paying) -> Reply<Option<Model>> {
        if paying.is_hopeless || paying.tried.len() == MOST_SELLERS {
            return Ok(None);
        }
        let (models, settings) =
            (&self.assistant.models, self.assistant.store.preference(Preference::ROUTSTR)?);
        let terms = models.terms(&settings).await?;
        if terms.mint.is_none() {
            let message = "Routstr's wallet is empty. Fund it in Settings, or with `skerry wallet`.";
            return Err(Problem::new(ErrorCode::Model, message));
        }
        let outside = models.outside().await?;
        self.status(Phase::Thinking, "Choosing a provider");
        let survey = models.market.current(&settings, &terms, &outside).await;
        let Some(seller) = survey
            .sellers(&terms)
            .find(|seller| !paying.tried.iter().any(|tried| tried.is_same_deal(seller)))
        else {
            return if paying.tried.is_empty() { Err(nobody(&survey, &terms)) } else { Ok(None) };
        };
        let model = paid_model(&seller, &outside);
        let unpaid = model.model.clone();
        paying.tried.push(seller.clone());
        paying.seat = Some(Seat { seller, model, link: link.clone(), settings });
        Ok(Some(unpaid))
    }

    /// `None` for a model that is not paid for. After the inner error the turn moves on to another.
    pub(super) async fn prepay<'a>(
        &mut self,
        paying: &'a mut Paying,
        prompt: &Prompt,
    ) -> Reply<Result<Option<Prepaid<'a>>, ModelError>> {
        let Some(seat @ Seat { seller, .. }) = &paying.seat else { return Ok(Ok(None)) };
        let (models, request) = (self.assistant.models.clone(), seat.model.request(prompt));
        let need_msat = seller.offer.need_msat(request.bytes(), request.max_tokens);
        loop {
            self.check_still_wanted(seat)?;
            let borrowing = Box::pin(models.wallet.borrow(&seller.address, need_msat));
            let problem = match on_the_clock(&mut self.time_left, borrowing).await? {
                Ok(lease) => {
                    if let Err(problem) = self.check_still_wanted(seat) {
                        lease.unused();
                        return Err(problem);
                    }
                    return Ok(Ok(Some(Prepaid {
                        request,
                        seller,
                        lease,
                        need_msat,
                        models,
                        tab: self.tab.clone(),
                    })));
                }
                Err(Unpaid::Provider(problem)) => {
                    models.market.set_back(&seller.address);
                    problem
                }
                Err(Unpaid::Wallet(problem)) => {
                    paying.is_hopeless = true;
                    problem
                }
                Err(ref stop @ Unpaid::OverBudget { needed_sats, budget_sats, used_sats }) => {
                    let enough = used_sats.saturating_add(needed_sats).max(budget_sats + 1).min(MOST_SATS);
                    let raised = enough.next_multiple_of(RAISE_STEP_SATS);
                    self.ask_to_spend(stop, raise_question(budget_sats, raised, used_sats)).await?;
                    // The yes was to a change from the budget that was shown.
                    if models.wallet.summary().await?.budget_sats == budget_sats {
                        models.wallet.set_budget(raised).await?;
                        self.assistant.screen.update(Update::Model);
                    }
                    continue;
                }
                Err(ref stop @ Unpaid::AfterLoss { entry, ref provider, sats }) => {
                    self.ask_to_spend(stop, loss_question(provider, sats, seller)).await?;
                    models.wallet.accept_loss(entry).await?;
                    continue;
                }
            };
            return Ok(Err(ModelError::Carrier(problem)));
        }
    }

    /// A provider that the owner has just unpinned gets no further request.
    fn check_still_wanted(&self, seat: &Seat) -> Reply<()> {
        self.check_token_spends()?;
        let is_on = self.assistant.models.chain()?.links.contains(&seat.link);
        if is_on && self.assistant.store.preference(Preference::ROUTSTR)? == seat.settings {
            return Ok(());
        }
        Err(Problem::new(ErrorCode::Cancelled, "Stopped, because Routstr's settings changed. Ask again."))
    }

    fn check_token_spends(&self) -> Reply<()> {
        let Some(token) = self.caller.token() else { return Ok(()) };
        if self.assistant.tokens.get(token)?.scope.spend {
            return Ok(());
        }
        let message =
            "This token may not spend ecash. Its owner can allow that with `skerry token change --spend`.";
        Err(Problem::new(ErrorCode::Closed, message))
    }

    /// Anything but a yes is the error `stop`. A token cannot ask for more than the owner has set.
    async fn ask_to_spend(&mut self, stop: &Unpaid, question: Wording) -> Reply<()> {
        if self.caller.token().is_none() && !self.was_refused {
            self.status(Phase::Confirming, "Waiting for your approval");
            let question = Wording { asker: self.assistant.name_of(self.caller), ..question };
            if self.assistant.confirmations.ask(self.caller, question).await.is_ok() {
                return Ok(());
            }
        }
        Err(stop.clone().into())
    }
}

impl Seat {
    pub fn host(&self) -> &str {
        self.seller.address.host()
    }
}

impl Prepaid<'_> {
    pub fn give_back(self) {
        self.lease.unused();
    }

    pub async fn send(self, on_text: &mut (dyn FnMut(&str) + Send)) -> Result<Completion, ModelError> {
        let Self { request, seller, lease, need_msat, models, tab } = self;
        tab.expect(seller.address.host(), need_msat);
        let PaidReply { reply, bill, request_id } = request.send(lease.key(), on_text).await;
        match bill {
            Bill::Msat(msat) => lease.billed(msat, request_id.as_deref()),
            Bill::Nothing | Bill::ToolsRefused => lease.unused(),
            Bill::KeyRefused => lease.ran_dry(),
            Bill::Unknown => drop(lease),
        }
        match bill {
            Bill::Msat(msat) => tab.correct(Some(msat)),
            Bill::Nothing | Bill::ToolsRefused | Bill::KeyRefused => tab.correct(None),
            Bill::Unknown => {}
        }
        match &reply {
            Ok(_) | Err(ModelError::Blocked(_) | ModelError::ContextOverflow) => {}
            Err(_) if bill == Bill::ToolsRefused => {
                models.note_refused_tools(seller).map_err(ModelError::Carrier)?
            }
            Err(_) => models.market.set_back(&seller.address),
        }
        reply
    }
}

fn nobody(survey: &Survey, terms: &Terms) -> Problem {
    let likeliest = survey.table(terms).into_iter().next();
    let why = likeliest.and_then(|one| Some(format!("{}: {}", one.address, one.obstacle?)));
    let why: String =
        survey.relay_problems().iter().chain(&why).map(|sentence| format!(" {sentence}")).collect();
    let message = format!(
        "Routstr has no reviewed or pinned provider to use.{why} Look in Settings, or run `skerry routstr providers`."
    );
    Problem::new(ErrorCode::Model, message)
}

fn raise_question(from: u64, to: u64, used: u64) -> Wording {
    Wording {
        changes: vec![Change {
            what: "Budget".to_owned(),
            from: counted(from, "sat"),
            to: counted(to, "sat"),
        }],
        consequences: vec![
            format!(
                "{} went on requests and fees so far, and the next request would not fit.",
                counted(used, "sat")
            ),
            "Skerry will spend up to the new budget without asking.".to_owned(),
        ],
        ..question("Raise Routstr's budget?", "Raise")
    }
}

fn loss_question(keeper: &str, sats: u64, next: &Seller) -> Wording {
    Wording {
        values: vec![
            Fact::new("Not given back", format!("{}, by {}", counted(sats, "sat"), quoted(keeper))),
            Fact::new("Next provider", quoted(next.address.as_str())),
        ],
        consequences: vec![
            "The loss counts against the budget, and that provider gets no other deposit.".to_owned(),
        ],
        ..question("Make another deposit?", "Deposit")
    }
}

fn question(title: &str, verb: &str) -> Wording {
    let (asker, node, changes, values, consequences) = Default::default();
    Wording {
        stake: Stake::Money,
        title: title.to_owned(),
        verb: verb.to_owned(),
        asker,
        node,
        changes,
        values,
        consequences,
    }
}
