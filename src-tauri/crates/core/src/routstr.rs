//! Switching Routstr on, choosing whom it may pay, and the table of providers.

use skerry_assistant::{
    chain::{is_routstr, routstr_link},
    listed, quoted,
};
use skerry_protocol::{
    Change, ErrorCode, Fact, PinnedProvider, Problem, Reply, RoutstrChange, RoutstrSettings, RoutstrStatus,
    Stake, Update, Wording,
};
use skerry_routstr::{Address, parse_relay, parse_reviewer};
use skerry_store::Preference;

use crate::{
    Core, Door,
    models::{LEAVES, LONGEST_MODEL_NAME, forget},
};

/// Of relays, of reviewers and of pins.
const MOST: usize = 16;

impl Core {
    pub(crate) async fn routstr_status(&self) -> Reply<RoutstrStatus> {
        let (models, settings) = (&self.assistant.models, self.routstr_settings()?);
        let on = models.is_routstr_on()?;
        let survey = models.market.latest().filter(|survey| on && survey.is_of(&settings));
        // A wallet that cannot be read takes the table away, but not the switch. A search says why.
        let terms = if survey.is_some() { models.terms(&settings).await.ok() } else { None };
        let Some((survey, terms)) = survey.zip(terms) else {
            let (relay_problems, providers) = Default::default();
            return Ok(RoutstrStatus { on, settings, searched_at: None, relay_problems, providers });
        };
        Ok(RoutstrStatus {
            on,
            searched_at: Some(survey.at()),
            relay_problems: survey.relay_problems().to_vec(),
            providers: survey.table(&terms),
            settings,
        })
    }

    pub(crate) async fn find_providers(&self) -> Reply<RoutstrStatus> {
        let models = &self.assistant.models;
        if !models.is_routstr_on()? {
            let message = "Routstr is off, so no relay was asked. Switch it on in Settings, or with `skerry routstr on`.";
            return Err(Problem::new(ErrorCode::Invalid, message));
        }
        models.wallet.summary().await?;
        models.market.search(&self.routstr_settings()?, &models.outside().await?).await;
        self.routstr_status().await
    }

    fn routstr_settings(&self) -> Reply<RoutstrSettings> {
        Ok(self.assistant.store.preference(Preference::ROUTSTR)?)
    }

    fn edit_routstr(&self, edit: impl FnOnce(&mut RoutstrSettings)) -> Reply<()> {
        Ok(self.assistant.store.edit_preference(Preference::ROUTSTR, edit)?)
    }
}

impl Door {
    pub(crate) async fn alter_routstr(&self, change: RoutstrChange) -> Reply<RoutstrStatus> {
        let (core, usual) = (&self.core, RoutstrSettings::default());
        let now = core.routstr_settings()?;
        match change {
            RoutstrChange::Switch { on: true } => self.switch_routstr_on(&now).await?,
            RoutstrChange::Switch { on: false } => {
                core.assistant.store.edit_preference(Preference::CHAIN, |chain| forget(chain, is_routstr))?;
            }
            RoutstrChange::Relays { relays } => {
                let relays = checked(&relays, parse_relay, usual.relays)?;
                let why = "Skerry will ask them for providers. A relay can hold back a bad review.";
                self.confirm_list("relays", &now.relays, &relays, why).await?;
                core.edit_routstr(|settings| settings.relays = relays)?;
            }
            RoutstrChange::Reviewers { reviewers } => {
                let reviewers = checked(&reviewers, parse_reviewer, usual.reviewers)?;
                let why = "Any provider that they approve may be sent your chats, and paid.";
                self.confirm_list("reviewers", &now.reviewers, &reviewers, why).await?;
                core.edit_routstr(|settings| settings.reviewers = reviewers)?;
            }
            RoutstrChange::Pin(pin) => self.pin_provider(pin, &now).await?,
            RoutstrChange::Unpin { address } => {
                let address = Address::typed(&address)?;
                if !now.pinned.iter().any(|pin| pin.address == address.as_str()) {
                    let message =
                        format!("{} is not pinned. `skerry routstr` lists those that are.", address.host());
                    return Err(Problem::new(ErrorCode::NotFound, message));
                }
                core.edit_routstr(|settings| settings.pinned.retain(|pin| pin.address != address.as_str()))?;
            }
            RoutstrChange::Model { model } => {
                let model = model.map(|model| model.trim().to_owned()).filter(|model| !model.is_empty());
                if model.as_ref().is_some_and(|model| model.len() > LONGEST_MODEL_NAME) {
                    let message = format!(
                        "A model's name can be {LONGEST_MODEL_NAME} bytes at most. Choose one from the list."
                    );
                    return Err(Problem::new(ErrorCode::Limit, message));
                }
                let why = "Its price may differ. The budget still holds.";
                self.confirm_list("model", now.model.as_slice(), model.as_slice(), why).await?;
                core.edit_routstr(|settings| settings.model = model)?;
            }
        }
        core.update(Update::Model);
        core.routstr_status().await
    }

    /// It is the last link, so it is the owner's choice only while there is no other model.
    async fn switch_routstr_on(&self, settings: &RoutstrSettings) -> Reply<()> {
        let models = &self.core.assistant.models;
        if models.is_routstr_on()? {
            return Ok(());
        }
        let search = "Skerry will ask these relays for providers, and the providers for their prices.";
        self.confirm_unless_trusted(Wording {
            values: settings.relays.iter().map(|relay| Fact::new("Relay", quoted(relay))).collect(),
            consequences: vec![
                search.to_owned(),
                format!("When a provider answers, it is paid from the budget. {LEAVES}"),
            ],
            ..self.question(Stake::Access, "Switch Routstr on?".to_owned(), "Switch on")
        })
        .await?;
        let (link, has_local) = (routstr_link(), models.open(None).await.is_ok());
        Ok(self.core.assistant.store.edit_preference(Preference::CHAIN, |chain| {
            forget(chain, is_routstr);
            if chain.links.is_empty() && !has_local {
                chain.stand_in = Some(link.id.clone());
            }
            chain.links.push(link);
        })?)
    }

    async fn pin_provider(
        &self,
        PinnedProvider { address, typed }: PinnedProvider,
        now: &RoutstrSettings,
    ) -> Reply<()> {
        let address = Address::typed(&address)?.as_str().to_owned();
        if !typed && Address::announced(&address).is_none() {
            return Err(Problem::new(ErrorCode::Invalid, "That address is not public. To use it, type it."));
        }
        if now.pinned.iter().filter(|pin| pin.address != address).count() >= MOST {
            return Err(too_many());
        }
        let why = "It is tried first, whatever its reviews say. It will be sent your chats, and can keep a deposit.";
        self.confirm_unless_trusted(Wording {
            values: vec![Fact::new("Provider", quoted(&address))],
            consequences: vec![why.to_owned()],
            ..self.question(Stake::Access, "Pin this provider?".to_owned(), "Pin")
        })
        .await?;
        self.core.edit_routstr(|settings| {
            settings.pinned.retain(|pin| pin.address != address);
            settings.pinned.push(PinnedProvider { address, typed });
        })
    }

    async fn confirm_list(&self, what: &str, old: &[String], new: &[String], consequence: &str) -> Reply<()> {
        let shown = |all: &[String]| match all {
            [] => "The cheapest".to_owned(),
            all => listed(&all.iter().map(|one| quoted(one)).collect::<Vec<_>>(), MOST),
        };
        if old == new {
            return Ok(());
        }
        self.confirm_unless_trusted(Wording {
            changes: vec![Change { what: format!("Routstr's {what}"), from: shown(old), to: shown(new) }],
            consequences: vec![consequence.to_owned()],
            ..self.question(Stake::Access, format!("Change Routstr's {what}?"), "Change")
        })
        .await
    }
}

fn checked(typed: &[String], parse: fn(&str) -> Reply<String>, usual: Vec<String>) -> Reply<Vec<String>> {
    if typed.len() > MOST {
        return Err(too_many());
    }
    let mut parsed = typed.iter().map(|one| parse(one)).collect::<Reply<Vec<_>>>()?;
    parsed.sort();
    parsed.dedup();
    Ok(if parsed.is_empty() { usual } else { parsed })
}

fn too_many() -> Problem {
    Problem::new(
        ErrorCode::Limit,
        format!("Skerry keeps at most {MOST} each of relays, reviewers and pins. Remove one first."),
    )
}
