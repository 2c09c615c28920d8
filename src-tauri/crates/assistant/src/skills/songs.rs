//! Finds the songs of a proposed playlist in the index, so that a model cannot make one up.

use std::sync::Arc;

use skerry_protocol::{Category, FieldKind, MusicQuery, Reply, SkillField, Track};
use skerry_store::{Sources, name_key};

use crate::{Assistant, gate::Request, tools::Context};

pub(super) const NAME: &str = "name";
pub(super) const SONGS: &str = "songs";
const MOST_COMPARED: u32 = 50;

pub(super) fn fields() -> Vec<SkillField> {
    vec![
        SkillField::new(NAME, FieldKind::Text, ""),
        SkillField::new(SONGS, FieldKind::List, "Each as: Title · Artist"),
    ]
}

/// Looks on the request's node first, then on any other whose media is open. A model may copy a whole row of `media_search`.
pub(super) async fn find(
    assistant: &Arc<Assistant>,
    request: &Request,
    line: &str,
    sources: &mut Sources,
) -> Reply<Option<Track>> {
    let parts: Vec<_> = line.trim_start_matches("song: ").split('·').take(2).collect();
    let words = parts
        .iter()
        .flat_map(|part| part.split([' ', ',']))
        .filter(|word| word.contains(char::is_alphanumeric));
    let text = words.collect::<Vec<_>>().join(" ");
    let nodes = assistant.nodes_for(&request.audience)?;
    let mut open: Vec<_> =
        nodes.all().iter().filter(|node| request.audience.sees(node, Category::Media)).collect();
    open.sort_by_key(|node| node.id != request.node);
    for node in open.into_iter().filter(|_| !text.is_empty()) {
        let cx = Context::new(assistant, request, node)?;
        let query =
            MusicQuery { node: None, text: text.clone(), order: None, offset: 0, limit: MOST_COMPARED };
        let found = cx.music(move |music| music.tracks(&query, None)).await?.items;
        sources.add(&cx.sources());
        // The words may also be those of an album, or part of a longer title.
        let best = found.into_iter().min_by_key(|track| name_key(&track.title) != name_key(parts[0]));
        if best.is_some() {
            return Ok(best);
        }
    }
    Ok(None)
}
