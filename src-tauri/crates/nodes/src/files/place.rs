//! Finds what a path means, one name at a time, forgiving what has exactly one fit.

use skerry_protocol::ErrorCode;
use skerry_scrub::Scrubber;

use super::{
    Entry, FileKind, FilePath, Files, ShownPath, invalid,
    names::{folded, shown, shown_path},
};
use crate::NodeError;

const MOST_NEAR: usize = 8;

pub(super) struct Place {
    pub path: FilePath,
    pub entry: Entry,
}

impl Files<'_> {
    pub(super) async fn locate(&self, asked: &FilePath) -> Result<Place, NodeError> {
        let mut place = Place { path: FilePath::TOP, entry: Entry::named("", FileKind::Folder) };
        for name in asked.names() {
            if place.entry.kind != FileKind::Folder {
                let file = shown_path(&self.scrubber, &place.path.to_string());
                return Err(invalid(format!(
                    "{file:?} is a file, so nothing is inside it. Read it instead."
                )));
            }
            let entry = match self.source.entry(&place.path, name).await? {
                Some(entry) => entry,
                None => {
                    let entries = self.source.list(&place.path).await?.entries;
                    let (folder, name) = (place.path.clone(), name.clone());
                    self.scrubbing(move |scrubber| only_fit(scrubber, &folder, &name, entries)).await?
                }
            };
            let unusable = || invalid("That name cannot be part of a path. Rename it, then try again.");
            place = Place { path: place.path.join(&entry.name).ok_or_else(unusable)?, entry };
        }
        Ok(place)
    }

    pub(super) async fn show(&self, path: &FilePath) -> Result<ShownPath, NodeError> {
        let real = path.to_string();
        let text = shown_path(&self.scrubber, &real);
        if text == real {
            return Ok(ShownPath { text, opens: true });
        }
        let again = async { self.locate(&FilePath::parse(&text)?).await }.await;
        let opens = match again {
            Ok(place) => place.path == *path,
            Err(NodeError::Particular(ErrorCode::Invalid | ErrorCode::NotFound, _)) => false,
            Err(error) => return Err(error),
        };
        Ok(ShownPath { text, opens })
    }
}

/// Goes by the names as they are shown, which is how a scrubbed one is found again.
fn only_fit(
    scrubber: &Scrubber,
    folder: &FilePath,
    asked: &str,
    entries: Vec<Entry>,
) -> Result<Entry, NodeError> {
    let named: Vec<_> = entries.iter().map(|entry| (shown(scrubber, &entry.name), entry)).collect();
    let wanted = folded(asked);
    let mut fits: Vec<_> = named.iter().filter(|(name, _)| name == asked).collect();
    if fits.is_empty() {
        fits.extend(named.iter().filter(|(name, _)| folded(name) == wanted));
    }
    let asked = shown(scrubber, asked);
    let within = match folder.names() {
        [] => "the top folder".to_owned(),
        _ => format!("{:?}", shown_path(scrubber, &folder.to_string())),
    };
    let message = match fits[..] {
        [(_, entry)] => return Ok((*entry).clone()),
        [] if named.is_empty() => {
            format!("There is no {asked:?} in {within}, which is empty. Search by name.")
        }
        [] => {
            let near = nearest(&wanted, named.iter());
            format!(
                "There is no {asked:?} in {within}. Nearest there: {near}. Choose one, or search by name."
            )
        }
        _ => format!(
            "{asked:?} fits {} names in {within}: {}. Give the exact one, or rename it.",
            fits.len(),
            nearest(&wanted, fits.iter().copied())
        ),
    };
    Err(NodeError::Particular(ErrorCode::NotFound, message))
}

fn nearest<'a>(wanted: &str, named: impl Iterator<Item = &'a (String, &'a Entry)>) -> String {
    let mut scored: Vec<_> =
        named.map(|(name, _)| (strsim::sorensen_dice(wanted, &folded(name)), name)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.iter().take(MOST_NEAR).map(|(_, name)| format!("{name:?}")).collect::<Vec<_>>().join(", ")
}
