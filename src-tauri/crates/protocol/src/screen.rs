//! What the windows draw, and how they hear that it changed.

use crate::{Chat, ChatId, ContentOrigin, Event, Grid, Message, NodeInfo, Playable, PlayerOrder};

wire! {
    pub struct Overview {
        pub version: String,
        pub theme: Theme,
        /// False until the first run is finished or skipped, or a node or grant exists.
        pub set_up: bool,
        pub nodes: Vec<NodeInfo>,
    }

    #[derive(Copy, Eq, Default, schemars::JsonSchema)]
    #[serde(rename_all = "snake_case")]
    pub enum Theme {
        #[default]
        System,
        Dark,
        Light,
    }

    #[derive(Copy, Eq, schemars::JsonSchema)]
    #[serde(rename_all = "snake_case")]
    pub enum View { Chat, Apps, Nodes, Notes, Activity, Films, Music, Podcasts, Images, Files, News, Settings }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum SettingsPage { Welcome, Nodes, Access, Radio, Folders, Purchases, Tokens, Terminal, Skills, Model, Routstr, Privacy, Backup, Desktop, General }

    /// Pushed to the chat window. None of it is private to another window.
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum Update {
        /// A running turn's progress. Whatever lasts also arrives as a `message`.
        Turn { chat: ChatId, event: Event },
        /// A new message, or a new version of one with the same id.
        Message { chat: ChatId, message: Message },
        /// A chat is new, or has changed.
        Chat { chat: Chat },
        ChatDeleted { chat: ChatId },
        /// Nodes, their links or the theme changed: read `overview` again.
        Overview,
        /// What watching has found changed: read `watching` again.
        Watch,
        /// Read `saves` again.
        Saves,
        /// Read `purchases` again.
        Purchases,
        /// Read `away` again.
        Away,
        /// From the shell, to the main window: open this chat.
        ShowChat { chat: ChatId },
        /// A skill's run began, ended or went: read `skill_runs` again.
        SkillRuns,
        /// From the shell, to the main window: open this run's dialog.
        ShowSkillRun { run: ChatId },
        /// Grants changed, or updates were missed: read everything shown again.
        Refresh,
        /// The choice of model changed: read `model_status` again.
        Model,
        /// An app's state changed on this node: `peek` at `apps_list` again.
        Apps { node: String },
        /// This node's notes changed.
        Notes { node: String },
        /// Read `playlists` again.
        Playlists,
        /// Replaces the queue with these, or opens the lightbox on them.
        Play { items: Vec<Playable> },
        Player { order: PlayerOrder },
        /// A source began or ended its listing: read any `content` shown again.
        Content,
        /// A search's result: open this grid on these words, and on this origin alone if there is one.
        ShowGrid { grid: Grid, text: String, origin: Option<ContentOrigin> },
        /// A scan of the music began or ended: read `music_status`, and any music shown, again.
        Music,
        /// A scan of documents began or ended, or their folders changed: read `document_status` again.
        Documents,
        /// The activity log changed.
        Activity,
        Navigate { view: View },
    }
}
