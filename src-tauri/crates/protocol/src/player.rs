//! The player's queue, playlists and subtitles. Their strings are outside text, so a door shows them as plain text.

use crate::{MediaKind, MediaRef, Millis, Playable, Track};

/// In the queue, and in one playlist.
pub const MAX_LIST_ITEMS: usize = 10_000;

wire! {
    #[derive(Copy, Eq, Hash)]
    pub struct PlaylistId(pub i64);

    pub struct Playlist {
        pub id: PlaylistId,
        pub name: String,
        pub length: u32,
        pub changed_at: Millis,
    }

    /// What a playlist was before a change.
    pub struct PlaylistVersion {
        pub version: i64,
        pub playlist: Playlist,
        /// Whether the playlist is gone now.
        pub deleted: bool,
    }

    /// Places count from 0, and count withheld items too.
    #[serde(tag = "edit", rename_all = "snake_case")]
    pub enum PlaylistEdit {
        Rename { name: String },
        Add { items: Vec<Playable> },
        Remove { at: u32 },
        Move { from: u32, to: u32 },
        Delete,
    }

    pub struct Queued {
        /// Unique in the queue. Sorting by it undoes a shuffle.
        pub place: u32,
        pub item: Playable,
        /// Only the part that a seller gives away.
        pub preview: bool,
    }

    pub struct Playback {
        /// The `place` of what is in the bar.
        pub current: Option<u32>,
        pub position_secs: f64,
        /// 0 if it is not known.
        pub duration_secs: f64,
        /// From 0 to 1.
        pub volume: f64,
        pub shuffle: bool,
        pub repeat: Repeat,
        pub replay_gain: bool,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Repeat { Off, All, One }

    pub struct PlayerState {
        /// In playing order.
        pub queue: Vec<Queued>,
        pub playback: Playback,
    }

    #[derive(Copy)]
    pub struct ResumePoint {
        pub position_secs: f64,
        pub duration_secs: f64,
    }

    #[derive(Copy, Eq, schemars::JsonSchema)]
    #[serde(rename_all = "snake_case")]
    pub enum PlayerOrder { Pause, Resume, Next, Previous }

    /// One file beside a film.
    pub struct Subtitles {
        /// What its name adds to the film's, such as `en`.
        pub label: String,
        /// In the order of their starts.
        pub cues: Vec<Cue>,
        /// Why it has no cues.
        pub problem: Option<String>,
    }

    pub struct Cue {
        pub start_ms: i64,
        pub end_ms: i64,
        pub text: String,
    }
}

impl Playlist {
    pub fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.trim().to_lowercase()
    }
}

impl Track {
    pub fn playable(self) -> Playable {
        Playable {
            media: MediaRef::Track { id: self.id },
            kind: if self.podcast { MediaKind::Podcast } else { MediaKind::Song },
            artist: Some(self.artists.join(", ")).filter(|artists| !artists.is_empty()),
            album: Some(self.album_id),
            file_name: self.path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned(),
            title: self.title,
        }
    }
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            current: None,
            position_secs: 0.0,
            duration_secs: 0.0,
            volume: 1.0,
            shuffle: false,
            repeat: Repeat::Off,
            replay_gain: true,
        }
    }
}
