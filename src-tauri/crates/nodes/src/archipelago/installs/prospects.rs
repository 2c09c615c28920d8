//! What an install or an update would run into, before anything is sent.

use skerry_protocol::{AppState, ErrorCode};

use super::{CatalogApp, verdict::failure_of};
use crate::{
    App, NodeError, Reads,
    archipelago::catalog::{self, BITCOIN, NEED_ALL_BLOCKS},
};

impl Reads<'_> {
    /// Whether `app` is listed only as what a failed install left behind.
    pub async fn install_failed(self, app: &App) -> Result<bool, NodeError> {
        let data = self.0.fetch_data().await?;
        Ok(failure_of(&data["package-data"][&app.id]).is_some())
    }

    /// Sentences for the confirmation, or why the install is bound to fail.
    pub fn install_consequences(self, app: &CatalogApp, installed: &[App]) -> Result<Vec<String>, NodeError> {
        let (id, title) = (app.id.as_str(), &app.title);
        let among = |ids: &[&str]| {
            let others = installed.iter().filter(|other| other.id != id && ids.contains(&other.id.as_str()));
            others.max_by_key(|other| is_up_or_coming(other))
        };
        let obstacle = |why: String| {
            Err(NodeError::Particular(ErrorCode::Node, format!("{title} was not installed. {why}")))
        };
        if app.image.is_none() {
            return obstacle(
                "The catalog names no usable image for it. Use the node's dashboard.".to_owned(),
            );
        }

        let mut sentences = Vec::new();
        if let Some(other) = among(BITCOIN).filter(|_| BITCOIN.contains(&id)) {
            let rivalry = format!("A node runs one Bitcoin at a time, and this one has {}.", other.title);
            if is_up_or_coming(other) {
                return obstacle(format!("{rivalry} Stop that first."));
            }
            sentences.push(format!("{rivalry} Leave that stopped."));
        }
        for ids in catalog::needs(id) {
            match (among(ids), ids == BITCOIN) {
                (Some(other), _) if is_up_or_coming(other) => {}
                (Some(other), true) => {
                    return obstacle(format!(
                        "It needs Bitcoin, and {} is not running. Start that first.",
                        other.title
                    ));
                }
                (None, true) => {
                    return obstacle(
                        "It needs Bitcoin, which is not installed. Install that first.".to_owned(),
                    );
                }
                (other, false) => {
                    let needed = other.map_or(ids[0], |other| &other.title);
                    sentences.push(format!("{title} does not work until {needed} is installed and running."));
                }
            }
        }
        if NEED_ALL_BLOCKS.iter().any(|ids| ids.contains(&id)) {
            sentences.push(format!("{title} works only with a Bitcoin that is not pruned."));
        }
        sentences.extend(
            [
                "The node downloads this image and runs it.",
                "Most apps with a web page get a Tor onion service automatically, so whoever learns its address can reach the page.",
                "Skerry cannot uninstall an app: that is done in the node's dashboard.",
            ]
            .map(str::to_owned),
        );
        Ok(sentences)
    }

    pub fn update_consequences(self, app: &App, installed: &[App]) -> Vec<String> {
        let mut sentences = Vec::new();
        if app.state == AppState::Running {
            sentences.push(format!("{} is down while it is replaced.", app.title));
            sentences.extend(catalog::interruptions(app, installed, "restarts", "back", &[]));
        } else {
            sentences.push(format!("{} is not running, and the update may start it.", app.title));
        }
        sentences.push("Skerry cannot undo an update.".to_owned());
        sentences
    }
}

fn is_up_or_coming(app: &App) -> bool {
    use AppState::*;
    matches!(app.state, Running | Starting | Restarting | Installing | Updating)
}
