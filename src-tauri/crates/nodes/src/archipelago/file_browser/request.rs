//! One request to File Browser. Its token allows writes too, so GET is all that can be sent, and
//! the token is kept in memory and goes only in a header.

use std::time::Duration;

use secrecy::{ExposeSecret, SecretString};
use serde_json::json;
use skerry_net::{Deadlines, Response};

use super::FileBrowser;
use crate::{
    NodeError,
    archipelago::{fields::WRONG_SHAPE, method::Method},
    error::fault,
};

impl FileBrowser<'_> {
    /// A reply with status 200. `route` is already percent-encoded.
    pub(super) async fn get(&self, route: &str, deadline: Duration) -> Result<Response, NodeError> {
        self.get_part(route, None, Deadlines::within(deadline)).await
    }

    /// With a `range`, as that header has it, the status may also be 206 or 416.
    pub(super) async fn get_part(
        &self,
        route: &str,
        range: Option<&str>,
        deadlines: Deadlines,
    ) -> Result<Response, NodeError> {
        let path = format!("/app/filebrowser/api/{route}");
        let send = async |token: &SecretString| {
            let mut headers = vec![("x-auth", token.expose_secret())];
            headers.extend(range.map(|range| ("range", range)));
            self.0.session.get_under(&path, &headers, deadlines).await
        };
        let token = self.token(None).await?;
        let mut reply = send(&token).await?;
        if reply.status() == 401 {
            reply = send(&self.token(Some(&token)).await?).await?;
        }
        Err(match reply.status() {
            200 => return Ok(reply),
            206 | 416 if range.is_some() => return Ok(reply),
            401 => fault(
                "File Browser does not accept the node's own sign-in. Restart that app, then try again.",
            ),
            403 => fault("File Browser may not read that. Check its permissions in the node's dashboard."),
            404 if is_page(&reply) => NodeError::Outsider,
            404 => fault("That is no longer there. List its folder again."),
            429 => NodeError::RateLimited,
            300..=399 | 502 | 503 => absent(),
            status => fault(format!("File Browser failed (HTTP {status}). Look at its log, or restart it.")),
        })
    }

    /// Never the `refused` one. Locked throughout a renewal, so that callers share one.
    async fn token(&self, refused: Option<&SecretString>) -> Result<SecretString, NodeError> {
        let mut held = self.0.file_token.lock().await;
        held.take_if(|token| Some(token.expose_secret()) == refused.map(ExposeSecret::expose_secret));
        if let Some(token) = &*held {
            return Ok(token.clone());
        }
        let reply = self.0.session.call(Method::FileBrowserToken, json!({})).await.map_err(|error| {
            // The node signs in to the app for us, and fails with no reason given if the app is down.
            if matches!(error, NodeError::Refused(_)) { absent() } else { error }
        })?;
        let token = reply["token"].as_str().filter(|token| !token.is_empty()).ok_or(WRONG_SHAPE)?;
        self.0.scrubber.remember(token);
        Ok(held.insert(token.into()).clone())
    }
}

pub(super) fn is_page(reply: &Response) -> bool {
    reply.media_type() == "text/html"
}

pub(super) fn absent() -> NodeError {
    fault(
        "File Browser, the app that serves this node's files, is stopped or not installed. Say \"start \
         filebrowser\" or \"install filebrowser\", then try again.",
    )
}
