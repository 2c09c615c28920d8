//! Searching inside documents, as a door sees it. The strings come from files, so a door shows them as plain text.

use crate::{Millis, Playable, ScanProgress, SkippedFile};

wire! {
    /// A place in a document that a tool returned.
    pub struct Citation {
        /// Such as `cite:3f9a1c`. A model's link leads here only if it has exactly this address.
        pub link: String,
        pub node: String,
        /// With `offset`, the arguments of the `file_read` that starts here.
        pub path: String,
        pub offset: u32,
        /// Such as "page 3".
        pub spot: Option<String>,
        /// The document's own text from `offset` on. Empty where all of it is meant.
        pub quote: String,
        /// For subtitles that lie beside their film.
        pub scene: Option<Scene>,
    }

    pub struct Scene {
        pub film: Playable,
        pub at_seconds: u32,
    }

    pub struct Passage {
        pub title: String,
        /// Its pieces are plain and matched by turns, starting with a plain one.
        pub snippet: Vec<String>,
        pub citation: Citation,
    }

    pub struct DocumentStatus {
        pub scan: Option<ScanProgress>,
        pub places: Vec<DocumentPlace>,
    }

    /// One folder whose documents are searched inside, as the last scan left it.
    #[derive(Default)]
    pub struct DocumentPlace {
        pub node: String,
        /// Absolute on this computer, and from the top folder on a node.
        pub folder: String,
        /// `null` until a scan has finished.
        pub scanned_at: Option<Millis>,
        pub documents: u32,
        /// Why it is left out of searches now.
        pub problem: Option<String>,
        pub unreadable: Vec<SkippedFile>,
        pub more_unreadable: u32,
    }
}
