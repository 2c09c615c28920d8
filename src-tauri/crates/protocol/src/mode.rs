//! What a chat is for. A mode narrows the tools, and never widens the grants.

use std::{fmt, str::FromStr};

use crate::{ErrorCode, Problem};

wire! {
    #[derive(Copy, Eq, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Mode {
        #[default]
        Auto,
        Help,
        Research,
        System,
    }

    pub struct ModeInfo {
        pub mode: Mode,
        pub title: String,
        pub purpose: String,
        /// Requests for an empty chat, which need no model. Auto has none: its own depend on the grants.
        pub suggestions: Vec<String>,
    }
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::Auto, Self::Help, Self::Research, Self::System];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Help => "help",
            Self::Research => "research",
            Self::System => "system",
        }
    }

    pub fn info(self) -> ModeInfo {
        let (title, purpose, suggestions): (_, _, &[&str]) = match self {
            Self::Auto => ("Auto", "Everything that you have opened", &[]),
            Self::Help => (
                "Help",
                "Skerry's manual, and nothing from a node",
                &[
                    "Show the manual",
                    "How do I add a node?",
                    "How do modes work?",
                    "Search the manual for secrets",
                ],
            ),
            Self::Research => (
                "Research",
                "Files, media, notes and the web, with no change to a node",
                &[
                    "List my files",
                    "Show my notes",
                    "Find files named invoice",
                    "Search the web for lightning fees",
                ],
            ),
            Self::System => (
                "System",
                "The node: its apps, health, network, Bitcoin and settings",
                &["Is everything ok?", "Show my apps", "Disk space", "What is using the most memory?"],
            ),
        };
        let suggestions = suggestions.iter().map(|&text| text.to_owned()).collect();
        ModeInfo { mode: self, title: title.to_owned(), purpose: purpose.to_owned(), suggestions }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Mode {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        Self::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Problem::new(ErrorCode::Invalid, format!("There is no such mode. Choose from {names}."))
        })
    }
}
