//! Gathers a password, and then whatever else the node turns out to need.

use std::io::{self, IsTerminal};

use skerry_protocol::{Entered, ErrorCode, Login, Problem, Reply};

use crate::{
    args::Credentials,
    input::InputLines,
    output::Output,
    readable::Line,
    terminal::{ANSWER_DEADLINE, Terminal},
};

pub struct SignIn<'a> {
    out: &'a Output,
    source: Source,
    login: Login,
}

enum Source {
    Piped(InputLines),
    Typed(Terminal),
}

impl<'a> SignIn<'a> {
    pub async fn begin(out: &'a Output, credentials: Credentials) -> Reply<Self> {
        let missing = |message| Problem::new(ErrorCode::Invalid, message);
        // Read from a terminal as plain input, a password would show on the screen.
        let mut source = if credentials.password_stdin && !io::stdin().is_terminal() {
            Source::Piped(InputLines::new())
        } else {
            let advice =
                "There is no terminal to ask for the password on. Pipe it in, with --password-stdin.";
            Source::Typed(Terminal::open().ok_or_else(|| missing(advice))?)
        };
        let advice = "No password was given. Give the one that opens the node's dashboard.";
        let password = source.secret("Password: ").await?.ok_or_else(|| missing(advice))?;
        let code = credentials.code.map(|code| Entered::new(code.trim()));
        Ok(Self { out, source, login: Login { password: Entered::new(password), code } })
    }

    /// Calls `send` with the login and whether plain HTTP is allowed, again after each thing that was missing.
    pub async fn attempt<T>(
        mut self,
        mut allow_http: bool,
        send: impl AsyncFn(Login, bool) -> Reply<T>,
    ) -> Reply<T> {
        loop {
            self.out.spinner.show("Signing in");
            let reply = send(self.login.clone(), allow_http).await;
            self.out.spinner.clear();
            let Err(problem) = &reply else { return reply };
            match (problem.code, &mut self.source) {
                (ErrorCode::NeedsCode, source) if self.login.code.is_none() => {
                    let advice = "This node also asks for a TOTP or backup code. \
                                  Give it with --code, or as the second line with --password-stdin.";
                    let code = source.secret("TOTP or backup code: ").await?;
                    let code = code.ok_or_else(|| Problem::new(ErrorCode::NeedsCode, advice))?;
                    self.login.code = Some(Entered::new(code.trim()));
                }
                (ErrorCode::NeedsHttpConsent, Source::Typed(terminal)) if !allow_http => {
                    allow_http = terminal.confirm(&[Line::new(&problem.message)], "Use plain HTTP?").await;
                    if !allow_http {
                        return Err(Problem::new(
                            ErrorCode::Declined,
                            "Not approved, so the password was not sent.",
                        ));
                    }
                }
                _ => return reply,
            }
        }
    }
}

impl Source {
    /// `None` if nothing is given.
    async fn secret(&mut self, prompt: &str) -> Reply<Option<String>> {
        let line = match self {
            Self::Piped(lines) => {
                tokio::time::timeout(ANSWER_DEADLINE, lines.next()).await.unwrap_or(Ok(None))?
            }
            Self::Typed(terminal) => terminal.ask_hidden(prompt).await,
        };
        Ok(line.filter(|line| !line.is_empty()))
    }
}
