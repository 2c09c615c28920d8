//! How long chats are kept, the bin, and deleting for good.

use crate::{ChatId, Millis, NoteId, PlaylistId};

pub const MAX_KEEP_DAYS: u32 = 36_500;

wire! {
    pub struct History {
        /// A chat that is unused for longer goes to the bin. `null` keeps chats forever.
        pub keep_days: Option<u32>,
        /// The latest deletion first.
        pub bin: Vec<Binned>,
        /// How many it holds, listed or not.
        pub in_bin: u32,
        /// For `empty_bin`, so that what is deleted after this listing stays.
        pub as_of: Millis,
    }

    pub struct Binned {
        pub item: Erasable,
        /// `null` while its category is closed.
        pub title: Option<String>,
        pub deleted_at: Millis,
        /// It is here by its age, and not because anyone deleted it.
        pub aged_out: bool,
    }

    #[serde(tag = "kind", content = "id", rename_all = "snake_case")]
    pub enum Erasable {
        Chat(ChatId),
        Note(NoteId),
        Playlist(PlaylistId),
        /// A file that was bought and is whole.
        Purchase(i64),
    }
}

impl Erasable {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Chat(_) => "chat",
            Self::Note(_) => "note",
            Self::Playlist(_) => "playlist",
            Self::Purchase(_) => "bought file",
        }
    }
}
