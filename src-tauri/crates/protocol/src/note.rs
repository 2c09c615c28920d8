//! Notes are Skerry's own, kept per node.

use crate::Millis;

pub type NoteId = i64;

pub const MAX_NOTE_BYTES: usize = 48 * 1024;

wire! {
    pub struct Note {
        pub id: NoteId,
        pub title: String,
        pub text: String,
        pub changed_at: Millis,
    }

    /// What a note said before it was changed or deleted.
    pub struct NoteVersion {
        pub version: i64,
        /// Whether the note itself is deleted now.
        pub deleted: bool,
        pub note: Note,
    }

    pub struct NoteDraft {
        /// `null` for a new note.
        pub id: Option<NoteId>,
        pub title: String,
        pub text: String,
        /// Save it with any secret taken out, instead of failing with `holds_secret`.
        pub redact: bool,
    }
}
