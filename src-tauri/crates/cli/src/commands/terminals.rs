//! `terminal ...`

use std::path::PathBuf;

use clap::Subcommand;
use serde_json::json;
use skerry_protocol::{Category, ChatId, Everyday, Manage, NewTerminal, Reply};

use super::{Context, folders::absolute};
use crate::{
    args::{category, chat_id},
    readable::{Line, table_with_header},
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum TerminalCommand {
    /// List the agents and your own commands, and where each is installed
    List,
    /// Start one in the desktop app's terminal window
    Start {
        /// A name from `skerry terminal list`
        agent: String,
        /// The folder that it works in
        #[arg(long, value_name = "PATH", default_value = ".")]
        folder: PathBuf,
        /// Let it read these categories of the node, which must be open to the cloud
        #[arg(long, value_name = "CATEGORY", num_args = 1.., value_delimiter = ',', value_parser = category())]
        grant: Vec<Category>,
        /// Let it ask for writes, each of which you confirm
        #[arg(long, requires = "grant")]
        write: bool,
        /// Keep the last 1 MiB that it prints
        #[arg(long)]
        keep_transcript: bool,
    },
    /// Bring a terminal chat to the front
    Show {
        #[arg(value_parser = chat_id)]
        id: ChatId,
    },
    /// Add a command of your own
    Add {
        name: String,
        /// The program and its arguments as one argument, such as 'bash -l'
        command: String,
    },
    /// Remove a command of your own
    Remove { name: String },
}

pub async fn run(context: &Context<'_>, command: TerminalCommand) -> Reply<()> {
    let Context { core, out, node } = context;
    match command {
        TerminalCommand::List => {
            let agents = core.terminal_agents().await?.agents;
            let rows = agents.iter().map(|agent| {
                let runs = agent.command.as_ref().unwrap_or(&agent.title);
                [&agent.name, runs, agent.path.as_deref().unwrap_or("not installed")].map(Line::new).into()
            });
            out.result(&agents, || table_with_header(&["NAME", "RUNS", "FOUND AT"], rows));
        }
        TerminalCommand::Start { agent, folder, grant: categories, write, keep_transcript } => {
            let (folder, node) = (Some(absolute(folder)?), node.clone());
            context.expect_confirmation();
            let chat = core
                .start_terminal(NewTerminal { agent, folder, node, categories, write, keep_transcript })
                .await?;
            out.sentence(&chat, &format!("Started {} as chat {}.", chat.title, chat.id));
        }
        TerminalCommand::Show { id } => {
            core.show_terminal(id.clone()).await?;
            out.sentence(&json!({ "id": id }), "It is in the terminal window.");
        }
        TerminalCommand::Add { name, command } => {
            context.expect_confirmation();
            core.add_terminal_command(name.clone(), command).await?;
            out.sentence(&json!({ "name": name }), &format!("Added {name}."));
        }
        TerminalCommand::Remove { name } => {
            core.remove_terminal_command(name.clone()).await?;
            out.sentence(&json!({ "name": name }), &format!("Removed {name}."));
        }
    }
    Ok(())
}
