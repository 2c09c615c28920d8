//! The catalog of apps that can be installed. Third parties write it, so all of it is untrusted.

use std::time::Duration;

use parking_lot::Mutex;
use serde_json::Value;
use skerry_protocol::{AppState, ErrorCode};
use skerry_scrub::Scrubber;
use tokio::time::Instant;

use crate::{
    App, AppList, NodeError, Reads,
    archipelago::{catalog, fields, state::is_app_id},
};

/// Names are looked up in the catalog as the owner types.
const RECENT: Duration = Duration::from_secs(60);
const MAX_CATALOG_BYTES: usize = 16 << 20;
const MAX_CHANGELOG_LINES: usize = 30;
const LONGEST_IMAGE: usize = 400;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct CatalogApp {
    pub id: String,
    pub title: String,
    pub description: String,
    pub version: Option<String>,
    /// Of that version.
    pub changelog: Vec<String>,
    /// Private, so that an install can get its image from the catalog alone.
    pub(super) image: Option<String>,
    /// `version`, unless it had to be altered to be shown.
    pub(super) exact_version: Option<String>,
}

#[derive(Default)]
pub(in crate::archipelago) struct CatalogCache(Mutex<Option<(Instant, Vec<CatalogApp>)>>);

impl CatalogApp {
    /// Whole, for the confirmation only: it may hold a registry's address.
    pub fn image(&self) -> Option<&str> {
        self.image.as_deref()
    }

    /// A stand-in, so that its name is matched as an installed app's is.
    pub fn as_app(&self) -> App {
        App {
            id: self.id.clone(),
            title: self.title.clone(),
            aliases: catalog::aliases(&self.id),
            description: self.description.clone(),
            version: self.version.clone(),
            available_update: None,
            state: AppState::Unknown,
            health: None,
            exit_code: None,
            has_page: false,
        }
    }
}

impl Reads<'_> {
    /// Sorted by title, and no older than a minute.
    pub async fn catalog(self) -> Result<Vec<CatalogApp>, NodeError> {
        let recent = self.0.catalog.0.lock().clone().filter(|(asked, _)| asked.elapsed() < RECENT);
        match recent {
            Some((_, apps)) => Ok(apps),
            None => self.catalog_fresh().await,
        }
    }

    /// Asks the node now, for facts that an approval rests on.
    pub async fn catalog_fresh(self) -> Result<Vec<CatalogApp>, NodeError> {
        let asked = Instant::now();
        let response = self.0.session.get("/api/app-catalog", &[], self.0.patience.reply).await?;
        match (response.status(), response.media_type().as_str()) {
            (200, "text/html") => return Err(NodeError::UnknownMethod),
            (200, _) => {}
            (404, _) => return Err(NodeError::Outsider),
            (429, _) => return Err(NodeError::RateLimited),
            _ => return Err(no_catalog()),
        }
        let body = fields::parse(&response.bytes(MAX_CATALOG_BYTES).await?)?;
        let entries = body["apps"].as_object().ok_or_else(no_catalog)?;
        let well_formed = entries.iter().filter(|(id, entry)| is_app_id(id) && entry.is_object());
        let mut apps: Vec<_> = well_formed
            .take(AppList::MAX_APPS)
            .map(|(id, entry)| listing(&self.0.scrubber, id, entry))
            .collect();
        apps.sort_by_cached_key(|app| app.title.to_lowercase());
        *self.0.catalog.0.lock() = Some((asked, apps.clone()));
        Ok(apps)
    }
}

fn no_catalog() -> NodeError {
    let message = "The node has no app catalog that Skerry can read at the moment. Check that it is online, or \
                   use the app store in its dashboard.";
    NodeError::Particular(ErrorCode::Node, message.to_owned())
}

fn listing(scrubber: &Scrubber, id: &str, entry: &Value) -> CatalogApp {
    let manifest = &entry["manifest"]["app"];
    let given_version = if entry["version"].is_string() { &entry["version"] } else { &manifest["version"] };
    let version = fields::name(scrubber, given_version);
    let items = |key| entry[key].as_array().into_iter().flatten();
    let of_version = items("versions").filter(|other| other["version"] == *given_version);
    let mut images = [&entry["image"]]
        .into_iter()
        .chain(of_version.map(|other| &other["image"]))
        .chain([&manifest["container"]["image"], &entry["images"][id]]);
    CatalogApp {
        id: id.to_owned(),
        title: fields::name(scrubber, &manifest["name"]).unwrap_or_else(|| id.to_owned()),
        description: fields::sentence(scrubber, &manifest["description"]).unwrap_or_default(),
        changelog: changelog(scrubber, items("changelog")),
        image: images.find_map(Value::as_str).filter(|image| is_image(scrubber, image)).map(str::to_owned),
        exact_version: version.clone().filter(|version| given_version == version),
        version,
    }
}

/// Scrubbed as one text, because a key or a seed phrase can span lines.
fn changelog<'a>(scrubber: &Scrubber, lines: impl Iterator<Item = &'a Value>) -> Vec<String> {
    let whole = lines.filter_map(Value::as_str).collect::<Vec<_>>().join("\n");
    let scrubbed = scrubber.outside_text(&whole);
    let mut lines = scrubbed.lines().filter_map(|line| fields::sentence(scrubber, &line.into()));
    let mut kept: Vec<_> = lines.by_ref().take(MAX_CHANGELOG_LINES).collect();
    kept.extend(lines.next().map(|_| "…".to_owned()));
    kept
}

/// A plain reference, which can hold no option, space or password.
fn is_image(scrubber: &Scrubber, image: &str) -> bool {
    let (name, digest) = image.split_once("@sha256:").unwrap_or((image, ""));
    image.len() <= LONGEST_IMAGE
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-/:".contains(c))
        && digest.chars().all(|c| c.is_ascii_hexdigit())
        && scrubber.secrets(name) == name
}
