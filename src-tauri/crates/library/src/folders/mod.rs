//! Lists and watches a tree of files, whatever they hold.

mod control;
mod local;
mod reader;
mod source;
mod watch;

pub use control::ScanControl;
pub use local::LocalFolder;
pub(crate) use reader::Reader;
pub use source::{Dir, Entry, ReadAt, Source, Tree, joined, split_path};
pub(crate) use source::{extension, is_below};
pub use watch::Watcher;
