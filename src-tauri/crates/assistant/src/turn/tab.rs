//! What a turn's paid requests have cost, for showing. However the turn ends, it says so.

use std::sync::Arc;

use parking_lot::Mutex;
use skerry_protocol::{Author, Cost};

use super::Ending;

#[derive(Clone, Default)]
pub(super) struct Tab(Arc<Mutex<Vec<Cost>>>);

impl Tab {
    /// Before a request is sent, since a turn that is stopped hears no bill.
    pub fn expect(&self, provider: &str, msat: u64) {
        self.0.lock().push(Cost { provider: provider.to_owned(), msat, estimated: true });
    }

    /// Puts the bill in the last estimate's place. `None` is for a request that was not served.
    pub fn correct(&self, billed_msat: Option<u64>) {
        let mut costs = self.0.lock();
        let corrected =
            costs.pop().zip(billed_msat).map(|(cost, msat)| Cost { msat, estimated: false, ..cost });
        costs.extend(corrected);
    }

    pub fn added_to(&self, mut ending: Ending) -> Ending {
        match &mut ending {
            Ending::Reply { draft, .. } if draft.by == Author::Instant => {
                draft.text = self.after(&draft.text)
            }
            Ending::Reply { draft, .. } => self.sign(&mut draft.by),
            Ending::Question { question, .. } => {
                question.text = self.after(&question.text);
                self.sign(&mut question.by);
            }
        }
        ending
    }

    pub fn sign(&self, by: &mut Author) {
        if let Author::Model { cost, .. } = by {
            *cost = self.total().map(Box::new);
        }
    }

    /// For an ending that no model signs.
    pub fn after(&self, text: &str) -> String {
        self.total().map_or_else(|| text.to_owned(), |cost| format!("{text} This turn cost {cost}."))
    }

    fn total(&self) -> Option<Cost> {
        self.0.lock().iter().cloned().reduce(|sum, next| Cost {
            msat: sum.msat.saturating_add(next.msat),
            estimated: sum.estimated || next.estimated,
            ..next
        })
    }
}
