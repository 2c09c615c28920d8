//! The node's films, podcasts, images and shared files, on either kind of node.

use std::time::Duration;

use skerry_protocol::{Category, ContentPage, ContentQuery};

use super::Context;
use crate::tools::ToolError;

/// The grid goes on filling as slower sources answer.
const WAIT_WITH_WINDOWS: Duration = Duration::from_secs(4);
/// Longer than a node waits for a peer.
const WAIT_WITHOUT: Duration = Duration::from_secs(45);

impl Context {
    /// Lists again what is not fresh. A source that has not answered in time is `loading` in the page.
    pub async fn content(&self, query: ContentQuery) -> Result<ContentPage, ToolError> {
        self.open(Category::Media)?;
        let content = self.assistant.content();
        let wait = if self.has_windows() { WAIT_WITH_WINDOWS } else { WAIT_WITHOUT };
        tokio::time::timeout(wait, content.refresh(&self.record, false)).await.unwrap_or(Ok(()))?;
        let query = ContentQuery { node: Some(self.record.name.clone()), ..query };
        Ok(content.page(std::slice::from_ref(&self.record), query).await?)
    }

    /// False for a token, whose calls must not change what the owner is looking at.
    pub fn may_show(&self) -> bool {
        self.has_windows() && self.request.audience.token().is_none()
    }
}
