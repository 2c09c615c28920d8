//! Films, podcasts, images and shared files as a door may see them.

use futures::future::try_join_all;
use skerry_assistant::Effect;
use skerry_nodes::Node;
use skerry_protocol::{ContentPage, ContentQuery, ErrorCode, Problem, Reply};
use skerry_store::NodeRecord;

use crate::Door;

impl Door {
    pub(crate) async fn read_content(&self, query: ContentQuery) -> Reply<ContentPage> {
        let nodes = self.content_nodes(query.node.as_deref())?;
        self.core.assistant.content().page(&nodes, query).await
    }

    pub(crate) async fn list_content_again(&self, node: Option<&str>, force: bool) -> Reply<()> {
        let (nodes, content) = (self.content_nodes(node)?, self.core.assistant.content());
        try_join_all(nodes.iter().map(|node| content.refresh(node, force))).await.map(drop)
    }

    /// No grant could bring back what was bought through a removed node, so that needs none.
    fn content_nodes(&self, name: Option<&str>) -> Reply<Vec<NodeRecord>> {
        match self.music_nodes(name) {
            Err(_) if name.is_none() && self.core.assistant.content().has_orphans()? => Ok(Vec::new()),
            nodes => nodes,
        }
    }

    /// The core builds the address on the node's own host, so it is not confirmed.
    pub(crate) fn show_indeehub(&self, node: &str) -> Reply<()> {
        let assistant = &self.core.assistant;
        let client = assistant.fleet.client(&self.music_nodes(Some(node))?[0])?;
        let Node::Archipelago(client) = &*client else {
            return Err(Problem::new(ErrorCode::Invalid, "Only an Archipelago node has IndeeHub. Name one."));
        };
        assistant.screen.effect(Effect::OpenLink(client.reads().indeehub_page()));
        Ok(())
    }
}
