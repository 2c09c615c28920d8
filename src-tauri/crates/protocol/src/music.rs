//! The music library as a door sees it. Its strings come from tags, so a door shows them as plain text.

use crate::reading::Spot;

/// The most items that one request for a page returns.
pub const MAX_PAGE_ITEMS: u32 = 10_000;

wire! {
    /// Kept when a file is moved, renamed or retagged, and never given to another track.
    #[derive(Copy, Eq, Hash)]
    pub struct TrackId(pub i64);

    /// Kept for as long as most of the album's tracks stay together.
    #[derive(Copy, Eq, Hash)]
    pub struct AlbumId(pub i64);

    /// Follows from the name, whatever its letter case and spacing.
    #[derive(Copy, Eq, Hash)]
    pub struct ArtistId(pub i64);

    #[derive(Default)]
    pub struct MusicQuery {
        /// `null` means every node whose media is open.
        pub node: Option<String>,
        /// Words that must all be found, anywhere in a name. Empty lists everything.
        pub text: String,
        /// For tracks and albums. Without one they go by artist, or for a search best first.
        #[ts(optional)]
        pub order: Option<MusicOrder>,
        pub offset: u32,
        pub limit: u32,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum MusicOrder {
        Title,
        /// The latest release first.
        Year,
        /// The album that was indexed last comes first.
        Added,
    }

    pub struct MusicPage<T> {
        pub items: Vec<T>,
        /// On all pages together.
        pub total: u32,
    }

    pub struct Track {
        pub id: TrackId,
        pub node: String,
        /// That of the first source.
        pub path: String,
        pub title: String,
        pub artists: Vec<String>,
        pub album: String,
        pub album_id: AlbumId,
        pub album_artist: Option<String>,
        pub track: Option<u32>,
        pub disc: Option<u32>,
        pub year: Option<u32>,
        pub duration_secs: Option<f64>,
        pub genres: Vec<String>,
        /// It is an episode, which starts where it was left.
        pub podcast: bool,
        pub compilation: bool,
        /// False while its drive is unplugged or its node is offline.
        pub available: bool,
        /// Its copies, lossless ones first.
        pub sources: Vec<TrackSource>,
        pub sort: SortNames,
        pub musicbrainz: MusicBrainzIds,
        pub replay_gain: ReplayGain,
    }

    pub struct TrackSource {
        pub origin: MusicOrigin,
        /// Absolute on this computer; on a node, from the top of its files or of its purchases.
        pub path: String,
        /// The extension, in lower case.
        pub format: String,
        pub size_bytes: Option<u64>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum MusicOrigin { Folder, Node, Purchase }

    #[derive(Default)]
    pub struct SortNames {
        pub title: Option<String>,
        pub artist: Option<String>,
        pub album: Option<String>,
        pub album_artist: Option<String>,
    }

    #[derive(Default)]
    pub struct MusicBrainzIds {
        pub recording: Option<String>,
        pub track: Option<String>,
        pub release: Option<String>,
        pub release_group: Option<String>,
        pub artist: Option<String>,
        pub album_artist: Option<String>,
    }

    /// Gains are in dB.
    #[derive(Default)]
    pub struct ReplayGain {
        pub track_gain: Option<f64>,
        pub track_peak: Option<f64>,
        pub album_gain: Option<f64>,
        pub album_peak: Option<f64>,
    }

    pub struct Album {
        pub id: AlbumId,
        pub node: String,
        pub title: String,
        pub artist: Option<String>,
        pub year: Option<u32>,
        pub compilation: bool,
        pub tracks: u32,
        pub discs: u32,
        pub duration_secs: f64,
        pub available: bool,
    }

    pub struct Artist {
        pub id: ArtistId,
        pub name: String,
        pub albums: u32,
        pub tracks: u32,
    }

    pub struct MusicStatus {
        pub scan: Option<ScanProgress>,
        pub places: Vec<MusicPlace>,
    }

    #[derive(Copy, Eq)]
    pub struct ScanProgress {
        pub found: u32,
        /// `null` while files are still being found.
        pub to_read: Option<u32>,
        pub read: u32,
    }

    /// One folder of this computer, or a node's music or purchases, as the last scan left it.
    pub struct MusicPlace {
        pub node: String,
        pub origin: MusicOrigin,
        pub path: String,
        pub tracks: u32,
        pub albums: u32,
        /// Why its tracks are unavailable.
        pub problem: Option<String>,
        pub skipped: Vec<SkippedFile>,
        /// How many more were skipped than are listed.
        pub more_skipped: u32,
    }

    pub struct SkippedFile {
        pub path: String,
        pub reason: String,
    }

    #[derive(Default)]
    pub struct ScanReport {
        /// The files whose tags were read, because they were new or had changed.
        pub read: u32,
        pub places: Vec<MusicPlace>,
    }
}

impl Track {
    /// As "3:07" or "1:15:03".
    pub fn length(&self) -> Option<String> {
        self.duration_secs.map(|seconds| Spot::Second(seconds.round() as u32).to_string())
    }
}
