use skerry_protocol::{Category, Note, NoteId};

use super::{Context, ToolError};

impl Context {
    pub fn notes(&self, query: &str) -> Result<Vec<Note>, ToolError> {
        self.open(Category::Notes)?;
        Ok(self.assistant.store.notes(&self.record.id, query)?)
    }

    pub fn note(&self, id: NoteId) -> Result<Note, ToolError> {
        self.open(Category::Notes)?;
        Ok(self.assistant.store.note(&self.record.id, id)?)
    }
}
