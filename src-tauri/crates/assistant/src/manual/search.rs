//! Ranks the manual's sections for a query. The manual is small, so there is no index.

use std::{collections::HashSet, sync::LazyLock};

use rust_stemmers::{Algorithm, Stemmer};

use super::{Page, Section};

/// What a word is worth in each place. Each is more than all those below it can add up to.
const IN_TITLE: f64 = 6.0;
const IN_HEADING: f64 = 3.0;
const IN_BODY: f64 = 1.0;
/// On top of `IN_BODY`, for a word in the passage that fits the query best.
const IN_BEST_PASSAGE: f64 = 1.0;

const MOST_WORDS: usize = 24;
/// So that one page with a fitting title leaves room for others.
const MOST_HITS_A_PAGE: usize = 3;
const SMALL_WORDS: &str = "a about an and any are as at be by can could do does for from get how i if in is it me my of \
on or our please s should skerry so that the there this to up us use using want we what when where which who why will \
with would you your";

pub(crate) struct Hit<'a> {
    pub page: &'a Page,
    pub section: &'a Section,
    /// The section's passage that has the most of the query, beyond the words of its title and heading.
    pub passage: &'a str,
    score: f64,
    /// Where each of the query's words was found.
    places: Vec<Places>,
}

#[derive(Clone, Copy)]
struct Places {
    title: bool,
    heading: bool,
    body: bool,
    best_passage: bool,
}

/// The best first. A word that few sections have counts for more.
pub(crate) fn search<'a>(pages: &'a [Page], query: &str) -> Vec<Hit<'a>> {
    let mut seen = HashSet::new();
    let words: Vec<_> = stems(query).filter(|word| seen.insert(word.clone())).take(MOST_WORDS).collect();
    let sections = pages.iter().flat_map(|page| page.sections.iter().map(move |section| (page, section)));
    let mut hits: Vec<_> = sections.map(|(page, section)| Hit::unscored(page, section, &words)).collect();

    let sections_with = |word: usize| hits.iter().filter(|hit| hit.places[word].worth() > 0.0).count();
    let rarities: Vec<_> = (0..words.len())
        .map(|word| (1.0 + hits.len() as f64 / sections_with(word).max(1) as f64).ln())
        .collect();
    for hit in &mut hits {
        let found = hit.places.iter().zip(&rarities).filter(|(places, _)| places.worth() > 0.0);
        // Times the number of words found, so that one word in a title does not bury a full answer.
        hit.score =
            found.clone().map(|(places, rarity)| places.worth() * rarity).sum::<f64>() * found.count() as f64;
    }
    hits.retain(|hit| hit.score > 0.0);
    hits.sort_by(|a, b| b.score.total_cmp(&a.score));

    let mut kept: Vec<Hit> = Vec::new();
    for hit in hits {
        if kept.iter().filter(|other| other.page.name == hit.page.name).count() < MOST_HITS_A_PAGE {
            kept.push(hit);
        }
    }
    kept
}

/// Whether the best section is about `question`, and does not just share a word with it: a title or
/// heading has one of its words, and with one passage, two thirds of them.
pub(crate) fn covers(pages: &[Page], question: &str) -> bool {
    search(pages, question).first().is_some_and(|Hit { places, .. }| {
        let is_named = |places: &Places| places.title || places.heading;
        let together = places.iter().filter(|places| is_named(places) || places.best_passage).count();
        places.iter().any(is_named) && together * 3 >= places.len() * 2
    })
}

impl<'a> Hit<'a> {
    fn unscored(page: &'a Page, section: &'a Section, words: &[String]) -> Self {
        let found_in = |text: &str| {
            let stems: Vec<_> = stems(text).collect();
            words.iter().map(|word| stems.contains(word)).collect::<Vec<_>>()
        };
        let (title, heading) = (found_in(&page.title), found_in(&section.heading));
        let passages: Vec<_> = section.passages.iter().map(|text| (text.as_str(), found_in(text))).collect();
        let adds =
            |found: &[bool]| (0..words.len()).filter(|&at| found[at] && !title[at] && !heading[at]).count();
        // Reversed, because the last of equals wins.
        let best = passages.iter().rev().max_by_key(|(_, found)| adds(found));
        let places = (0..words.len()).map(|word| Places {
            title: title[word],
            heading: heading[word],
            body: passages.iter().any(|(_, found)| found[word]),
            best_passage: best.is_some_and(|(_, found)| found[word]),
        });
        Self {
            page,
            section,
            passage: best.map_or("", |(text, _)| text),
            score: 0.0,
            places: places.collect(),
        }
    }
}

impl Places {
    fn worth(self) -> f64 {
        let places = [
            (self.title, IN_TITLE),
            (self.heading, IN_HEADING),
            (self.body, IN_BODY),
            (self.best_passage, IN_BEST_PASSAGE),
        ];
        places.iter().filter(|(is_there, _)| *is_there).map(|(_, worth)| worth).sum()
    }
}

fn stems(text: &str) -> impl Iterator<Item = String> {
    static SMALL: LazyLock<HashSet<&str>> = LazyLock::new(|| SMALL_WORDS.split(' ').collect());
    let stemmer = Stemmer::create(Algorithm::English);
    let words =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase);
    words.filter(|word| !SMALL.contains(word.as_str())).map(move |word| {
        // The stemmer makes "ad" of "adding", and leaves "add" alone.
        let mut letters: Vec<_> = stemmer.stem(&word).chars().collect();
        letters.dedup();
        String::from_iter(letters)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn manual() -> [Page; 3] {
        [
            Page::parse("a", "# Sailing\n\nAnchors, anchors and more anchors.\n\nDrop the anchor at dusk."),
            Page::parse("b", "# Gear\n\n## Adding an anchor\n\nAn anchor is heavy."),
            Page::parse("c", "# Anchoring\n\nStay put."),
        ]
    }

    fn found(query: &str) -> Vec<String> {
        search(&manual(), query).iter().map(|hit| hit.page.address(hit.section)).collect()
    }

    #[test]
    fn a_title_outranks_a_heading_and_a_heading_outranks_any_body() {
        assert_eq!(found("ANCHOR"), ["c", "b#adding-an-anchor", "a"]);
    }

    #[test]
    fn the_section_with_the_whole_question_comes_first() {
        assert_eq!(found("how do I add anchors?")[0], "b#adding-an-anchor");
        assert_eq!(search(&manual(), "drop anchor")[0].passage, "Drop the anchor at dusk.");
        assert_eq!([found("how do I"), found("\"*( 錨")], [[""; 0]; 2]);
    }

    #[test]
    fn one_shared_word_does_not_cover_a_question() {
        assert!(covers(&manual(), "add a second anchor"));
        assert!(covers(&manual(), "how do I use an anchor"));
        assert!(
            !covers(&manual(), "paint an anchor")
                && !covers(&manual(), "dusk")
                && !covers(&manual(), "do it")
        );
    }
}
