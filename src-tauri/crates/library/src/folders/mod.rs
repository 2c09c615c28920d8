//! Lists and watches a tree of files, whatever they hold.

mod control;
mod local;
mod reader;
mod source;
mod watch;

pub use control::ScanControl;
pub(crate) use control::scan_threads;
pub use local::LocalFolder;
pub(crate) use reader::Reader;
pub(crate) use source::extension;
pub use source::{Dir, Entry, ReadAt, Source, Tree, is_below, joined, split_path};
pub use watch::Watcher;
