//! What a terminal chat can run: the agents that Skerry knows, and the owner's own commands.

use skerry_assistant::{quoted, visible};
use skerry_protocol::{
    ErrorCode, Fact, Problem, Reply, Stake, TerminalAgent, TerminalAgents, TerminalCommand, Wording,
};
use skerry_store::Preference;
use skerry_terminal::{Agent, Login};

use crate::{Core, Door};

const MOST_COMMANDS: usize = 20;
const LONGEST_NAME: usize = 40;
const LONGEST_COMMAND: usize = 2000;

impl Core {
    pub(crate) async fn terminal_agents(&self) -> Reply<TerminalAgents> {
        let login = self.log_in().await?;
        Ok(TerminalAgents { agents: self.agents(&login)?, shell_answered: login.answered })
    }

    pub(crate) fn remove_terminal_command(&self, name: &str) -> Reply<()> {
        let mut commands = self.own_commands()?;
        let index = commands.iter().position(|own| own.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let message =
                format!("You have no command called {}. `skerry terminal list` shows them.", quoted(name));
            Problem::new(ErrorCode::NotFound, message)
        })?;
        commands.remove(index);
        self.keep_commands(commands)
    }

    pub(super) fn agents(&self, login: &Login) -> Reply<Vec<TerminalAgent>> {
        let find = |program: &str| login.find(program).map(|path| path.to_string_lossy().into_owned());
        let known = Agent::ALL.map(|agent| TerminalAgent {
            name: agent.program().to_owned(),
            title: agent.title().to_owned(),
            vendor: agent.vendor().to_owned(),
            command: None,
            path: find(agent.program()),
        });
        let own = self.own_commands()?.into_iter().map(|TerminalCommand { name, command }| TerminalAgent {
            title: name.clone(),
            name,
            vendor: "Any service that this command uses".to_owned(),
            path: split(&command).ok().and_then(|(program, _)| find(&program)),
            command: Some(command),
        });
        Ok(known.into_iter().chain(own).collect())
    }

    fn own_commands(&self) -> Reply<Vec<TerminalCommand>> {
        Ok(self.assistant.store.preference(Preference::TERMINAL_COMMANDS)?)
    }

    fn keep_commands(&self, commands: Vec<TerminalCommand>) -> Reply<()> {
        Ok(self.assistant.store.set_preference(Preference::TERMINAL_COMMANDS, commands)?)
    }

    /// The owner's commands with this one added, if it may be.
    fn commands_with(&self, new: &TerminalCommand) -> Reply<Vec<TerminalCommand>> {
        let (TerminalCommand { name, command }, mut commands) = (new, self.own_commands()?);
        let own_names = commands.iter().map(|own| own.name.as_str());
        let is_taken =
            own_names.chain(Agent::ALL.map(Agent::program)).any(|taken| taken.eq_ignore_ascii_case(name));
        split(command)?;
        let (code, message) = if name.is_empty()
            || name.chars().count() > LONGEST_NAME
            || visible(name) != *name
        {
            (ErrorCode::Invalid, format!("A command's name needs 1 to {LONGEST_NAME} visible characters."))
        } else if is_taken {
            (ErrorCode::Invalid, format!("The name {} is taken. Choose another.", quoted(name)))
        } else if command.len() > LONGEST_COMMAND {
            (
                ErrorCode::Limit,
                format!("A command can be {LONGEST_COMMAND} bytes at most. Put it in a script."),
            )
        } else if commands.len() >= MOST_COMMANDS {
            (ErrorCode::Limit, format!("Skerry keeps {MOST_COMMANDS} commands at most. Remove one first."))
        } else if self.assistant.scrubber.secrets(command) != *command {
            let message = "That command seems to hold a secret. Export it in your shell's profile instead.";
            (ErrorCode::HoldsSecret, message.to_owned())
        } else {
            commands.push(new.clone());
            return Ok(commands);
        };
        Err(Problem::new(code, message))
    }
}

impl Door {
    pub(crate) async fn add_own_command(&self, name: &str, command: &str) -> Reply<()> {
        let new = TerminalCommand { name: name.trim().to_owned(), command: command.trim().to_owned() };
        self.core.commands_with(&new)?;
        self.confirm_unless_trusted(Wording {
            values: vec![Fact::new("Name", quoted(&new.name)), Fact::new("Command", quoted(&new.command))],
            consequences: vec![
                "When you start it, it will run with all your rights on this computer.".to_owned(),
            ],
            ..self.question(Stake::Access, "Add this terminal command?".to_owned(), "Add")
        })
        .await?;
        self.core.keep_commands(self.core.commands_with(&new)?)
    }
}

/// The program and its arguments.
pub(super) fn split(command: &str) -> Reply<(String, Vec<String>)> {
    let mut words = shell_words::split(command).unwrap_or_default().into_iter();
    let message = "A command needs a program, such as `bash -l`, and each of its quotes closed.";
    let program = words.next().filter(|program| !program.is_empty() && !command.contains('\0'));
    Ok((program.ok_or_else(|| Problem::new(ErrorCode::Invalid, message))?, words.collect()))
}
