//! The nodes as a token has them. Its scope is not checked beside the grants: it narrows the copy of
//! them that every check reads, so a node outside it does not exist, and a category outside it is closed.

use skerry_protocol::{Category, ErrorCode, Problem, Reply, ToolInfo};
use skerry_store::TokenId;

use crate::{
    Assistant, Audience, Caller, Nodes,
    tools::{self, Tool},
    words::{listed, quoted},
};

impl Assistant {
    /// Read it anew for each decision. It fails once the audience's token is revoked.
    pub(crate) fn nodes_for(&self, audience: &Audience) -> Reply<Nodes> {
        let Some(id) = audience.token() else { return self.fleet.nodes() };
        self.fleet.nodes_of(&self.tokens.get(id)?)?.ok_or_else(|| {
            Problem::new(ErrorCode::Closed, "This token's nodes have all been removed. Give it another.")
        })
    }

    /// For a confirmation's "who asks".
    pub(crate) fn name_of(&self, caller: Caller) -> String {
        match caller.token().map(|id| self.tokens.get(id)) {
            Some(Ok(token)) => format!("The token {}", quoted(&token.name)),
            Some(Err(_)) | None => caller.name().to_owned(),
        }
    }

    /// Those that work for it now on any of its nodes.
    pub fn tools_of_token(&self, id: TokenId) -> Reply<Vec<ToolInfo>> {
        let audience = Audience::LOCAL.serving(Caller::Token(id));
        let nodes = self.nodes_for(&audience)?;
        let describe = |tool: &Tool| {
            let able: Vec<_> = nodes
                .all()
                .iter()
                .filter(|node| tool.served_by(node) && tool.is_open(node, &audience))
                .collect();
            let mut info = tool.info(able.first()?);
            let has_choice = tool.touches_node() && nodes.all().len() > 1;
            let is_open = |category: Category| able.iter().any(|node| audience.sees(node, category));
            info.schema = tool.schema().to_json(has_choice, &is_open);
            if has_choice {
                let names: Vec<_> = able.iter().map(|node| quoted(&node.name)).collect();
                let (names, default) = (listed(&names, names.len()), quoted(&nodes.current().name));
                let all = if tool.writes() { "" } else { " \"all\" asks each." };
                info.schema["properties"]["node"]["description"] =
                    format!("It works on {names}. The default is {default}.{all}").into();
            }
            Some(info)
        };
        Ok(tools::all().iter().filter(|tool| nodes.allows(tool)).filter_map(describe).collect())
    }
}
