//! `skills ...`

use std::path::PathBuf;

use clap::Subcommand;
use serde_json::json;
use skerry_protocol::{ChatId, ErrorCode, Everyday, FieldValues, Input, Manage, Problem, Reply, SkillOrigin};

use super::{Context, skill_runs};
use crate::{
    args::chat_id,
    exit::Exit,
    readable::{Ink, Line, table_with_header},
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum SkillCommand {
    /// List the skills, and name any that is broken
    List,
    /// Print a skill's file
    Show { name: String },
    /// Add a skill of your own, or replace the one of its name
    Save {
        /// A SKILL.md
        file: PathBuf,
    },
    /// Delete a skill of your own
    Delete { name: String },
    /// Run a skill, and print its result for review
    Run {
        name: String,
        #[arg(required = true)]
        text: Vec<String>,
        /// Let the model read this chat
        #[arg(long, value_name = "ID", value_parser = chat_id)]
        chat: Option<ChatId>,
    },
    /// List the runs that are neither applied nor dismissed
    Runs,
    /// Wait for a run, and print its result
    Review {
        #[arg(value_parser = chat_id)]
        run: ChatId,
    },
    /// Follow a run up, or answer its question
    Reply {
        #[arg(value_parser = chat_id)]
        run: ChatId,
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Apply a run's result
    Apply {
        #[arg(value_parser = chat_id)]
        run: ChatId,
        /// Its rows as you edited them, such as '[{"theme": "dark"}]'
        #[arg(value_name = "JSON-ROWS")]
        rows: Option<String>,
    },
    /// Take a run off the list
    Dismiss {
        #[arg(value_parser = chat_id)]
        run: ChatId,
    },
}

pub async fn run(context: &Context<'_>, command: Option<SkillCommand>) -> Reply<Exit> {
    let Context { core, out, node } = context;
    match command.unwrap_or(SkillCommand::List) {
        SkillCommand::List => {
            let list = core.skills().await?;
            let rows = list.skills.iter().map(|skill| {
                let whose = if skill.own { "yours" } else { "shipped" };
                [&skill.name, whose, &skill.description].map(Line::new).into()
            });
            out.result(&list.skills, || table_with_header(&["NAME", "FROM", "DESCRIPTION"], rows));
            for broken in list.broken {
                out.note(
                    Line::inked(&format!("Skipped {}. ", broken.name), Ink::Warning).plain(&broken.reason),
                );
            }
        }
        SkillCommand::Show { name } => {
            let text = core.skill_text(name.clone()).await?;
            if out.json { out.json_line(&json!({ "name": name, "text": text })) } else { out.text(&text) }
        }
        SkillCommand::Save { file } => {
            let text = skerry_core::read_skill_file(&file).map_err(|reason| {
                Problem::new(ErrorCode::Invalid, format!("{}: {reason}", file.display()))
            })?;
            context.expect_confirmation();
            let skill = core.save_skill(text).await?;
            out.sentence(&skill, &format!("Saved {}.", skill.name));
        }
        SkillCommand::Delete { name } => {
            context.expect_confirmation();
            core.delete_skill(name.clone()).await?;
            out.sentence(&json!({ "name": name }), &format!("Deleted {name}."));
        }
        SkillCommand::Run { name, text, chat } => {
            let view = "The command line".to_owned();
            let origin = SkillOrigin { view, node: node.clone(), chat, ..SkillOrigin::default() };
            let run = core.start_skill_run(Some(name), origin, FieldValues::new(), text.join(" ")).await?;
            return skill_runs::review(context, run).await;
        }
        SkillCommand::Runs => skill_runs::list(context).await?,
        SkillCommand::Review { run } => return skill_runs::review(context, run).await,
        SkillCommand::Reply { run, text } => {
            core.continue_skill_run(run.clone(), Input::Text { text: text.join(" ") }).await?;
            return skill_runs::review(context, run).await;
        }
        SkillCommand::Apply { run, rows } => return skill_runs::apply(context, run, rows).await,
        SkillCommand::Dismiss { run } => {
            // So that a mistyped id deletes no chat.
            core.skill_run(run.clone(), None).await?;
            core.delete_chat(run.clone()).await?;
            out.sentence(&json!({ "id": run }), "Dismissed.");
        }
    }
    Ok(Exit::Ok)
}
