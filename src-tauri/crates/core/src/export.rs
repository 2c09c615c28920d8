//! A whole chat as a file. It is the owner's own copy, so closed categories are in it too.

use serde_json::json;
use skerry_protocol::{Author, CardBody, Chat, ChatId, ExportFormat, Message, MessageBody, Reply};

use crate::Core;

impl Core {
    pub(crate) fn export_chat(&self, id: &ChatId, format: ExportFormat) -> Reply<String> {
        let store = &self.assistant.store;
        let chat = store.chat(id)?;
        let messages: Vec<_> =
            store.messages(id, None, u32::MAX)?.into_iter().map(|stored| stored.message).collect();
        Ok(match format {
            ExportFormat::Json => format!("{:#}\n", json!({ "chat": chat, "messages": messages })),
            ExportFormat::Markdown => markdown(&chat, &messages),
        })
    }
}

fn markdown(chat: &Chat, messages: &[Message]) -> String {
    let mut blocks = vec![format!("# {}", plain(&chat.title))];
    let mut last_sentence = "";
    for Message { at, body, .. } in messages {
        match body {
            MessageBody::User { text, .. } => {
                let when =
                    jiff::Timestamp::from_millisecond(*at).unwrap_or_default().strftime("%Y-%m-%d %H:%M UTC");
                blocks.extend([format!("## You, {when}"), plain(text)]);
            }
            MessageBody::Tool { call, outcome, sentence, card } => {
                let outcome =
                    outcome.map_or("under way".to_owned(), |outcome| format!("{outcome:?}").to_lowercase());
                blocks.push(format!("**{}** ({outcome}): {}", plain(&call.tool), plain(sentence)));
                if let Some(CardBody::Log { lines, .. }) = card.as_ref().map(|card| &card.body) {
                    blocks.push(indented(&lines.join("\n")));
                }
                last_sentence = sentence;
            }
            MessageBody::Reply { text, by: Author::Instant, .. } => {
                blocks.extend((text != last_sentence).then(|| plain(text)))
            }
            MessageBody::Reply { text, by: Author::Model { model, cost, .. }, partial, notice } => {
                blocks.extend([
                    format!("### {}{}", plain(model), if *partial { " (unfinished)" } else { "" }),
                    inert(text),
                ]);
                blocks.extend(cost.as_ref().map(|cost| format!("> Skerry: This cost {cost}.")));
                blocks.extend(notice.as_ref().map(|notice| format!("> Skerry: {}", plain(notice))));
            }
            MessageBody::Question { question } => {
                let options = question.options.iter().map(|option| format!("- {}", plain(&option.label)));
                blocks.extend([plain(&question.text), options.collect::<Vec<_>>().join("\n")]);
            }
            MessageBody::Error { problem } => blocks.push(format!("> Skerry: {}", plain(&problem.message))),
            MessageBody::Withheld { .. } => {}
        }
    }
    blocks.join("\n\n") + "\n"
}

/// Text that stays text in any Markdown viewer.
fn plain(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let chars: Vec<char> = text.chars().collect();
    for (at, &c) in chars.iter().enumerate() {
        let is_alphanumeric =
            |at: Option<usize>| at.and_then(|at| chars.get(at)).is_some_and(|c| c.is_alphanumeric());
        // An underscore inside a word, as in a tool's name, means nothing to Markdown.
        let is_inside_word = is_alphanumeric(at.checked_sub(1)) && is_alphanumeric(Some(at + 1));
        if "\\`*[]<>#|~&".contains(c) || c == '_' && !is_inside_word {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// A model's Markdown, less the two things that make a viewer fetch something: images and HTML.
fn inert(markdown: &str) -> String {
    markdown.replace('<', "&lt;").replace("![", "!\\[")
}

/// A code block that its content cannot close.
fn indented(text: &str) -> String {
    text.split(['\n', '\r']).map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}
