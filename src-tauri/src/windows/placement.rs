//! The chat window's size, kept in the data folder from one run to the next.

use std::{fs, io, path::Path};

use serde::{Deserialize, Serialize};

pub const MIN_WIDTH: f64 = 800.0;
pub const MIN_HEIGHT: f64 = 600.0;
const FILE: &str = "window.json";

/// The size is in logical pixels, and is the one that the window has when it is not maximised.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub width: f64,
    pub height: f64,
    pub maximized: bool,
}

impl Default for Placement {
    fn default() -> Self {
        Self { width: 1180.0, height: 780.0, maximized: false }
    }
}

impl Placement {
    /// A missing or damaged file costs only the size.
    pub fn load(folder: &Path) -> Self {
        fs::read(folder.join(FILE))
            .ok()
            .and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok())
            .filter(|saved| saved.width >= MIN_WIDTH && saved.height >= MIN_HEIGHT)
            .unwrap_or_default()
    }

    pub fn save(self, folder: &Path) -> io::Result<()> {
        fs::write(folder.join(FILE), serde_json::to_vec(&self)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unusable_file_gives_the_default_size() {
        let folder = tempfile::tempdir().unwrap();
        for text in ["", r#"{"width":9"#, r#"{"width":-5,"height":700,"maximized":true}"#] {
            fs::write(folder.path().join(FILE), text).unwrap();
            assert_eq!(Placement::load(folder.path()), Placement::default(), "{text}");
        }
    }
}
