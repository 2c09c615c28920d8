//! Playing, saving and buying media. Names are a node's or a peer's, so a door shows them as plain text.

use crate::{AlbumId, ArtworkRef, MediaRef, Millis, Problem, QrCode};

/// In one request.
pub const MAX_MEDIA_ADDRESSES: usize = 500;

wire! {
    #[derive(Eq, Hash)]
    #[serde(tag = "use", rename_all = "snake_case")]
    pub enum MediaUse {
        /// Audio, video or an image, whole.
        Play { media: MediaRef },
        /// What a peer shows of a priced item: its start, or the image blurred.
        Preview { media: MediaRef },
        Cover { album: AlbumId },
        Artwork { artwork: ArtworkRef },
    }

    #[serde(tag = "state", rename_all = "snake_case")]
    pub enum MediaAddress {
        /// On loopback. It lapses after hours unused, and dies when its category closes.
        Ready { url: String },
        Refused { problem: Problem },
    }

    #[derive(Copy, Eq)]
    pub struct SaveId(pub u32);

    /// A file on its way into a folder that the owner chose.
    pub struct Save {
        pub id: SaveId,
        pub media: MediaRef,
        /// Once saved, the name that it got.
        pub file_name: String,
        pub state: SaveState,
    }

    #[serde(tag = "state", rename_all = "snake_case")]
    pub enum SaveState {
        Running { progress: Received },
        /// `resume_save` carries on from where it stopped.
        Stopped { problem: Problem },
        Saved,
    }

    #[derive(Copy, Eq, Default)]
    pub struct Received {
        pub bytes: u64,
        /// 0 until it is known.
        pub total_bytes: u64,
    }

    pub struct Offer {
        pub media: MediaRef,
        pub node: String,
        pub seller: String,
        pub file_name: String,
        pub size_bytes: u64,
        pub price_sats: u64,
    }

    pub struct Purchases {
        /// What was last asked for. No invoice exists for it yet.
        pub offer: Option<Offer>,
        /// Newest first.
        pub purchases: Vec<Purchase>,
    }

    pub struct Purchase {
        /// Also that of its `MediaRef::Owned`.
        pub id: i64,
        pub at: Millis,
        #[serde(flatten)]
        pub offer: Offer,
        pub stage: PurchaseStage,
        /// What holds it up. Skerry keeps trying.
        pub problem: Option<Problem>,
    }

    #[serde(tag = "stage", rename_all = "snake_case")]
    pub enum PurchaseStage {
        /// The seller has yet to say whether it is paid.
        Checking,
        Unpaid { invoice: String, code: QrCode, expires_at: Millis },
        /// The invoice expired or was cancelled, and the seller has seen no payment.
        Lapsed,
        Fetching { progress: Received },
        Owned,
    }
}
