//! Finds chats by their titles and by what was said in them.

use std::collections::HashSet;

use rusqlite::params_from_iter;
use skerry_protocol::{Chat, ChatId};

use crate::{Sources, Store, chats, database::json_column, error::Result, skill_runs::IS_NO_RUN};

const MAX_HITS: usize = 100;
const MAX_WORDS: usize = 16;
/// The index holds runs of three characters, so a shorter word is looked for in the text itself.
const SHORTEST_INDEXED: usize = 3;

pub struct Hit {
    pub chat: Chat,
    /// The message that matched, unless it was the title.
    pub text: Option<String>,
}

impl Store {
    /// Chats with a title or message that holds every word, latest first. Words are only ever
    /// text, never query syntax. A message counts only if `visible` accepts its sources.
    pub fn search(&self, text: &str, visible: impl Fn(&Sources) -> bool) -> Result<Vec<Hit>> {
        let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        let (mut conditions, mut values) = (Vec::new(), Vec::new());
        for word in words.take(MAX_WORDS) {
            if word.chars().count() >= SHORTEST_INDEXED {
                conditions.push("search MATCH ?");
                values.push(format!("\"{}\"", word.replace('"', "\"\"")));
            } else {
                conditions.push("instr(lower(search.text), lower(?))");
                values.push(word.to_owned());
            }
        }
        if conditions.is_empty() {
            return Ok(Vec::new());
        }
        let matching = conditions.join(" AND ");
        let titles = format!(
            "SELECT chats.id, NULL, '[]' FROM search JOIN chats ON number = -search.rowid
             WHERE {matching} AND search.rowid < 0 AND deleted_at IS NULL AND {IS_NO_RUN} ORDER BY search.rowid"
        );
        let messages = format!(
            "SELECT chats.id, search.text, sources FROM search
             JOIN messages ON messages.id = search.rowid JOIN chats ON chats.id = messages.chat
             WHERE {matching} AND deleted_at IS NULL AND {IS_NO_RUN} ORDER BY search.rowid DESC"
        );

        let connection = self.connection();
        let (mut hits, mut seen) = (Vec::new(), HashSet::new());
        for sql in [titles, messages] {
            let mut query = connection.prepare(&sql)?;
            let mut rows = query.query(params_from_iter(&values))?;
            while hits.len() < MAX_HITS
                && let Some(row) = rows.next()?
            {
                let id = ChatId(row.get(0)?);
                if !seen.contains(&id) && visible(&json_column(row, 2)?) {
                    hits.push(Hit { chat: chats::get(&connection, &id)?, text: row.get(1)? });
                    seen.insert(id);
                }
            }
        }
        hits.sort_by_key(|hit| std::cmp::Reverse(hit.chat.last_active));
        Ok(hits)
    }
}
