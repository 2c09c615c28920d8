//! The commands and their options. The comments here are the `--help` text.

use clap::{
    Args, Parser, Subcommand, ValueEnum,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};
use skerry_protocol::{ActivityId, Category, ChatId, Mode};

use crate::commands::ModelCommand;

const EXAMPLES: &str = "\
Examples:
  skerry grant system
  skerry ask \"disk space\"
  skerry node add attic attic.local
  skerry call app_logs '{\"app\": \"lnd\", \"lines\": 20}'";

/// Manage an Archipelago node, or this computer, by asking
#[derive(Parser)]
#[command(name = "skerry", version, after_help = EXAMPLES)]
pub struct Cli {
    /// Print JSON, for scripts
    #[arg(long, global = true)]
    pub json: bool,
    /// Use this node instead of the current one
    #[arg(long, global = true, value_name = "NAME")]
    pub node: Option<String>,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Ask in your own words
    Ask {
        /// The request, such as "restart lnd"
        #[arg(required = true)]
        text: Vec<String>,
        /// Carry on this chat instead of starting one
        #[arg(long, value_name = "ID", value_parser = chat_id)]
        chat: Option<ChatId>,
        /// Keep nothing of this chat
        #[arg(long, conflicts_with = "chat")]
        temporary: bool,
        /// What the chat is for, from now on
        #[arg(long, value_parser = mode(), ignore_case = true)]
        mode: Option<Mode>,
        /// Try this model first in this chat, or `auto` to follow the chain again
        #[arg(long, value_name = "NAME")]
        model: Option<String>,
    },
    /// Run one tool, and keep no chat
    Call {
        /// A name from `skerry tools`
        tool: String,
        /// A JSON object, such as '{"app": "lnd"}'
        #[arg(value_name = "JSON-ARGS", default_value = "{}")]
        args: String,
    },
    /// List the tools that the node can serve
    Tools,
    /// Say what each line of standard input would call, and run nothing
    Match,
    /// Open categories of the node to your screen and local models
    Grant {
        #[command(flatten)]
        categories: Categories,
        /// Open them to models outside this computer too
        #[arg(long)]
        cloud: bool,
    },
    /// Close categories of the node
    Revoke(Categories),
    /// Show which categories are open
    Grants,
    /// Add, choose and remove nodes
    #[command(subcommand)]
    Node(NodeCommand),
    /// Control who may ask the node's own assistant over its mesh radio
    #[command(subcommand)]
    Radio(crate::commands::RadioCommand),
    /// Choose the models that answer what Skerry cannot by itself
    #[command(subcommand)]
    Model(ModelCommand),
    /// Show or set the most that Skerry may spend on Routstr providers
    Budget {
        #[command(subcommand)]
        command: Option<crate::commands::budget::BudgetCommand>,
    },
    /// Fund, empty and back up the ecash wallet that pays Routstr providers
    Wallet {
        #[command(subcommand)]
        command: Option<crate::commands::wallet::WalletCommand>,
    },
    /// Find, export and tidy chats
    #[command(subcommand)]
    Chats(ChatsCommand),
    /// Export chats, notes, skills, playlists and settings, import them, or show their schedule
    Backup {
        #[command(subcommand)]
        command: Option<crate::commands::backup::BackupCommand>,
    },
    /// Show the bin, and show or set how long chats are kept
    History {
        #[command(subcommand)]
        command: Option<crate::commands::history::HistoryCommand>,
    },
    /// Delete something for good, or empty the bin. This cannot be undone
    #[command(subcommand)]
    Erase(crate::commands::history::EraseCommand),
    /// Run Claude Code, Codex, Gemini CLI, OpenCode or a command of your own in the desktop app
    #[command(subcommand)]
    Terminal(crate::commands::terminals::TerminalCommand),
    /// List, write and run skills
    Skills {
        #[command(subcommand)]
        command: Option<crate::commands::skills::SkillCommand>,
    },
    /// Choose the folders that are this computer's files
    #[command(subcommand)]
    Folder(FolderCommand),
    /// Search inside documents, and manage their index
    #[command(subcommand)]
    Documents(crate::commands::DocumentsCommand),
    /// List the requests that left this computer, newest first
    Privacy(crate::commands::privacy::PrivacyArgs),
    /// Show or set the proxy for all that leaves this computer
    Proxy {
        #[command(subcommand)]
        command: Option<crate::commands::proxy::ProxyCommand>,
    },
    /// Pay a model per request in ecash: find, compare and pin its providers
    Routstr {
        #[command(subcommand)]
        command: Option<crate::commands::routstr::RoutstrCommand>,
    },
    /// Give other programs limited access, over HTTP and MCP
    #[command(subcommand)]
    Token(crate::commands::TokenCommand),
    /// Serve the HTTP API and MCP on this computer, to the holders of tokens
    Serve {
        /// 0 takes a free one
        #[arg(long, value_name = "N")]
        port: u16,
    },
    /// Serve MCP on standard input and output, as the token in SKERRY_TOKEN
    Mcp,
    /// Index, list and search your music
    #[command(subcommand)]
    Music(crate::commands::MusicCommand),
    /// List and change your playlists
    #[command(subcommand)]
    Playlist(crate::commands::PlaylistCommand),
    /// List or search films, podcasts, images and shared files, on nodes, their peers and this computer
    Media(crate::commands::MediaArgs),
    /// List the writes that you were asked about, newest first
    Activity {
        #[arg(long, default_value_t = 50, value_name = "COUNT")]
        limit: u32,
    },
    /// Set back a setting or restore a snapshot, given its number in `skerry activity`
    Undo { number: ActivityId },
    /// Score a model on built-in scenarios, against a made-up node
    Eval(crate::commands::EvalArgs),
    /// Show what the desktop app has found by watching the nodes, or snooze it
    Watch {
        #[command(subcommand)]
        command: Option<crate::commands::watch::WatchCommand>,
    },
    /// Check the set-up, and say how to mend what is wrong
    Doctor,
    /// Print a completion script for your shell
    Completions { shell: clap_complete::Shell },
    /// Write a man page for each command into a folder
    Man { folder: std::path::PathBuf },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Categories {
    #[arg(value_name = "CATEGORY", value_delimiter = ',', ignore_case = true, value_parser = category())]
    named: Vec<Category>,
    /// Every category
    #[arg(long)]
    all: bool,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum NodeCommand {
    /// Sign in to a node and make it the current one
    Add {
        /// What you will call it
        name: String,
        /// Its address, or just its host name
        url: String,
        #[command(flatten)]
        credentials: Credentials,
        /// Accept plain HTTP, which others on the network can read
        #[arg(long)]
        allow_http: bool,
    },
    /// List the nodes
    List,
    /// Make a node the current one
    Use { name: String },
    /// Sign in again, after the node has dropped Skerry's device token
    Login {
        name: String,
        #[command(flatten)]
        credentials: Credentials,
    },
    /// Show a node's addresses, or replace them with these, tried in this order
    Addresses {
        name: String,
        #[arg(value_name = "ADDRESS")]
        addresses: Vec<String>,
        /// The SOCKS proxy for onion addresses, such as socks5://127.0.0.1:9050
        #[arg(long, value_name = "URL", requires = "addresses")]
        proxy: Option<String>,
        /// Accept plain HTTP, which others on the network can read
        #[arg(long, requires = "addresses")]
        allow_http: bool,
    },
    /// Review a node's changed certificate or moved address, and accept it
    Trust {
        name: String,
        /// Accept without asking, if the new certificate has this SHA-256
        #[arg(long, value_name = "HEX")]
        fingerprint: Option<String>,
    },
    /// Revoke Skerry's device token at a node, and forget the node
    Remove {
        name: String,
        /// Forget it even if the token cannot be revoked
        #[arg(long)]
        force: bool,
    },
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum FolderCommand {
    /// Add a folder. The `files` category of this computer shows it
    Add { path: std::path::PathBuf },
    /// List the folders
    List,
    /// Remove a folder from Skerry, by its name or path. Its files stay
    Remove { folder: String },
}

#[derive(Args)]
pub struct Credentials {
    /// Read the password from standard input, and a code from its second line
    #[arg(long)]
    pub password_stdin: bool,
    /// A TOTP or backup code, if the node asks for one
    #[arg(long)]
    pub code: Option<String>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum ChatsCommand {
    /// List chats, the most recently active first
    List,
    /// Find chats by their title or text
    Search {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Print a whole chat as Markdown, or with --json as JSON
    Export {
        #[arg(value_parser = chat_id)]
        id: ChatId,
    },
    /// Give a chat another title
    Rename {
        #[arg(value_parser = chat_id)]
        id: ChatId,
        #[arg(required = true)]
        title: Vec<String>,
    },
    /// Delete a chat. It can be restored for 30 days
    Delete {
        #[arg(value_parser = chat_id)]
        id: ChatId,
    },
    /// Undo a chat's deletion or last rename. With no ID, list what can be undone
    Restore {
        #[arg(value_parser = chat_id)]
        id: Option<ChatId>,
    },
}

impl Categories {
    pub fn chosen(self) -> Vec<Category> {
        if self.all { Category::ALL.into() } else { self.named }
    }
}

pub fn category() -> impl TypedValueParser<Value = Category> {
    PossibleValuesParser::new(
        Category::ALL.map(|category| PossibleValue::new(category.name()).help(category.shares())),
    )
    .try_map(|name| name.parse::<Category>())
}

fn mode() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.map(|mode| PossibleValue::new(mode.name()).help(mode.info().purpose)))
        .try_map(|name| name.parse::<Mode>())
}

pub fn chat_id(text: &str) -> Result<ChatId, std::convert::Infallible> {
    Ok(ChatId(text.trim().to_owned()))
}
