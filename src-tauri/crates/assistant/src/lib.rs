//! One assistant for every front door: the tools, the gate that they all pass, the confirmation
//! queue, the instant path and the turn loop.
//!
//! It knows nothing of windows or sockets, and never holds a credential.

mod app_names;
mod audience;
mod caller;
pub mod chain;
mod confirmations;
mod content;
mod documents;
mod fleet;
mod folders;
mod gate;
mod instant;
mod last_guard;
mod manual;
mod modes;
mod music;
mod node_scan;
mod scans;
mod screen;
mod shown_media;
mod skills;
mod terminal_chats;
mod tokens;
mod tools;
mod turn;
mod words;

use std::sync::Arc;

use skerry_protocol::{
    Action, Card, Category, ChatId, ErrorCode, Input, MAX_NOTE_BYTES, Match, Message, Mode, Problem, Reply,
    Theme, ToolCall, ToolInfo, Update,
};
use skerry_scrub::Scrubber;
use skerry_store::{Home, NewMessage, NodeRecord, Preference, Store};

pub use caller::Caller;
pub use chain::Models;
pub use confirmations::{Confirmations, Refusal};
pub use content::{Content, KeptItem};
pub use documents::Documents;
pub use fleet::{Fleet, Nodes, place};
pub use music::{AWAITED_SONG, Music, Scrubbed};
pub use scans::Scan;
pub use screen::{Effect, Screen};
pub use skills::{HarmlessPreferences, Proposed, Shelf, Skill, read_skill_file};
pub use tokens::Tokens;
pub use tools::{Past, Vitals, reference};
pub use turn::{Turn, as_data};
pub use words::{bytes, counted, duration, listed, quoted, visible};

use crate::{
    audience::Audience,
    gate::{Request, Verdict},
    tools::{Group, ToolError},
};

const MOST_SKILLS_OFFERED: usize = 8;

/// What the core hands over when it builds the assistant.
pub struct Parts {
    pub home: Home,
    pub store: Store,
    pub scrubber: Scrubber,
    pub fleet: Arc<Fleet>,
    pub models: Models,
    pub screen: Screen,
}

pub struct Assistant {
    pub home: Home,
    pub store: Store,
    pub scrubber: Scrubber,
    pub fleet: Arc<Fleet>,
    pub models: Models,
    pub screen: Screen,
    pub confirmations: Confirmations,
    pub tokens: Tokens,
    pub terminal_chats: terminal_chats::TerminalChats,
    refreshes: content::Refreshes,
    scans: scans::Scans,
    music_lookout: music::Lookout,
    document_scans: scans::Scans,
    turns: turn::Running,
    live_runs: skills::Live,
    reader: turn::Reader,
}

impl Assistant {
    pub fn new(Parts { home, store, scrubber, fleet, models, screen }: Parts) -> Arc<Self> {
        let (confirmations, tokens) = (Confirmations::new(screen.has_windows), Tokens::new(store.clone()));
        Arc::new(Self {
            home,
            terminal_chats: Default::default(),
            store,
            scrubber,
            fleet,
            models,
            screen,
            confirmations,
            tokens,
            turns: Default::default(),
            live_runs: Default::default(),
            refreshes: Default::default(),
            scans: Default::default(),
            music_lookout: Default::default(),
            document_scans: Default::default(),
            reader: Default::default(),
        })
    }

    /// Runs a read for a panel. It passes the gate like any call, but can neither write nor open anything.
    pub async fn peek(self: &Arc<Self>, call: ToolCall) -> Reply<Card> {
        let no_card = || Problem::new(ErrorCode::Invalid, "Only a read that has a card can fill a panel.");
        if tools::find(&call.tool).is_some_and(|tool| tool.writes()) {
            return Err(no_card());
        }
        let request = Request::by_owner(self.fleet.nodes()?.current().id.clone());
        match gate::examine(self, &request, call).await.verdict {
            Ok(Verdict::Found(found)) => {
                found.card.ok_or_else(|| Problem::new(ErrorCode::Invalid, found.sentence))
            }
            Ok(Verdict::Ask(_)) => Err(no_card()),
            Err(ToolError::Away { last_known, .. }) => Ok(*last_known),
            Err(error) => Err(error.into()),
        }
    }

    /// A new version of a message that is already in a chat, such as a receipt.
    fn replace(&self, chat: &ChatId, old: &Message, new: NewMessage) -> Reply<()> {
        self.store.replace_message(chat, old.id, &new)?;
        self.screen.show(
            &self.fleet.nodes()?,
            chat,
            Message { id: old.id, at: old.at, body: new.body },
            &new.sources,
        );
        Ok(())
    }

    /// A server's error may repeat the key that it was sent.
    pub fn scrubbed(&self, problem: Problem) -> Problem {
        Problem { message: self.scrubber.secrets(&problem.message).into_owned(), ..problem }
    }

    pub fn set_theme(&self, theme: Theme) -> Reply<()> {
        self.store.set_preference(Preference::THEME, theme)?;
        self.screen.update(Update::Overview);
        Ok(())
    }

    pub async fn complete(self: &Arc<Self>, node: &NodeRecord, mode: Mode, text: &str) -> Reply<Vec<String>> {
        if let Some(start) = text.strip_prefix('/') {
            let names =
                self.skills().list()?.skills.into_iter().filter(|skill| skill.name.starts_with(start));
            return Ok(names.take(MOST_SKILLS_OFFERED).map(|skill| format!("/{} ", skill.name)).collect());
        }
        instant::complete(self, node, mode, text).await
    }

    pub async fn match_request(self: &Arc<Self>, node: &NodeRecord, text: &str) -> Reply<Match> {
        turn::check_length(text)?;
        let request = Request::by_owner(node.id.clone());
        let call = instant::understand(self, &request, None, text).await?.sure_call();
        let usable = tools::usable(&self.fleet.nodes()?, &request, text);
        let group = Group::choose(text, request.mode, &usable, None);
        let offered = tools::offer(usable, Some(group));
        Ok(Match { call, offered: offered.iter().map(|tool| tool.about.name.to_owned()).collect() })
    }
}

/// The tools that this node can serve, open or not.
pub fn tools_of(node: &NodeRecord) -> Vec<ToolInfo> {
    tools::all().iter().filter(|tool| tool.served_by(node)).map(|tool| tool.info(node)).collect()
}

pub fn is_tool(name: &str) -> bool {
    tools::find(name).is_some()
}

/// `None` for a tool that reads no category, or whichever its arguments pick.
pub fn category_of(tool: &str) -> Option<Category> {
    tools::find(tool)?.category()
}

/// The button for a write's undoing call.
pub fn undo(mut call: ToolCall, node: &NodeRecord) -> Action {
    call.args["node"] = node.name.as_str().into();
    Action { label: "Undo".to_owned(), input: Input::Call { call } }
}

pub fn check_note(title: &str, text: &str) -> Reply<()> {
    if title.trim().is_empty() || title.chars().nth(200).is_some() || title.contains(char::is_control) {
        return Err(Problem::new(
            ErrorCode::Invalid,
            "A note's title needs one line of 1 to 200 characters.",
        ));
    }
    if text.len() > MAX_NOTE_BYTES {
        return Err(Problem::new(
            ErrorCode::Limit,
            format!("A note can be {} KiB at most. Split it.", MAX_NOTE_BYTES / 1024),
        ));
    }
    Ok(())
}

pub fn serves(node: &NodeRecord, category: Category) -> bool {
    tools::all().iter().any(|tool| tool.about.categories.contains(&category) && tool.served_by(node))
}
