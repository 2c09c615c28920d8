//! Reading and tidying chats. What a closed category gave stays off the screen, in search too.

use skerry_assistant::Screen;
use skerry_protocol::{ChatHit, ChatId, ChatPage, ErrorCode, MessageId, Problem, Reply, Update};

use crate::Core;

const LONGEST_PAGE: u32 = 2000;
const LONGEST_TITLE: usize = 200;
const LONGEST_QUERY: usize = 1000;
const SNIPPET_CHARS: usize = 120;
const SNIPPET_LEAD: usize = 24;

impl Core {
    pub(crate) fn chat_page(&self, id: &ChatId, before: Option<MessageId>, limit: u32) -> Reply<ChatPage> {
        let (store, nodes, limit) =
            (&self.assistant.store, self.assistant.fleet.nodes()?, limit.min(LONGEST_PAGE));
        let chat = store.chat(id)?;
        let stored = store.messages(id, before, limit + 1)?;
        let more = stored.len() > limit as usize;
        let shown = stored
            .into_iter()
            .skip(usize::from(more))
            .map(|stored| Screen::view_of(&nodes, stored.message, &stored.sources));
        Ok(ChatPage { chat, messages: shown.collect(), more })
    }

    pub(crate) fn search_chats(&self, text: &str) -> Reply<Vec<ChatHit>> {
        if text.len() > LONGEST_QUERY {
            return Err(Problem::new(
                ErrorCode::Limit,
                format!("A search can be {LONGEST_QUERY} bytes at most. Use fewer words."),
            ));
        }
        let nodes = self.assistant.fleet.nodes()?;
        let hits = self.assistant.store.search(text, |sources| nodes.closed_to_screen(sources).is_empty())?;
        Ok(hits
            .into_iter()
            .map(|hit| ChatHit { chat: hit.chat, snippet: hit.text.map(|found| snippet(&found, text)) })
            .collect())
    }

    pub(crate) fn rename_chat(&self, chat: &ChatId, title: &str) -> Reply<()> {
        if title.trim().is_empty() || title.chars().nth(LONGEST_TITLE).is_some() {
            return Err(Problem::new(
                ErrorCode::Invalid,
                format!("A title needs 1 to {LONGEST_TITLE} characters."),
            ));
        }
        self.assistant.store.rename_chat(chat, &one_line(&self.assistant.scrubber.secrets(title)))?;
        self.assistant.announce(chat);
        Ok(())
    }

    pub(crate) async fn delete_chat(&self, chat: ChatId) -> Reply<()> {
        self.refuse_if_running(&chat)?;
        self.assistant.stop(&chat).await;
        self.assistant.store.delete_chat(&chat)?;
        self.update(Update::ChatDeleted { chat });
        Ok(())
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The text around the query's first word.
fn snippet(text: &str, query: &str) -> String {
    let text: Vec<char> = one_line(text).chars().collect();
    let word: Vec<char> = query.split_whitespace().next().unwrap_or(" ").chars().collect();
    let is_word =
        |window: &[char]| window.iter().zip(&word).all(|(a, b)| a.to_lowercase().eq(b.to_lowercase()));
    let start = text.windows(word.len()).position(is_word).unwrap_or(0).saturating_sub(SNIPPET_LEAD);
    let end = text.len().min(start + SNIPPET_CHARS);
    let ellipsis = |cut: bool| if cut { "…" } else { "" };
    format!("{}{}{}", ellipsis(start > 0), String::from_iter(&text[start..end]), ellipsis(end < text.len()))
}
