//! Who gets to read a result. Every check of a grant asks this.

use skerry_models::Model;
use skerry_protocol::{Access, Category};
use skerry_store::{NodeId, NodeRecord, TokenId};

use crate::Caller;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Audience {
    place: Place,
    /// Its scope narrows the nodes that `Assistant::nodes_for` gives, and so all that is asked here.
    token: Option<TokenId>,
}

#[derive(Debug, Clone, PartialEq)]
enum Place {
    ThisComputer,
    /// A node's own model, which is local for that node's data alone.
    Node(NodeId),
    Outside,
}

impl Audience {
    /// The owner's screen, and models on this computer.
    pub const LOCAL: Self = Self { place: Place::ThisComputer, token: None };
    pub const OUTSIDE: Self = Self { place: Place::Outside, token: None };

    /// `node` is the one whose Ollama serves the model, if any.
    pub fn of(model: &Model, node: Option<&NodeId>) -> Self {
        let place = match node {
            _ if !model.info().local => Place::Outside,
            Some(node) => Place::Node(node.clone()),
            None => Place::ThisComputer,
        };
        Self { place, token: None }
    }

    pub fn serving(self, caller: Caller) -> Self {
        Self { token: caller.token(), ..self }
    }

    pub fn token(&self) -> Option<TokenId> {
        self.token
    }

    /// How far a category of this node must be open.
    pub fn needs(&self, node: &NodeId) -> Access {
        match &self.place {
            Place::ThisComputer => Access::Local,
            Place::Node(own) if own == node => Access::Local,
            Place::Node(_) | Place::Outside => Access::Cloud,
        }
    }

    pub fn sees(&self, node: &NodeRecord, category: Category) -> bool {
        node.grants.access(category) >= self.needs(&node.id)
    }
}
