//! Containers as apps. A container's environment, labels and command line hold secrets, so none of
//! them is ever read into a record.

use std::collections::{HashMap, VecDeque};

use async_trait::async_trait;
use bollard::{
    Docker,
    errors::Error,
    models::{ContainerInspectResponse, ContainerSummary, PortSummaryTypeEnum},
    query_parameters::{ListContainersOptions, LogsOptions},
};
use futures::{StreamExt, TryStreamExt, stream};
use skerry_protocol::AppState;
use url::Url;

use super::{Removal, ThisComputer};
use crate::{
    App, AppAction, AppDetails, AppList, Apps, Health, NodeError,
    outcome::{Container, StartTime},
    text::{self, LogWindow},
};

const MAX_LOG_BYTES: usize = 8 << 20;
const INSPECTIONS_AT_ONCE: usize = 8;

/// Ports inside a container that usually serve a web page, likeliest first.
const WEB_PORTS: [u16; 12] = [80, 8080, 443, 8443, 3000, 8000, 5000, 8081, 8096, 8123, 8888, 9000];

#[async_trait]
impl Apps for ThisComputer {
    async fn list(&self) -> Result<AppList, NodeError> {
        Ok(self.list_of(&self.containers(&self.connect().await?).await?))
    }

    async fn list_fresh(&self) -> Result<AppList, NodeError> {
        let engine = self.connect().await?;
        let containers = self.containers(&engine).await?;
        self.learn_removals(&engine, &containers).await?;
        Ok(self.list_of(&containers))
    }

    async fn details(&self, app: &App) -> Result<AppDetails, NodeError> {
        Ok(container_of(&self.find(&self.connect().await?, app).await?).details())
    }

    async fn logs(&self, app: &App, lines: u32) -> Result<Vec<String>, NodeError> {
        let window = LogWindow::of(lines);
        let options = LogsOptions {
            stdout: true,
            stderr: true,
            tail: window.fetched.to_string(),
            ..Default::default()
        };
        let engine = self.connect().await?;
        self.find(&engine, app).await?;
        let output = engine.logs(&app.id, Some(options));
        let newest = output.try_fold(VecDeque::new(), |mut kept: VecDeque<u8>, piece| async move {
            kept.extend(piece.as_ref());
            if let Some(excess) = kept.len().checked_sub(MAX_LOG_BYTES) {
                // Half a line could be half a secret, which the scrubber would not know.
                let rest_of_line = kept.range(excess..).position(|byte| *byte == b'\n');
                kept.drain(..rest_of_line.map_or(kept.len(), |rest| excess + rest + 1));
            }
            Ok(kept)
        });
        let log = String::from_utf8_lossy(self.ask(newest).await?.make_contiguous()).into_owned();
        Ok(window.scrub(&self.scrubber, log, None).await)
    }

    async fn page(&self, app: &App) -> Result<Option<Url>, NodeError> {
        let containers = self.containers(&self.connect().await?).await?;
        let container = containers.iter().find(|container| name_of(container) == Some(&app.id));
        Ok(container.and_then(|container| self.page_of(container)))
    }

    fn consequences(&self, action: AppAction, app: &App, _installed: &[App]) -> Vec<String> {
        let removed = self.removal.lock().get(&app.id).is_some_and(|removal| removal.when_stopped);
        let warning = format!(
            "{} was run with --rm: stopping it deletes the container and any files in it.",
            app.title
        );
        Vec::from_iter((removed && action == AppAction::Stop).then_some(warning))
    }
}

impl ThisComputer {
    pub(super) async fn find(
        &self,
        engine: &Docker,
        app: &App,
    ) -> Result<ContainerInspectResponse, NodeError> {
        self.inspect(engine, &app.id).await?.ok_or_else(|| NodeError::AppGone(app.title.clone()))
    }

    /// `None` if no container has this name.
    pub(super) async fn inspect(
        &self,
        engine: &Docker,
        name: &str,
    ) -> Result<Option<ContainerInspectResponse>, NodeError> {
        // An engine takes a name that it does not know, such as "db", for the start of an id.
        let is_named = |found: &ContainerInspectResponse| {
            found.name.as_ref().is_some_and(|found| found.trim_start_matches('/') == name)
        };
        self.ask(async {
            match engine.inspect_container(name, None).await {
                Err(Error::DockerResponseServerError { status_code: 404, .. }) => Ok(None),
                other => other.map(|found| Some(found).filter(is_named)),
            }
        })
        .await
    }

    async fn containers(&self, engine: &Docker) -> Result<Vec<ContainerSummary>, NodeError> {
        let all = ListContainersOptions { all: true, ..Default::default() };
        let mut containers = self.ask(engine.list_containers(Some(all))).await?;
        containers.truncate(AppList::MAX_APPS);
        Ok(containers)
    }

    /// The list does not show `--rm`, and the owner must know of it before approving a stop.
    async fn learn_removals(
        &self,
        engine: &Docker,
        containers: &[ContainerSummary],
    ) -> Result<(), NodeError> {
        let known = &self.removal.lock().clone();
        let running: Vec<_> = containers
            .iter()
            .filter(|container| matches!(listed_state(container), AppState::Running | AppState::Paused))
            .filter_map(|container| Some((name_of(container)?.to_owned(), container.id.clone()?)))
            .collect();
        let learn = |(name, container_id): (String, String)| async move {
            let when_stopped = match known.get(&name).filter(|known| known.container_id == container_id) {
                Some(known) => known.when_stopped,
                None => {
                    let found = self.inspect(engine, &name).await?;
                    found.and_then(|found| found.host_config?.auto_remove) == Some(true)
                }
            };
            Ok::<_, NodeError>((name, Removal { container_id, when_stopped }))
        };
        let removals: HashMap<_, _> =
            stream::iter(running).map(learn).buffer_unordered(INSPECTIONS_AT_ONCE).try_collect().await?;
        *self.removal.lock() = removals;
        Ok(())
    }

    fn list_of(&self, containers: &[ContainerSummary]) -> AppList {
        AppList::sorted(containers.iter().filter_map(|container| self.app_of(container)).collect(), true)
    }

    fn app_of(&self, container: &ContainerSummary) -> Option<App> {
        let name = name_of(container)?;
        let (image, tag) = split_image(container.image.as_deref().unwrap_or_default());
        let status = container.status.as_deref().unwrap_or_default();
        let health = [
            ("(healthy)", Health::Healthy),
            ("(unhealthy)", Health::Unhealthy),
            ("starting)", Health::Starting),
        ];
        Some(App {
            id: name.to_owned(),
            title: text::line(&self.scrubber, name, text::NAME)?,
            aliases: Vec::new(),
            description: text::line(&self.scrubber, image, text::SENTENCE).unwrap_or_default(),
            version: text::line(&self.scrubber, tag, text::NAME),
            available_update: None,
            state: listed_state(container),
            health: health.into_iter().find(|(words, _)| status.contains(words)).map(|(_, health)| health),
            exit_code: listed_exit_code(container),
            has_page: self.page_of(container).is_some(),
        })
    }

    fn page_of(&self, container: &ContainerSummary) -> Option<Url> {
        // An engine that is reached over TCP may publish its ports on another machine.
        if self.docker_host.as_ref().is_some_and(|host| !host.starts_with("unix://")) {
            return None;
        }
        let published = container.ports.iter().flatten().filter(|port| {
            port.typ == Some(PortSummaryTypeEnum::TCP)
                && matches!(port.ip.as_deref(), None | Some("" | "0.0.0.0" | "127.0.0.1" | "::" | "::1"))
        });
        WEB_PORTS.into_iter().find_map(|inside| {
            let outside = published.clone().find(|port| port.private_port == inside)?.public_port?;
            let scheme = if matches!(inside, 443 | 8443) { "https" } else { "http" };
            Url::parse(&format!("{scheme}://localhost:{outside}")).ok()
        })
    }
}

pub(super) fn container_of(found: &ContainerInspectResponse) -> Container {
    let Some(state) = &found.state else { return Container::Unreadable };
    let exit_code = state.exit_code.and_then(|code| code.try_into().ok());
    Container::Found {
        state: match app_state(state.status.as_ref().map_or("", AsRef::as_ref), exit_code) {
            AppState::Stopped if state.oom_killed == Some(true) => AppState::Exited,
            other => other,
        },
        started_at: state.started_at.as_deref().and_then(StartTime::parse),
        exit_code,
    }
}

/// Docker also lists a container under `/other/alias` for each link to it.
fn name_of(container: &ContainerSummary) -> Option<&str> {
    container.names.iter().flatten().map(|name| name.trim_start_matches('/')).find(|name| {
        name.len() <= 255
            && name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
    })
}

fn listed_state(container: &ContainerSummary) -> AppState {
    app_state(container.state.as_ref().map_or("", AsRef::as_ref), listed_exit_code(container))
}

/// The list has it only in prose: "Exited (137) 2 hours ago".
fn listed_exit_code(container: &ContainerSummary) -> Option<i32> {
    container.status.as_ref()?.strip_prefix("Exited (")?.split(')').next()?.parse().ok()
}

fn app_state(state: &str, exit_code: Option<i32>) -> AppState {
    match (state, exit_code) {
        ("running", _) => AppState::Running,
        ("paused", _) => AppState::Paused,
        ("restarting", _) => AppState::Restarting,
        ("stopping", _) => AppState::Stopping,
        ("removing", _) => AppState::Removing,
        // An engine does not say who ended a container. These are a clean exit, SIGKILL and SIGTERM.
        ("created", _) | ("exited" | "stopped", None | Some(0 | 137 | 143)) => AppState::Stopped,
        ("exited" | "stopped" | "dead", _) => AppState::Exited,
        _ => AppState::Unknown,
    }
}

/// An image's name and tag, without a digest.
fn split_image(reference: &str) -> (&str, &str) {
    let named = reference.split('@').next().unwrap_or_default();
    match named.rsplit_once(':') {
        Some(("sha256", _)) => ("", ""),
        Some((name, tag)) if !tag.contains('/') => (name, tag),
        _ => (named, ""),
    }
}
