//! Terminal chats: what can be started, and what the terminal window draws.

use crate::{Category, Chat, ChatId, Theme};

wire! {
    pub struct TerminalAgents {
        pub agents: Vec<TerminalAgent>,
        /// False if the login shell failed or hung, so that only Skerry's own path was searched.
        pub shell_answered: bool,
    }

    pub struct TerminalAgent {
        /// What `start_terminal` takes.
        pub name: String,
        pub title: String,
        /// Who gets to read what it reads.
        pub vendor: String,
        /// For a command of the owner's own.
        pub command: Option<String>,
        /// `null` if it is not installed.
        pub path: Option<String>,
    }

    pub struct TerminalCommand {
        pub name: String,
        /// Split into words as a shell would, and run without one.
        pub command: String,
    }

    pub struct NewTerminal {
        pub agent: String,
        /// `null` means the home folder.
        pub folder: Option<String>,
        pub node: Option<String>,
        /// Each must be open to the cloud. With none, the agent gets no token.
        pub categories: Vec<Category>,
        /// Whether it may ask for writes, which are confirmed like any other.
        pub write: bool,
        pub keep_transcript: bool,
    }

    pub struct TerminalView {
        pub theme: Theme,
        pub tabs: Vec<TerminalTab>,
        pub front: Option<ChatId>,
    }

    pub struct TerminalTab {
        pub chat: Chat,
        /// Once it has ended, the agent's own command for carrying on its session.
        pub resume: Option<String>,
        /// False for a chat that ended earlier and kept no transcript.
        pub has_output: bool,
    }

    pub struct TerminalOutput {
        pub base64: String,
        /// Where to read from next, or `null` if there will be no more.
        pub next: Option<u64>,
        /// It is all that is kept, for a cleared screen. The queries in it must not be answered.
        pub replay: bool,
    }
}
