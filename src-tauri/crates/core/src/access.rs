//! Changes of grants. Narrowing takes effect at once; widening may need the owner's yes.

use skerry_protocol::{Access, Category, Change, ErrorCode, Problem, Reply, Stake, Update, Wording};
use skerry_store::NodeRecord;

use crate::Door;

impl Door {
    pub(crate) async fn change_access(
        &self,
        node: Option<&str>,
        categories: &[Category],
        access: Access,
    ) -> Reply<()> {
        let node = self.core.record(node)?;
        if let Some(wording) = self.widening(&node, categories, access) {
            self.confirm_unless_trusted(wording).await?;
        }
        self.apply_access(&node, categories, access)
    }

    /// For a refusal's "open it" button. It always asks, and never narrows.
    pub(crate) async fn offer_access(&self, node: &str, category: Category, access: Access) -> Reply<()> {
        let node = self.core.record(Some(node))?;
        let Some(wording) = self.widening(&node, &[category], access) else { return Ok(()) };
        self.confirm(wording).await?;
        self.apply_access(&node, &[category], access)
    }

    /// `None` if nothing would be more open than it is.
    fn widening(&self, node: &NodeRecord, categories: &[Category], access: Access) -> Option<Wording> {
        let chosen = || Category::ALL.into_iter().filter(|category| categories.contains(category));
        let wider: Vec<_> = chosen().filter(|&category| node.grants.access(category) < access).collect();
        let title = match wider[..] {
            [] => return None,
            [category] => format!("Open {}?", category.title()),
            _ => format!("Open {} categories?", wider.len()),
        };
        let change = |category: Category| Change {
            what: category.title().to_owned(),
            from: describe(node.grants.access(category)).to_owned(),
            to: describe(access).to_owned(),
        };
        let audience = match access {
            Access::Cloud => "A model outside this computer will be sent this when you chat with one.",
            Access::Local | Access::Closed => "Only your screen and models on this computer will see it.",
        };
        let shared = wider.iter().map(|category| match wider.len() {
            1 => category.shares().to_owned(),
            _ => format!("{}: {}", category.title(), category.shares()),
        });
        Some(Wording {
            node: Some(node.name.clone()),
            changes: chosen()
                .filter(|&category| node.grants.access(category) != access)
                .map(change)
                .collect(),
            consequences: shared.chain([audience.to_owned()]).collect(),
            ..self.question(Stake::Access, title, "Open")
        })
    }

    fn apply_access(&self, shown: &NodeRecord, categories: &[Category], access: Access) -> Reply<()> {
        let assistant = &self.core.assistant;
        let is_widening = categories.iter().any(|&category| shown.grants.access(category) < access);
        if is_widening && assistant.fleet.nodes()?.get(&shown.id) != Some(shown) {
            let message =
                "The node's access changed while you were deciding, so nothing was opened. Ask again.";
            return Err(Problem::new(ErrorCode::Declined, message));
        }
        assistant.store.set_access(&shown.id, categories, access)?;
        assistant.fleet.announce_change();
        self.core.update(Update::Refresh);
        Ok(())
    }
}

pub(crate) fn closed(category: Category, place: &str) -> Problem {
    Problem::new(
        ErrorCode::Closed,
        format!("The {category} category on {place} is closed. Open it to carry on."),
    )
}

fn describe(access: Access) -> &'static str {
    match access {
        Access::Closed => "Closed",
        Access::Local => "Local",
        Access::Cloud => "Cloud",
    }
}
