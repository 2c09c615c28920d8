//! The passages that fit some words best, by BM25.

use std::{borrow::Cow, collections::HashMap};

use skerry_protocol::reading::{Format, Mark, Spot};
use skerry_scrub::Scrubber;

use super::{Index, excerpt, passages_of, terms::Sought};
use crate::{database::json_column, error::Result};

const MOST_HITS: usize = 20;
/// So that one long book leaves room for other documents. Rows and titles each stand alone.
const MOST_OF_A_TEXT: usize = 3;
const MOST_OF_A_LIST: usize = 12;
/// Of a row that is shown whole.
const LONGEST_ROW_BYTES: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    AllWords,
    SomeWords,
}

#[derive(Default)]
pub struct Hits {
    /// Best first.
    pub hits: Vec<Hit>,
    pub are_more: bool,
}

pub struct Hit {
    /// The file's, as the file tools give it.
    pub path: String,
    /// The name within an archive of the article whose title is the snippet.
    pub article: Option<String>,
    /// In characters, of `quote` in the whole text.
    pub offset: u32,
    pub quote: String,
    pub spot: Option<Spot>,
    /// Plain and matched by turns.
    pub snippet: Vec<String>,
}

struct Met {
    path: String,
    marks: Vec<Mark>,
    room: usize,
}

impl Index<'_> {
    /// Passages are scrubbed again, for the secrets that were not known when they were indexed.
    pub fn search(&self, text: &str, fit: Fit, scrubber: &Scrubber) -> Result<Hits> {
        let (sought, operator) = match fit {
            Fit::AllWords => (Sought::parse(text), " AND "),
            Fit::SomeWords => (Sought::parse(text).loosened(), " OR "),
        };
        let (mut found, mut met) = (Hits::default(), HashMap::new());
        let roots = self.present_roots()?;
        if sought.phrases().is_empty() || roots.is_empty() {
            return Ok(found);
        }
        let mut ranked = self.db.prepare("SELECT rowid FROM words WHERE words MATCH ? ORDER BY rank")?;
        for id in ranked.query_map([sought.joined_by(operator)], |row| row.get(0))? {
            let id: i64 = id?;
            let document = match met.get_mut(&(id >> 32)) {
                Some(document) => document,
                None => met.entry(id >> 32).or_insert(self.meet(id >> 32, &roots)?),
            };
            let Some(document) = document else { continue };
            found.are_more |= document.room == 0 || found.hits.len() == MOST_HITS;
            if found.hits.len() == MOST_HITS {
                break;
            }
            if document.room > 0 {
                document.room -= 1;
                found.hits.extend(self.hit(id, document, &sought, scrubber)?);
            }
        }
        Ok(found)
    }

    /// `None` for one of another root.
    fn meet(&self, document: i64, roots: &[i64]) -> Result<Option<Met>> {
        let mut find = self.db.prepare_cached("SELECT root, path, marks FROM documents WHERE id = ?")?;
        Ok(find.query_row([document], |row| {
            if !roots.contains(&row.get(0)?) {
                return Ok(None);
            }
            let path: String = row.get(1)?;
            let is_list = matches!(Format::of(&path), Some(Format::Table | Format::Archive));
            let room = if is_list { MOST_OF_A_LIST } else { MOST_OF_A_TEXT };
            Ok(Some(Met { path, marks: json_column(row, 2)?, room }))
        })?)
    }

    fn hit(&self, id: i64, document: &Met, sought: &Sought, scrubber: &Scrubber) -> Result<Option<Hit>> {
        let mut find =
            self.db.prepare_cached("SELECT start, line, article, text FROM passages WHERE id = ?")?;
        let mut passage =
            |id: i64| find.query_row([id], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?)));
        let (start, line, article, stored): (u32, u32, Option<String>, String) = passage(id)?;
        let text = scrubber.outside_text(&stored);
        let matches = excerpt::matches(&text, sought);
        let best = excerpt::densest(&matches);
        // A hit on what is hidden would let a caller spell it out.
        if best.is_none() && matches!(text, Cow::Owned(_)) {
            return Ok(None);
        }
        let at = best.unwrap_or_default();
        let spot = Spot::of_line(&document.marks, line + text[..at].matches('\n').count() as u32);
        let is_row = matches!(spot, Some(Spot::Row(_))) && text.len() <= LONGEST_ROW_BYTES;
        let shown =
            if is_row || article.is_some() { 0..text.trim_end().len() } else { excerpt::around(&text, at) };
        let snippet = if is_row {
            let (.., header) = passage(passages_of(id >> 32).start() + i64::from(document.marks[0].line))?;
            let row = excerpt::labelled(&scrubber.outside_text(&header), &text);
            excerpt::snippet(&row, 0..row.len(), &excerpt::matches(&row, sought))
        } else {
            excerpt::snippet(&text, shown.clone(), &matches)
        };
        Ok(Some(Hit {
            path: scrubber.outside_text(&document.path).into_owned(),
            offset: start + text[..shown.start].chars().count() as u32,
            quote: if article.is_some() { String::new() } else { text[shown].to_owned() },
            article,
            spot,
            snippet,
        }))
    }
}
