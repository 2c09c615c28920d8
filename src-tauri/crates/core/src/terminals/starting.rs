//! From the owner's choices to a running program.

use std::{io, path::PathBuf, sync::Arc};

use skerry_assistant::{quoted, visible};
use skerry_protocol::{
    Access, Category, Chat, ErrorCode, Fact, NewTerminal, Problem, Reply, Stake, TerminalAgent, Wording,
};
use skerry_store::{NewTerminalChat, NodeRecord};
use skerry_terminal::{Agent, Launch, Login, Output, Pty};

use super::{Tab, agents::split, ending::Session};
use crate::{Core, Door};

const MOST_RUNNING: usize = 8;

impl Door {
    pub(crate) async fn begin_terminal(&self, mut new: NewTerminal) -> Reply<Chat> {
        let (core, node) = (&self.core, self.core.record(new.node.as_deref())?);
        new.categories =
            Category::ALL.into_iter().filter(|category| new.categories.contains(category)).collect();
        check_open(&node, &new.categories)?;
        let login = core.log_in().await?;
        let agent = choose(core.agents(&login)?, &new.agent)?;
        let mut launch = launch_of(&login, &agent, new.folder.as_deref())?;
        self.confirm_unless_trusted(self.question_about(&new, &agent, &node, &launch)).await?;

        let folder = launch.folder.file_name().filter(|_| launch.folder != login.home());
        let place =
            folder.map(|name| format!(" in {}", visible(&name.to_string_lossy()))).unwrap_or_default();
        let title = core.assistant.scrubber.secrets(&format!("{}{place}", agent.title)).into_owned();
        let known = Agent::run_by(&agent.name);
        let session_id = match known {
            Some(known) => known.prepare(&login, &mut launch).await,
            None => None,
        };
        core.check_room()?;
        let token = match new.categories.as_slice() {
            [] => None,
            categories => {
                let token = core.lend_token(&agent.title, &node.id, categories, new.write)?;
                core.connect(&login, known, token.secret(), &mut launch).map_err(cannot_start)?;
                Some(token)
            }
        };

        let (pty, output) = (Arc::new(Pty::open().map_err(cannot_start)?), Arc::new(Output::default()));
        let chat = core.assistant.store.begin_terminal(&NewTerminalChat {
            title: &title,
            agent: &agent.name,
            node: &node.id,
            session_id: session_id.as_deref(),
            sentence: &format!("{} started. {}", agent.title, reach(&new, &node)),
        })?;
        if let Some(token) = &token {
            token.keep_calls_in(&chat);
        }
        core.bring_to_front(Tab {
            chat: chat.clone(),
            output: Some(output.clone()),
            pty: Some(pty.clone()),
            resume: None,
        });
        core.assistant.announce(&chat);
        let session = Session {
            chat: chat.clone(),
            agent: agent.name,
            pty,
            output,
            token,
            keep_transcript: new.keep_transcript,
        };
        tokio::spawn(session.run(core.clone(), login.kept(launch)));
        Ok(core.assistant.store.chat(&chat)?)
    }

    fn question_about(
        &self,
        new: &NewTerminal,
        agent: &TerminalAgent,
        node: &NodeRecord,
        launch: &Launch,
    ) -> Wording {
        let program = launch.program.to_string_lossy();
        let command =
            shell_words::join([&*program].into_iter().chain(launch.args.iter().map(String::as_str)));
        let rights = "It runs with all your rights on this computer. Skerry's gate covers only what it asks of Skerry.";
        let consequences = [
            Some(rights.to_owned()),
            Some(reach(new, node)),
            (!new.categories.is_empty()).then(|| format!("{} will see what it reads.", agent.vendor)),
            new.keep_transcript.then(|| "The last 1 MiB that it prints is kept.".to_owned()),
        ];
        Wording {
            values: vec![
                Fact::new("Command", quoted(&command)),
                Fact::new("Folder", quoted(&launch.folder.to_string_lossy())),
            ],
            consequences: consequences.into_iter().flatten().collect(),
            ..self.question(Stake::Access, format!("Start {}?", agent.title), "Start")
        }
    }
}

impl Core {
    fn check_room(&self) -> Reply<()> {
        if self.terminals.running().len() >= MOST_RUNNING {
            let message =
                format!("{MOST_RUNNING} terminal chats are running, which is the limit. End one first.");
            return Err(Problem::new(ErrorCode::Limit, message));
        }
        Ok(())
    }

    fn connect(
        &self,
        login: &Login,
        known: Option<Agent>,
        token: &str,
        launch: &mut Launch,
    ) -> io::Result<()> {
        let home = self.home().path();
        launch.environment.extend([
            ("SKERRY_TOKEN".to_owned(), token.to_owned()),
            ("SKERRY_HOME".to_owned(), home.to_string_lossy().into_owned()),
            ("SKERRY_COMMAND".to_owned(), login.skerry.to_string_lossy().into_owned()),
        ]);
        known.map_or(Ok(()), |agent| {
            agent.connect(&login.skerry, &home.join("agents").join(agent.program()), launch)
        })
    }
}

fn check_open(node: &NodeRecord, categories: &[Category]) -> Reply<()> {
    categories.iter().find(|&&category| node.grants.access(category) < Access::Cloud).map_or(
        Ok(()),
        |category| {
            let message = format!(
                "An agent's vendor reads what it reads, and {} is not open to the cloud on {}. \
             Leave it out, or open it with `skerry grant {category} --cloud`.",
                category.title(),
                node.name
            );
            Err(Problem::new(ErrorCode::Closed, message))
        },
    )
}

fn choose(agents: Vec<TerminalAgent>, name: &str) -> Reply<TerminalAgent> {
    agents.iter().find(|agent| agent.name.eq_ignore_ascii_case(name)).cloned().ok_or_else(|| {
        let names: Vec<_> = agents.iter().map(|agent| agent.name.as_str()).collect();
        Problem::new(
            ErrorCode::NotFound,
            format!("There is no agent {}. Choose from: {}.", quoted(name), names.join(", ")),
        )
    })
}

fn launch_of(login: &Login, agent: &TerminalAgent, folder: Option<&str>) -> Reply<Launch> {
    let (program, args) = split(agent.command.as_ref().unwrap_or(&agent.name))?;
    let path = agent.path.as_ref().map(PathBuf::from).ok_or_else(|| {
        let message =
            format!("Your login shell does not find {}. Install it, then try again.", quoted(&program));
        Problem::new(ErrorCode::NotFound, message)
    })?;
    let folder = login.absolute(folder.unwrap_or("~"));
    if !folder.is_dir() {
        let message = format!("{} is not a folder. Choose another.", quoted(&folder.to_string_lossy()));
        return Err(Problem::new(ErrorCode::Invalid, message));
    }
    Ok(login.launch(path, args, folder))
}

fn reach(new: &NewTerminal, node: &NodeRecord) -> String {
    let titles: Vec<_> = new.categories.iter().map(|category| category.title()).collect();
    let changes = if new.write { ", and ask you for changes" } else { "" };
    match titles.as_slice() {
        [] => "It can read nothing through Skerry.".to_owned(),
        titles => format!("It may read {} on {}{changes}.", titles.join(", "), node.name),
    }
}

fn cannot_start(error: io::Error) -> Problem {
    Problem::new(
        ErrorCode::Desktop,
        format!("The terminal chat could not start ({error}). Mend that, then try again."),
    )
}
