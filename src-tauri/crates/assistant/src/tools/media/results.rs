//! What a search of the media has found so far, for its card, its sentence and a model.

use skerry_protocol::{ContentPage, ContentSource, Item, MediaKind, MusicPage, SourceState};

use super::rows;
use crate::words::{counted, listed, quoted};

const MOST_NAMED: usize = 5;

#[derive(Default)]
pub struct Results {
    pub items: Vec<Item>,
    pub records: Vec<String>,
    pub tallies: Vec<String>,
    pub total: u32,
    /// Sentences on what may be missing.
    pub remarks: Vec<String>,
}

impl Results {
    pub fn add<T>(&mut self, noun: &str, page: MusicPage<T>, row: impl Fn(T) -> Item) {
        self.tally(noun, page.total);
        for item in page.items {
            self.push(noun, row(item));
        }
    }

    /// Of the page's sources, only those that were asked for.
    pub fn add_content(&mut self, kind: Option<MediaKind>, page: ContentPage) {
        self.tally(kind.map_or("item", rows::noun), page.total);
        for item in page.items {
            let source = page.sources.iter().find(|source| source.id == item.source);
            self.push(rows::noun(item.kind), rows::content(item, source));
        }
        let states = [
            (SourceState::Unreachable, "Unreachable"),
            (SourceState::Failed, "Could not be listed"),
            (SourceState::Loading, "Still loading"),
        ];
        let name = |source: &ContentSource| match source.items {
            0 => quoted(&source.name),
            _ => format!("{} (shown as last listed)", quoted(&source.name)),
        };
        for (state, label) in states {
            let names: Vec<_> =
                page.sources.iter().filter(|source| source.state == state).map(name).collect();
            self.remarks
                .extend((!names.is_empty()).then(|| format!("{label}: {}.", listed(&names, MOST_NAMED))));
        }
        let partial = page.sources.iter().filter(|source| source.state == SourceState::Ready);
        let gaps = partial
            .filter_map(|source| Some(format!("{}: {}", quoted(&source.name), source.problem.as_ref()?)));
        self.remarks.extend(gaps.take(MOST_NAMED));
    }

    fn tally(&mut self, noun: &str, total: u32) {
        self.total += total;
        self.tallies.extend((total > 0).then(|| counted(total.into(), noun)));
    }

    fn push(&mut self, noun: &str, item: Item) {
        self.records.push(rows::record(noun, &item));
        self.items.push(item);
    }
}
