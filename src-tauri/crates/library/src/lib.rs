//! Indexes of what is in the owner's folders and on their nodes.
//!
//! [`folders`] walks and watches, and knows nothing of music. [`music`] and [`documents`] build their
//! indexes from that. None knows of grants: a caller names the roots that it may see. No indexed file is ever written to.

mod database;
mod digest;
pub mod documents;
mod error;
pub mod folders;
pub mod music;
pub mod subtitles;
pub mod text;
mod thumbnails;

pub use error::LibraryError;
pub use thumbnails::{Focus, Thumbnail};
