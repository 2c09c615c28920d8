use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use skerry_protocol::Category;

use crate::NodeId;

/// The nodes and categories that a text was made from.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sources(BTreeSet<(NodeId, Category)>);

impl Sources {
    pub fn of(node: &NodeId, category: Category) -> Self {
        Self(BTreeSet::from([(node.clone(), category)]))
    }

    pub fn add(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    pub fn iter(&self) -> impl Iterator<Item = (&NodeId, Category)> {
        self.0.iter().map(|(node, category)| (node, *category))
    }
}
