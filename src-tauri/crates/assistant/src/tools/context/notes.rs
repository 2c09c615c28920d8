use skerry_protocol::{Category, Note, NoteId};

use super::{Context, ToolError};

/// A tool gets a note as it gets a file: with handles for addresses. The Notes view has it as written.
impl Context {
    pub fn notes(&self, query: &str) -> Result<Vec<Note>, ToolError> {
        self.open(Category::Notes)?;
        Ok(self
            .assistant
            .store
            .notes(&self.record.id, query)?
            .into_iter()
            .map(|note| self.with_handles(note))
            .collect())
    }

    pub fn note(&self, id: NoteId) -> Result<Note, ToolError> {
        self.open(Category::Notes)?;
        Ok(self.with_handles(self.assistant.store.note(&self.record.id, id)?))
    }

    fn with_handles(&self, note: Note) -> Note {
        let [title, text] =
            [&note.title, &note.text].map(|part| self.assistant.scrubber.outside_text(part).into_owned());
        Note { title, text, ..note }
    }
}
