//! One module for each group of commands.

mod access;
mod activity;
pub mod backup;
pub mod budget;
mod chats;
mod doctor;
mod documents;
mod eval;
mod fetching;
mod folders;
pub mod history;
mod limits;
mod local_model;
mod media;
mod models;
mod music;
mod nodes;
mod playlists;
pub mod privacy;
pub mod proxy;
mod radio;
mod reference;
pub mod routstr;
mod scanning;
mod serving;
mod sign_in;
mod skill_runs;
pub mod skills;
pub mod terminals;
mod tokens;
mod tools;
mod trust;
mod turn;
pub mod wallet;
pub mod watch;

pub use documents::DocumentsCommand;
pub use media::MediaArgs;
pub use music::MusicCommand;
pub use playlists::PlaylistCommand;
use skerry_core::name_key;
use skerry_protocol::{Access, Ask, ErrorCode, Input, Manage, NodeDetails, Place, Problem, Remote, Reply};

pub use self::{eval::EvalArgs, models::ModelCommand, radio::RadioCommand, tokens::TokenCommand};
use crate::{
    args::{Cli, Command},
    backend::Backend,
    confirm,
    exit::Exit,
    output::Output,
    terminal::Interrupts,
};

/// What every command works with.
pub struct Context<'a> {
    core: Remote<Backend>,
    out: &'a Output,
    /// From `--node`.
    node: Option<String>,
}

pub async fn run(cli: Cli, out: &Output) -> Reply<Exit> {
    match cli.command {
        Command::Completions { shell } => return Ok(reference::completions(shell, out)),
        Command::Man { folder } => return reference::man_pages(&folder),
        Command::Serve { port } => return serving::serve(port, out).await,
        Command::Mcp => return serving::mcp().await,
        _ => {}
    }
    let context = Context { core: Remote(Backend::open()?), out, node: cli.node };
    let exit = tokio::select! {
        exit = dispatch(&context, cli.command) => exit,
        never = out.spinner.spin() => match never {},
    };
    if let Some(core) = context.core.0.hosted() {
        core.close().await;
    }
    exit
}

async fn dispatch(context: &Context<'_>, command: Command) -> Reply<Exit> {
    let mut interrupts = Interrupts::listen();
    // A turn hears an interrupt itself, so that it can report how it ended.
    let ask = match command {
        Command::Ask { text, chat, temporary, mode, model } => {
            let new = if temporary { Place::NewTemporaryChat } else { Place::NewChat };
            let place = chat.map_or(new, |chat| Place::Chat { chat });
            Ask { mode, model, ..Ask::new(place, Input::Text { text: text.join(" ") }) }
        }
        Command::Call { tool, args } => Ask::new(Place::Nowhere, turn::call(&tool, &args)?),
        Command::Undo { number } => {
            match unless_interrupted(&mut interrupts, activity::undo(context, number)).await?? {
                Some(input) => Ask::new(Place::Nowhere, input),
                None => return Ok(Exit::Ok),
            }
        }
        Command::Documents(DocumentsCommand::Search { text }) => {
            let call = skerry_protocol::ToolCall::new(
                "files_search",
                serde_json::json!({ "query": text.join(" ") }),
            );
            Ask::new(Place::Nowhere, Input::Call { call })
        }
        command => return unless_interrupted(&mut interrupts, manage(context, command)).await?,
    };
    turn::converse(context, &mut interrupts, Ask { node: context.node.clone(), ..ask }).await
}

async fn manage(context: &Context<'_>, command: Command) -> Reply<Exit> {
    match command {
        Command::Tools => tools::list(context).await?,
        Command::Match => tools::match_lines(context).await?,
        Command::Grant { categories, cloud } => {
            access::set(context, categories.chosen(), if cloud { Access::Cloud } else { Access::Local })
                .await?;
        }
        Command::Revoke(categories) => access::set(context, categories.chosen(), Access::Closed).await?,
        Command::Grants => access::list(context).await?,
        Command::Node(command) => nodes::run(context, command).await?,
        Command::Radio(command) => return radio::run(context, command).await,
        Command::Model(command) => models::run(context, command).await?,
        Command::Budget { command } => budget::run(context, command).await?,
        Command::Wallet { command } => return wallet::run(context, command).await,
        Command::Chats(command) => chats::run(context, command).await?,
        Command::Backup { command } => return backup::run(context, command).await,
        Command::History { command } => history::run(context, command).await?,
        Command::Erase(command) => history::erase(context, command).await?,
        Command::Terminal(command) => terminals::run(context, command).await?,
        Command::Skills { command } => return skills::run(context, command).await,
        Command::Folder(command) => folders::run(context, command).await?,
        Command::Documents(command) => documents::run(context, command).await?,
        Command::Privacy(args) => privacy::run(context, args).await?,
        Command::Proxy { command } => proxy::run(context, command).await?,
        Command::Routstr { command } => routstr::run(context, command).await?,
        Command::Token(command) => tokens::run(context, command).await?,
        Command::Serve { .. } | Command::Mcp => unreachable!("handled before a core is opened"),
        Command::Music(command) => music::run(context, command).await?,
        Command::Playlist(command) => playlists::run(context, command).await?,
        Command::Media(args) => media::run(context, args).await?,
        Command::Activity { limit } => activity::list(context, limit).await?,
        Command::Eval(args) => eval::run(context, args).await?,
        Command::Watch { command } => watch::run(context, command).await?,
        Command::Doctor => return doctor::run(context).await,
        Command::Ask { .. }
        | Command::Call { .. }
        | Command::Undo { .. }
        | Command::Completions { .. }
        | Command::Man { .. } => {
            unreachable!("handled by the callers")
        }
    }
    Ok(Exit::Ok)
}

async fn unless_interrupted<T>(interrupts: &mut Interrupts, work: impl Future<Output = T>) -> Reply<T> {
    tokio::select! {
        output = work => Ok(output),
        () = interrupts.next() => Err(Problem::new(ErrorCode::Cancelled, "Stopped.")),
    }
}

impl Context<'_> {
    /// The node with this name, or with `None` the current one.
    async fn find_node(&self, name: Option<&str>) -> Reply<NodeDetails> {
        let is_meant = |node: &NodeDetails| {
            name.map_or(node.info.current, |name| name_key(name) == name_key(&node.info.name))
        };
        let mut nodes = self.core.nodes().await?;
        let Some(index) = nodes.iter().position(is_meant) else {
            let names: Vec<&str> = nodes.iter().map(|node| node.info.name.as_str()).collect();
            let message = format!(
                "There is no node {:?}. Choose from: {}.",
                name.unwrap_or_default(),
                names.join(", ")
            );
            return Err(Problem::new(ErrorCode::NotFound, message));
        };
        Ok(nodes.swap_remove(index))
    }

    /// With no desktop, what `work` needs confirmed is asked on the terminal.
    async fn attending<T>(&self, work: impl Future<Output = T>) -> T {
        tokio::select! {
            output = work => output,
            never = confirm::attend(self.core.0.hosted(), self.out) => match never {},
        }
    }

    /// Call before a request that the desktop, if it runs, may put to the owner.
    fn expect_confirmation(&self) {
        if self.core.0.hosted().is_none() {
            self.out.spinner.show("Waiting for your answer in Skerry's confirmation window");
        }
    }
}
