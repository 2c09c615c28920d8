//! The links by which an answer cites a passage. Only these open one: a window follows a link in a
//! model's text only if a card of that chat holds it.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use skerry_library::{documents::Hit, folders::split_path, subtitles::label_for};
use skerry_nodes::{FileItem, Files, kind_of};
use skerry_protocol::{Citation, MediaKind, MediaRef, Passage, Playable, Scene, reading::Spot};

use crate::{tools::Context, words::clipped};

/// The same place always gets the same link, and one that is short enough for a small model to copy.
pub(super) fn citation(cx: &Context, path: &str, offset: u32, spot: Option<Spot>, quote: String) -> Citation {
    let mut hasher = DefaultHasher::new();
    (cx.node_name(), path, offset).hash(&mut hasher);
    Citation {
        link: format!("cite:{:06x}", hasher.finish() >> 40),
        node: cx.node_name().to_owned(),
        path: path.to_owned(),
        offset,
        spot: spot.map(|spot| spot.to_string()),
        quote,
        scene: None,
    }
}

/// In Markdown, for a model to copy.
pub(super) fn link(title: &str, citation: &Citation) -> String {
    let spot = citation.spot.as_ref().map(|spot| format!(", {spot}")).unwrap_or_default();
    format!("[{}{spot}]({})", clipped(title, 60).replace(['[', ']'], ""), citation.link)
}

pub(super) async fn passages(cx: &Context, files: &Files<'_>, hits: Vec<Hit>) -> Vec<Passage> {
    let (mut passages, mut listings) = (Vec::new(), HashMap::<String, Vec<FileItem>>::new());
    for Hit { path, article, offset, quote, spot, snippet } in hits {
        let (folder, name) = split_path(&path);
        let (title, path) = match article {
            Some(article) => (snippet.concat(), format!("{path}/{article}")),
            None => (name.to_owned(), path.clone()),
        };
        let mut citation = citation(cx, &path, offset, spot, quote);
        if let Some(Spot::Second(at_seconds)) = spot {
            if !listings.contains_key(folder) {
                // Without the listing, the hit still opens as text.
                listings.insert(
                    folder.to_owned(),
                    files.list(folder).await.map(|found| found.items).unwrap_or_default(),
                );
            }
            citation.scene = film_of(cx, name, &listings[folder]).map(|film| Scene { film, at_seconds });
        }
        passages.push(Passage { title, snippet, citation });
    }
    passages
}

/// "Salt Road.en.srt" belongs to "Salt Road.mkv".
fn film_of(cx: &Context, subtitles: &str, beside: &[FileItem]) -> Option<Playable> {
    let films = beside
        .iter()
        .map(|item| &item.path)
        .filter(|path| path.opens && kind_of(&path.text, "") == MediaKind::Film);
    let path = films
        .filter(|film| label_for(film.name(), subtitles).is_some())
        .max_by_key(|film| film.text.len())?;
    let (stem, _) = path.name().rsplit_once('.')?;
    Some(Playable {
        media: MediaRef::File { node: cx.node_name().to_owned(), path: path.text.clone() },
        kind: MediaKind::Film,
        title: stem.to_owned(),
        artist: None,
        album: None,
        file_name: path.name().to_owned(),
    })
}
