//! Notes as the owner edits them by hand, which needs no confirmation because it can be undone.

use skerry_assistant::check_note;
use skerry_protocol::{Category, ErrorCode, Note, NoteDraft, Problem, Reply, Update};
use skerry_store::{NodeId, Store, StoreError};

use crate::{Core, access::closed};

impl Core {
    pub(crate) fn read_notes<T>(
        &self,
        node: Option<&str>,
        read: impl FnOnce(&Store, &NodeId) -> Result<T, StoreError>,
    ) -> Reply<T> {
        let node = self.record(node)?;
        if !node.is_open(Category::Notes) {
            return Err(closed(Category::Notes, &node.name));
        }
        Ok(read(&self.assistant.store, &node.id)?)
    }

    pub(crate) fn change_notes<T>(
        &self,
        node: Option<&str>,
        change: impl FnOnce(&Store, &NodeId) -> Result<T, StoreError>,
    ) -> Reply<T> {
        let node = self.record(node)?.name;
        let result = self.read_notes(Some(&node), change)?;
        self.update(Update::Notes { node });
        Ok(result)
    }

    /// A secret may not enter the database, and dropping it unasked would lose what the owner wrote.
    pub(crate) fn save_note(&self, node: Option<&str>, draft: &NoteDraft) -> Reply<Note> {
        check_note(&draft.title, &draft.text)?;
        let [title, text] = [&draft.title, &draft.text].map(|part| self.assistant.scrubber.secrets(part));
        if !draft.redact && (title != draft.title || text != draft.text) {
            let line = text.lines().zip(draft.text.lines()).position(|(safe, typed)| safe != typed);
            let place = line.map_or("The title".to_owned(), |line| format!("Line {}", line + 1));
            let message = format!(
                "{place} looks like a secret, and notes are no safe place for one. Remove it, or save without it."
            );
            return Err(Problem::new(ErrorCode::HoldsSecret, message));
        }
        self.change_notes(node, |store, node| store.save_note(node, draft.id, title.trim(), &text))
    }
}
