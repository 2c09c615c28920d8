//! The lines of a backup. Every later version must read these as they are, so a change that an
//! older reader would misread raises [`VERSION`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skerry_assistant::{HarmlessPreferences, quoted};
use skerry_protocol::{BackupCounts, MediaRef, Millis};
use skerry_store::{PortableChat, PortableNote, PortablePlaylist, name_key};

use super::set_up::Step;

pub const FORMAT: &str = "skerry-backup";
pub const VERSION: u32 = 1;

/// The first line.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub format: String,
    pub version: u32,
    pub made_at: Millis,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Settings(HarmlessPreferences),
    SetUp(Vec<Step>),
    Skill {
        name: String,
        text: String,
    },
    Note(PortableNote),
    Playlist(PortablePlaylist),
    Chat(Box<PortableChat>),
    /// The last line, without which the file was cut short.
    End {},
}

impl Entry {
    pub fn count_in(&self, counts: &mut BackupCounts) {
        match self {
            Self::Skill { .. } => counts.skills += 1,
            Self::Note(_) => counts.notes += 1,
            Self::Playlist(_) => counts.playlists += 1,
            Self::Chat(_) => counts.chats += 1,
            Self::Settings(_) | Self::SetUp(_) | Self::End {} => {}
        }
    }

    /// For the start of a sentence.
    pub fn title(&self) -> String {
        match self {
            Self::Skill { name, .. } => format!("The skill {}", quoted(name)),
            Self::Note(note) => format!("The note {}", quoted(&note.title)),
            Self::Playlist(playlist) => format!("The playlist {}", quoted(&playlist.name)),
            Self::Chat(chat) => format!("The chat {}", quoted(&chat.id)),
            Self::Settings(_) | Self::SetUp(_) | Self::End {} => "A part of the settings".to_owned(),
        }
    }

    /// The nodes that it came from, by their [`name_key`].
    pub fn nodes(&self) -> BTreeMap<String, &str> {
        let names: Vec<&String> = match self {
            Self::Note(note) => vec![&note.node],
            Self::Playlist(playlist) => {
                playlist.items.iter().filter_map(|item| node_of(&item.media)).collect()
            }
            Self::Chat(chat) => {
                let sources = chat.messages.iter().flat_map(|message| &message.sources);
                let sources = sources.chain(&chat.summary_sources).map(|(node, _)| node);
                sources.chain([&chat.node]).flatten().collect()
            }
            Self::Settings(_) | Self::SetUp(_) | Self::Skill { .. } | Self::End {} => Vec::new(),
        };
        names.into_iter().map(|name| (name_key(name), name.as_str())).collect()
    }
}

fn node_of(media: &MediaRef) -> Option<&String> {
    match media {
        MediaRef::File { node, .. } | MediaRef::Shared { node, .. } | MediaRef::Peer { node, .. } => {
            Some(node)
        }
        MediaRef::Track { .. } | MediaRef::Owned { .. } => None,
    }
}
