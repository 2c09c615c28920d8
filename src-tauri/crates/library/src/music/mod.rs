//! Albums, artists and tracks over any number of roots.
//!
//! ```text
//! list every root -> compare each shelf's digest -> read the changed files -> group -> write
//! ```

mod albums;
mod covers;
mod formats;
mod query;
mod root;
mod scan;
mod tags;

use std::path::{Path, PathBuf};

pub use formats::{is_audio, is_wanted};
pub use query::Catalog;
pub use root::{MusicSource, Root};
pub use scan::Scanner;
pub use tags::Tags;

use crate::{database, error::Result, folders::ScanControl};

/// The index in a data folder. It holds nothing open.
#[derive(Clone)]
pub struct Library {
    home: PathBuf,
}

impl Library {
    pub fn at(home: &Path) -> Self {
        Self { home: home.to_owned() }
    }

    /// False until the first scan or read.
    pub fn exists(&self) -> bool {
        database::MUSIC.exists(&self.home)
    }

    /// Reads the whole file.
    pub fn check(&self) -> Result<()> {
        database::MUSIC.check(&self.home)
    }

    /// One unchanging view of these roots, which no scan blocks.
    pub fn catalog<'a>(&self, roots: &'a [Root]) -> Result<Catalog<'a>> {
        Catalog::open(&self.home, roots)
    }

    /// Waits until no other scanner, of any process, is at work.
    pub fn scanner<'a>(&'a self, control: &'a ScanControl) -> Result<Scanner<'a>> {
        Scanner::wait(&self.home, control)
    }
}
