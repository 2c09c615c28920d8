//! What every entry passes on its way out and on its way in: the checks that typing it would meet,
//! and the scrubber. No I/O. An error is the reason, as a sentence.

use std::{borrow::Cow, collections::HashMap, ops::RangeInclusive};

use serde_json::{Value, value::to_raw_value};
use skerry_assistant::{AWAITED_SONG, category_of, check_note};
use skerry_protocol::{Limits, MediaRef, MessageBody, Millis, Outcome, Playable};
use skerry_scrub::Scrubber;
use skerry_store::{NamedSources, PortableChat, PortablePlaylist, give_up_on_write, name_key};

use super::{entry::Entry, set_up};
use crate::player::check_items;

/// Up to the year 9999.
const TIMES: RangeInclusive<Millis> = 0..=253_402_200_000_000;
const LONGEST_ID: usize = 64;
const LONGEST_NAME: usize = 4096;
/// Above all that the shelf can hold, so that a broken skill is backed up too.
const LONGEST_SKILL: usize = 256 * 1024;
const LONGEST_MESSAGE: usize = 8 * 1024 * 1024;
/// Their values are matched, never read as text, and the scrubber could take an id for a key.
const NO_FREE_TEXT: [&str; 12] =
    ["category", "code", "from", "icon", "id", "kind", "outcome", "peer", "role", "state", "tone", "tool"];

pub struct Vetting<'a> {
    pub scrubber: &'a Scrubber,
    /// What a node is called here, by the [`name_key`] of its name in the backup.
    pub node_names: &'a HashMap<String, String>,
}

/// The checks that need no scrubbing, so that a file's faults show before any work is done.
pub fn check(entry: &Entry) -> Result<(), String> {
    let as_typed = match entry {
        Entry::Settings(settings) => {
            let Limits { context_tokens, rounds } = settings.limits;
            settings.watch.check().and(Limits::check(Some(context_tokens), Some(rounds)))
        }
        Entry::SetUp(steps) => return set_up::check(steps),
        Entry::Skill { text, .. } if text.len() > LONGEST_SKILL => {
            return Err("A skill is too long.".to_owned());
        }
        Entry::Skill { name, .. } => return check_names([name]),
        Entry::Note(note) => {
            check_times([note.changed_at])?;
            check_note(&note.title, &note.text)
        }
        Entry::Playlist(PortablePlaylist { name, .. }) if name.trim().is_empty() => {
            return Err("A playlist needs a name.".to_owned());
        }
        Entry::Playlist(PortablePlaylist { name, items }) => {
            check_names([name])?;
            check_items(items.iter())
        }
        Entry::Chat(chat) => return check_chat(chat),
        Entry::End {} => Ok(()),
    };
    as_typed.map_err(|problem| problem.message)
}

pub fn malformed(error: &serde_json::Error) -> String {
    // Its line would always be 1.
    let said = error.to_string();
    format!("Its JSON is not as Skerry writes it: {}.", said.split(" at line ").next().unwrap_or(&said))
}

impl Vetting<'_> {
    /// For an entry that has passed [`check`].
    pub fn clean(&self, entry: &mut Entry) -> Result<(), String> {
        match entry {
            Entry::Skill { text, .. } => self.scrub(text),
            Entry::Note(note) => {
                [&mut note.title, &mut note.text].into_iter().for_each(|text| self.scrub(text))
            }
            Entry::Playlist(PortablePlaylist { name, items }) => {
                self.scrub(name);
                items.iter_mut().for_each(|item| self.clean_item(item));
            }
            Entry::Chat(chat) => self.clean_chat(chat).map_err(|error| malformed(&error))?,
            Entry::SetUp(steps) => steps.iter_mut().for_each(|step| self.scrub(&mut step.name)),
            Entry::Settings(_) | Entry::End {} => {}
        }
        Ok(())
    }

    /// The number of a track or a purchase would stand for another in another data folder.
    fn clean_item(&self, item: &mut Playable) {
        item.album = None;
        match &mut item.media {
            MediaRef::Track { .. } => item.media = AWAITED_SONG,
            MediaRef::Owned { id } => *id = 0,
            MediaRef::File { node, .. } | MediaRef::Shared { node, .. } | MediaRef::Peer { node, .. } => {
                self.rename(node);
            }
        }
    }

    fn clean_chat(&self, chat: &mut PortableChat) -> serde_json::Result<()> {
        chat.summary.iter_mut().chain([&mut chat.title]).for_each(|text| self.scrub(text));
        let mut unowned = NamedSources::new();
        for message in &mut chat.messages {
            let mut body = serde_json::from_str(message.body.get())?;
            self.clean_json(&mut body);
            let mut body: MessageBody = serde_json::from_value(body)?;
            // A result that names no source would pass every grant, and so would what was said of it.
            if let MessageBody::Tool { call, outcome: Some(Outcome::Ok), .. } = &body
                && let Some(source) = category_of(&call.tool).map(|category| (chat.node.clone(), category))
                && message.sources.is_empty()
                && !unowned.contains(&source)
            {
                unowned.push(source);
            }
            if !matches!(body, MessageBody::User { .. }) {
                message.sources.extend(unowned.iter().cloned());
            }
            // Nobody will watch it here.
            give_up_on_write(&mut body);
            message.body = to_raw_value(&body)?;
            message.for_model.iter_mut().for_each(|text| self.scrub(text));
        }
        chat.summary_sources.extend(unowned);
        Ok(())
    }

    fn clean_json(&self, value: &mut Value) {
        match value {
            Value::String(text) => self.scrub(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.clean_json(item)),
            Value::Object(fields) => {
                // It holds a message's number, which would be another message's.
                fields.shift_remove("pointed");
                for (key, value) in fields {
                    match value {
                        Value::String(name) if key == "node" => self.rename(name),
                        Value::String(_) if NO_FREE_TEXT.contains(&key.as_str()) => {}
                        value => self.clean_json(value),
                    }
                }
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    fn scrub(&self, text: &mut String) {
        if let Cow::Owned(safe) = self.scrubber.secrets(text) {
            *text = safe;
        }
    }

    fn rename(&self, node: &mut String) {
        if let Some(here) = self.node_names.get(&name_key(node)) {
            here.clone_into(node);
        }
    }
}

fn check_chat(chat: &PortableChat) -> Result<(), String> {
    if !(1..=LONGEST_ID).contains(&chat.id.len()) || !chat.id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err(format!("A chat's id needs 1 to {LONGEST_ID} hex digits."));
    }
    check_names([&chat.title, &chat.agent].into_iter().chain(&chat.model))?;
    check_times(chat.messages.iter().map(|message| message.at).chain([chat.last_active]))?;
    chat.messages.iter().try_for_each(|message| match message.body.get() {
        body if body.len() > LONGEST_MESSAGE => {
            Err(format!("A message can be {} MiB at most.", LONGEST_MESSAGE / 1024 / 1024))
        }
        body => serde_json::from_str::<MessageBody>(body).map(drop).map_err(|error| malformed(&error)),
    })
}

pub fn check_names<'a>(names: impl IntoIterator<Item = &'a String>) -> Result<(), String> {
    let fits = names.into_iter().all(|name| name.len() <= LONGEST_NAME);
    fits.then_some(()).ok_or_else(|| format!("A name or a title can be {LONGEST_NAME} bytes at most."))
}

pub fn check_times(times: impl IntoIterator<Item = Millis>) -> Result<(), String> {
    let fits = times.into_iter().all(|time| TIMES.contains(&time));
    fits.then_some(()).ok_or_else(|| "A time must be in milliseconds, from 1970 to 9999.".to_owned())
}
