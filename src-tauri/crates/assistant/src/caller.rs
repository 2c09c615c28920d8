use skerry_store::TokenId;

/// The front door that a request came through.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    ChatWindow,
    QuickWindow,
    SettingsWindow,
    TerminalWindow,
    CommandLine,
    /// A program, over HTTP or MCP.
    Token(TokenId),
}

impl Caller {
    /// For the confirmation. It names the door and not the owner, because a door cannot prove who is at it.
    pub fn name(self) -> &'static str {
        match self {
            Self::ChatWindow => "The chat window",
            Self::QuickWindow => "The quick-ask window",
            Self::SettingsWindow => "The settings window",
            Self::TerminalWindow => "The terminal window",
            Self::CommandLine => "The command line",
            Self::Token(_) => "A token",
        }
    }

    pub(crate) fn token(self) -> Option<TokenId> {
        if let Self::Token(id) = self { Some(id) } else { None }
    }
}
