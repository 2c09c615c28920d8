//! Films, audio, images and shared files as a door sees them. Their strings may be a peer's, so a
//! door shows them as plain text.

use crate::{AlbumId, Millis, TrackId};

wire! {
    /// Holds no onion name, address or credential.
    #[derive(Eq, Hash)]
    #[serde(tag = "from", rename_all = "snake_case")]
    pub enum MediaRef {
        /// In the music index.
        Track { id: TrackId },
        /// In a picked folder or the node's File Browser. The path is as the files tools give it.
        File { node: String, path: String },
        /// Offered by the node itself.
        Shared { node: String, id: String },
        /// `peer` is a local handle.
        Peer { node: String, peer: String, id: String },
        /// Bought, and stored by Skerry.
        Owned { id: i64 },
    }

    #[derive(Copy, Eq, Hash)]
    #[serde(rename_all = "snake_case")]
    pub enum MediaKind { Film, Song, Podcast, Image, File }

    pub struct Playable {
        pub media: MediaRef,
        pub kind: MediaKind,
        pub title: String,
        pub artist: Option<String>,
        pub album: Option<AlbumId>,
        pub file_name: String,
    }

    pub struct ContentItem {
        /// Unique among all items, and the same in the next listing.
        pub key: String,
        /// `null` for an IndeeHub film, which only `open_indeehub` can show.
        pub media: Option<MediaRef>,
        pub kind: MediaKind,
        pub title: String,
        pub year: Option<u32>,
        pub artist: Option<String>,
        /// For an indexed podcast, whose cover is its album's.
        pub album: Option<AlbumId>,
        /// The folder that it is in, or a podcast's show.
        pub collection: Option<String>,
        pub description: Option<String>,
        /// Empty for an IndeeHub film.
        pub file_name: String,
        pub size_bytes: Option<u64>,
        pub duration_secs: Option<f64>,
        pub added: Option<Millis>,
        pub price: Price,
        pub artwork: Option<ArtworkRef>,
        /// The id of its [`ContentSource`].
        pub source: String,
    }

    #[derive(Copy, Eq)]
    #[serde(tag = "state", rename_all = "snake_case")]
    pub enum Price {
        Free,
        /// The owner's own item, for which others pay. It is never locked.
        Selling { sats: u64 },
        /// `lightning` is false if the seller takes only payments that Skerry cannot make.
        Locked { sats: u64, lightning: bool },
        Owned,
    }

    /// A picture of which the core makes a thumbnail.
    #[derive(Eq, Hash)]
    #[serde(tag = "of", rename_all = "snake_case")]
    pub enum ArtworkRef {
        /// An image itself, or the poster beside a film. A locked one comes blurred.
        Picture { media: MediaRef },
        Indeehub { node: String, id: String },
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[serde(rename_all = "snake_case")]
    pub enum ContentOrigin {
        /// This computer's folders.
        Local,
        /// A node's files, and what it shares.
        Node,
        Owned,
        Indeehub,
        Peer,
    }

    /// One place that is listed by itself, such as one peer.
    pub struct ContentSource {
        pub id: String,
        /// `null` for what was bought through a node that has been removed.
        pub node: Option<String>,
        pub origin: ContentOrigin,
        /// For a badge: "This computer (Videos)", the node's name, "IndeeHub", or the peer's own choice.
        pub name: String,
        pub state: SourceState,
        /// Why it is unreachable or failed, or why its listing is not whole.
        pub problem: Option<String>,
        /// When the items shown were listed. `null` if it has never answered.
        pub listed_at: Option<Millis>,
        /// How many of its items have the query's kind and words.
        pub items: u32,
    }

    /// In every state, the last listing is still shown.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum SourceState { Loading, Ready, Unreachable, Failed }

    #[derive(Default)]
    pub struct ContentQuery {
        /// `null` means every node whose media is open.
        pub node: Option<String>,
        /// `null` means all. Indexed songs are not among them: `music_tracks` has those.
        pub kind: Option<MediaKind>,
        /// Words that must all be found. Empty lists everything.
        pub text: String,
        pub origin: Option<ContentOrigin>,
        /// The id of one source.
        pub source: Option<String>,
        pub sort: ContentSort,
        pub offset: u32,
        pub limit: u32,
    }

    /// All but `title` and `name` put the greatest first, and items without that figure last.
    #[derive(Copy, Eq, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum ContentSort {
        #[default]
        Title,
        Name,
        Added,
        Year,
        Size,
    }

    pub struct ContentPage {
        pub items: Vec<ContentItem>,
        /// On all pages together.
        pub total: u32,
        /// All that can hold the kind, whichever `origin` or `source` was asked for.
        pub sources: Vec<ContentSource>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Grid {
        Films,
        Albums,
        Artists,
        Songs,
        Podcasts,
        Images,
        /// Shows items of every kind.
        Files,
    }
}

impl ContentItem {
    /// `None` for what is locked, or has no stream.
    pub fn playable(&self) -> Option<Playable> {
        let media = self.media.clone().filter(|_| !matches!(self.price, Price::Locked { .. }))?;
        let Self { kind, title, artist, album, file_name, .. } = self.clone();
        Some(Playable { media, kind, title, artist, album, file_name })
    }
}

/// Audio is a podcast if it has that genre, or lies below a folder of that name.
pub fn is_podcast(path: &str, genres: &[String]) -> bool {
    let folders = path.rsplit(['/', '\\']).skip(1);
    folders.chain(genres.iter().map(String::as_str)).any(names_podcasts)
}

pub fn names_podcasts(word: &str) -> bool {
    ["podcast", "podcasts"].iter().any(|name| name.eq_ignore_ascii_case(word))
}
