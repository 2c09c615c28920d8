//! Gathers the facts about one app, and turns its diagnosis into a badge and buttons.

use serde_json::json;
use skerry_diagnose::{Diagnosis, Facts, Need, Readiness, Root, State, Verdict};
use skerry_nodes::{App, AppList, Health};
use skerry_protocol::{Action, AppState, Badge, Category, Tone};

use super::surroundings::{Service, Surroundings, Trouble};
use crate::tools::Context;

/// Enough to show what is routine for the app, with a failure some hours back still among them.
const LOG_LINES: u32 = 4000;

pub struct Examination {
    /// With its live state, once that has been read.
    pub app: App,
    pub log: Option<Vec<String>>,
    needs: Vec<Needed>,
}

struct Needed {
    title: String,
    /// `None` if it is not installed.
    app: Option<App>,
}

impl Examination {
    /// From the list alone.
    pub fn of(cx: &Context, app: &App, list: &AppList) -> Self {
        let groups = cx.reads(Category::Apps).map(|reads| reads.needs(app)).unwrap_or_default();
        let needed = |ids: Vec<&str>| {
            let installed = list.apps.iter().filter(|other| ids.contains(&other.id.as_str()));
            match installed.min_by_key(|other| other.state != AppState::Running) {
                Some(other) => Some(Needed { title: other.title.clone(), app: Some(other.clone()) }),
                None => ids
                    .first()
                    .filter(|_| list.complete)
                    .map(|id| Needed { title: (*id).to_owned(), app: None }),
            }
        };
        Self { app: app.clone(), log: None, needs: groups.into_iter().filter_map(needed).collect() }
    }

    /// The services whose own reports bear on this app.
    pub fn services(&self) -> Vec<Service> {
        self.needs.iter().flat_map(|needed| &needed.app).chain([&self.app]).filter_map(Service::of).collect()
    }

    /// Adds the container's own state and its log, as far as they can be read.
    pub async fn look_closer(mut self, cx: &Context) -> Self {
        let Ok(apps) = cx.apps() else { return self };
        let (details, log) = tokio::join!(apps.details(&self.app), apps.logs(&self.app, LOG_LINES));
        let details = details.unwrap_or_default();
        // The node's list can say "running" for up to a minute after the container has ended.
        if self.app.state == AppState::Running {
            self.app.state = details.state.unwrap_or(self.app.state);
        }
        self.app.exit_code = self.app.exit_code.or(details.exit_code);
        Self { log: log.ok(), ..self }
    }

    pub fn diagnose(&self, around: &Surroundings) -> Diagnosis {
        let need = |needed: &Needed| Need {
            title: needed.title.clone(),
            readiness: needed.app.as_ref().map_or(Readiness::Missing, |app| readiness(app, around)),
        };
        skerry_diagnose::diagnose(&Facts {
            state: state(&self.app, around),
            exit_code: self.app.exit_code,
            log: self.log.as_deref(),
            disk_percent: around.disk_percent(),
            memory_percent: around.memory_percent(),
            may_be_locked: Service::of(&self.app) == Some(Service::Lightning)
                && trouble(&self.app, around) == Some(Trouble::NotAnswering),
            needs: self.needs.iter().map(need).collect(),
        })
    }

    /// The installed app at which the fault lies, if that is another.
    pub fn culprit(&self, diagnosis: &Diagnosis) -> Option<&App> {
        let Some(Root::Need(index)) = diagnosis.root else { return None };
        self.needs[index].app.as_ref()
    }

    pub fn badge(&self, diagnosis: &Diagnosis) -> Badge {
        match (diagnosis.verdict, self.app.state) {
            (Verdict::Healthy, _) => Badge::new("Looks healthy", Tone::Good),
            (Verdict::Stopped, _) => Badge::new("Stopped", Tone::Neutral),
            (Verdict::Waiting, _) => Badge::new("Busy", Tone::Busy),
            (Verdict::Suspect, _) => Badge::new("Needs a look", Tone::Warning),
            (_, AppState::Exited) => Badge::new("Down", Tone::Bad),
            (_, AppState::Restarting) => Badge::new("Restarting", Tone::Bad),
            (Verdict::Explained | Verdict::Unexplained, _) => Badge::new("Not working", Tone::Warning),
        }
    }

    /// The button that carries out the next step, where there is one.
    pub fn remedy(&self, cx: &Context, diagnosis: &Diagnosis) -> Option<Action> {
        let on = |app: &App, label: &str, tool| cx.action(label, tool, json!({ "app": app.id }));
        Some(match (self.culprit(diagnosis), diagnosis.root, self.app.state) {
            (Some(other), ..) if other.state == AppState::Stopped => {
                on(other, &format!("Start {}", other.title), "app_start")
            }
            (Some(other), ..) => on(other, &format!("Diagnose {}", other.title), "app_diagnose"),
            (_, Some(Root::Disk), _) => cx.action("Disk space", "disk_status", json!({})),
            (_, Some(Root::Memory), _) => cx.action("Busiest processes", "system_processes", json!({})),
            (.., AppState::Stopped) => on(&self.app, "Start", "app_start"),
            _ if !diagnosis.restart_advised => return None,
            (.., AppState::Exited) => on(&self.app, "Start", "app_start"),
            _ => on(&self.app, "Restart", "app_restart"),
        })
    }
}

fn trouble(app: &App, around: &Surroundings) -> Option<Trouble> {
    around.trouble(Service::of(app)?)
}

fn state(app: &App, around: &Surroundings) -> State {
    use AppState::*;
    match (app.state, app.health, trouble(app, around)) {
        (Running | Starting, _, Some(Trouble::Syncing { percent })) => State::Syncing { percent },
        (Starting, ..) | (Running, Some(Health::Starting), _) => State::Starting,
        (Running, Some(Health::Unhealthy), _) | (Running, _, Some(Trouble::NotAnswering)) => State::Unhealthy,
        (Running, ..) => State::Running,
        (Restarting, ..) => State::Restarting,
        (Exited, ..) => State::Exited,
        (Stopped, ..) => State::Stopped,
        (Paused, ..) => State::Paused,
        (Stopping | Installing | Updating | Removing | BackingUp, ..) => State::Managed,
        (Unknown, ..) => State::Unknown,
    }
}

fn readiness(app: &App, around: &Surroundings) -> Readiness {
    match state(app, around) {
        State::Running | State::Unknown => Readiness::Ready,
        State::Syncing { .. } => Readiness::Syncing,
        State::Starting | State::Managed => Readiness::Starting,
        State::Stopped => Readiness::Stopped,
        State::Unhealthy | State::Restarting | State::Exited | State::Paused => Readiness::Failing,
    }
}
