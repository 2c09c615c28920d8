//! The agents that Skerry knows, and how each is given an MCP server for one run. None of these
//! ways holds the token, which stays in the environment, or touches the agent's own configuration.

use std::{fs, io, path::Path};

use serde_json::{Value, json};

use crate::{Launch, Login};

/// A write waits up to 5 minutes for the owner, and then for the node.
const CALL_SECONDS: u32 = 20 * 60;
/// An agent says how to resume among its last words.
const LAST_WORDS: usize = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Agent {
    Claude,
    Codex,
    Gemini,
    OpenCode,
}

impl Agent {
    pub const ALL: [Self; 4] = [Self::Claude, Self::Codex, Self::Gemini, Self::OpenCode];

    pub fn run_by(program: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|agent| agent.program() == program)
    }

    pub fn program(self) -> &'static str {
        self.facts().0
    }

    pub fn title(self) -> &'static str {
        self.facts().1
    }

    /// Who gets to read what it reads.
    pub fn vendor(self) -> &'static str {
        self.facts().2
    }

    pub fn resume_command(self, session: &str) -> String {
        format!("{} {} {session}", self.program(), self.facts().3)
    }

    /// Adds the options that this version has, and returns the session id if it could be given one.
    pub async fn prepare(self, login: &Login, launch: &mut Launch) -> Option<String> {
        let (option, session) = match self {
            Self::Claude | Self::Gemini => ("--session-id", Some(uuid::Uuid::new_v4().to_string())),
            // A background server that its runs share would not have this chat's token.
            Self::Codex => ("--no-daemon", None),
            Self::OpenCode => return None,
        };
        if !login.printed_by(&launch.program, &["--help"]).await.contains(option) {
            return None;
        }
        launch.args.extend([option.to_owned()].into_iter().chain(session.clone()));
        session
    }

    /// Has it run `skerry mcp`. `own_folder` is one of Skerry's in which it may keep files.
    pub fn connect(self, skerry: &Path, own_folder: &Path, launch: &mut Launch) -> io::Result<()> {
        let skerry = skerry.to_string_lossy();
        let variables = json!({ "SKERRY_TOKEN": "${SKERRY_TOKEN}", "SKERRY_HOME": "${SKERRY_HOME}" });
        let mut servers =
            json!({ "mcpServers": { "skerry": { "command": skerry, "args": ["mcp"], "env": variables } } });
        match self {
            Self::Claude => launch.args.push(format!("--mcp-config={servers}")),
            Self::Codex => {
                // A JSON string is a TOML string too.
                let server = format!(
                    r#"mcp_servers.skerry={{command={},args=["mcp"],env_vars=["SKERRY_TOKEN","SKERRY_HOME"],tool_timeout_sec={CALL_SECONDS}}}"#,
                    json!(skerry)
                );
                launch.args.extend(["-c".to_owned(), server]);
            }
            // It has no option for this, and reads system settings only from files that root owns.
            // So it gets a project of Skerry's own, with the owner's folder added to it.
            Self::Gemini => {
                if launch.folder.to_string_lossy().contains(',') {
                    return Err(io::Error::other("Gemini CLI would split the folder's path at its comma"));
                }
                servers["mcpServers"]["skerry"]["timeout"] = json!(CALL_SECONDS * 1000);
                fs::create_dir_all(own_folder.join(".gemini"))?;
                fs::write(own_folder.join(".gemini/settings.json"), servers.to_string())?;
                launch.args.push(format!("--include-directories={}", launch.folder.display()));
                launch.folder = own_folder.to_owned();
            }
            Self::OpenCode => {
                let inline =
                    launch.environment.entry("OPENCODE_CONFIG_CONTENT".to_owned()).or_insert("{}".into());
                let mut config: Value = serde_json::from_str(inline)
                    .ok()
                    .filter(|config: &Value| {
                        config.is_object() && config.get("mcp").is_none_or(Value::is_object)
                    })
                    .ok_or_else(|| {
                        io::Error::other("your OPENCODE_CONFIG_CONTENT is not a plain JSON object")
                    })?;
                config["mcp"]["skerry"] =
                    json!({ "type": "local", "command": [skerry, "mcp"], "timeout": CALL_SECONDS * 1000 });
                *inline = config.to_string();
            }
        }
        Ok(())
    }

    /// The id in the command that it printed for resuming.
    pub fn session_in(self, output: &[u8]) -> Option<String> {
        let last_words = String::from_utf8_lossy(&output[output.len().saturating_sub(LAST_WORDS)..]);
        let (_, after) = last_words.rsplit_once(&self.resume_command(""))?;
        let is_part = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        let id = after.trim_start_matches(['\'', '"']).split(|c| !is_part(c)).next()?;
        ((20..=64).contains(&id.len()) && !id.starts_with('-')).then(|| id.to_owned())
    }

    fn facts(self) -> (&'static str, &'static str, &'static str, &'static str) {
        match self {
            Self::Claude => ("claude", "Claude Code", "Anthropic", "--resume"),
            Self::Codex => ("codex", "Codex", "OpenAI", "resume"),
            Self::Gemini => ("gemini", "Gemini CLI", "Google", "--resume"),
            Self::OpenCode => ("opencode", "OpenCode", "Its model's provider", "-s"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_id_is_read_from_the_last_resume_command() {
        const UUID: &str = "0199a213-81c0-7800-8aa1-bbab2a035a53";
        let found = |agent: Agent, printed: &str| agent.session_in(printed.as_bytes());

        assert_eq!(
            found(Agent::Codex, &format!("run:\r\n\x1b[36mcodex resume {UUID}\x1b[39m")).unwrap(),
            UUID
        );
        assert_eq!(
            found(Agent::Gemini, &format!("gemini --resume 1, gemini --resume '{UUID}' │")).unwrap(),
            UUID
        );
        assert_eq!(
            found(Agent::OpenCode, "\x1b[1mopencode -s ses_05e3351aaffeM05DT5hJ\x1b[0m").unwrap(),
            "ses_05e3351aaffeM05DT5hJ"
        );
        assert_eq!(found(Agent::Codex, "codex resume --dangerously-bypass-hook-trust"), None);
        assert_eq!(found(Agent::Claude, "claude --resume $(reboot)"), None);
    }

    #[test]
    fn opencode_keeps_the_owners_inline_configuration() {
        let connected = |inline: &str| {
            let environment = [("OPENCODE_CONFIG_CONTENT".to_owned(), inline.to_owned())].into();
            let mut launch =
                Launch { program: "opencode".into(), args: vec![], environment, folder: "/".into() };
            Agent::OpenCode.connect(Path::new("/bin/skerry"), Path::new("/unused"), &mut launch).ok()?;
            serde_json::from_str::<Value>(&launch.environment["OPENCODE_CONFIG_CONTENT"]).ok()
        };

        let config = connected(r#"{"model": "mine", "mcp": {"other": {}}}"#).unwrap();
        assert_eq!((&config["model"], &config["mcp"]["other"]), (&json!("mine"), &json!({})));
        assert_eq!(config["mcp"]["skerry"]["command"], json!(["/bin/skerry", "mcp"]));
        assert_eq!([connected("[]"), connected(r#"{"mcp": 1}"#), connected("{")], [None, None, None]);
    }
}
