//! Gathers a password, and then whatever else the node turns out to need.

use skerry_protocol::{Entered, ErrorCode, Login, Problem, Reply};

use crate::{args::Credentials, output::Output, readable::Line, secret_input::Source};

pub struct SignIn<'a> {
    out: &'a Output,
    source: Source,
    login: Login,
}

impl<'a> SignIn<'a> {
    pub async fn begin(out: &'a Output, credentials: Credentials) -> Reply<Self> {
        let missing = |message| Problem::new(ErrorCode::Invalid, message);
        let advice = "There is no terminal to ask for the password on. Pipe it in, with --password-stdin.";
        let mut source = Source::open(credentials.password_stdin).ok_or_else(|| missing(advice))?;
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
