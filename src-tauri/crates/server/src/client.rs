//! The command line's end of the socket.

use std::{io, time::Duration};

use skerry_core::Home;
use skerry_protocol::{
    Ask, Encoded, Entered, ErrorCode, Event, EverydayRequest, ManageRequest, Problem, Reply, ToolInfo,
    Transport, VERSION, decode,
};
use tokio::time::{Instant, sleep};

use crate::{
    frames::{Connection, HEARTBEAT, MAX_REPLY_BYTES, Request, Response, TokenRequest},
    locks, socket,
};

/// Enough for a desktop that has only just started.
const GREETING_DEADLINE: Duration = Duration::from_secs(3);
const SILENCE_DEADLINE: Duration = HEARTBEAT.saturating_mul(4);

/// Wrap it in [`skerry_protocol::Remote`] for the `Everyday` and `Manage` calls.
/// Dropping a call's future withdraws its pending confirmation.
#[derive(Clone)]
pub struct Client {
    home: Home,
}

/// A turn that runs in the desktop. Dropping it cancels the turn.
pub struct RemoteTurn(Option<Connection>);

impl Client {
    /// `None` if no desktop runs, and only then: one that hangs fails each call instead, because
    /// a second core beside it would confirm writes outside its window.
    pub fn join(home: &Home) -> Reply<Option<Self>> {
        Ok(locks::desktop_is_running(home)?.then(|| Self::at(home)))
    }

    pub(crate) fn at(home: &Home) -> Self {
        Self { home: home.clone() }
    }

    pub async fn ask(&self, ask: Ask) -> Reply<RemoteTurn> {
        let (_, connection) = self.request(Request::Ask(ask)).await?;
        Ok(RemoteTurn(Some(connection)))
    }

    pub(crate) async fn check_token(&self, token: &Entered) -> Reply<()> {
        self.request(Request::AsToken(token.clone(), TokenRequest::Check)).await.map(drop)
    }

    pub(crate) async fn tools_of(&self, token: &Entered) -> Reply<Vec<ToolInfo>> {
        decode(&self.request(Request::AsToken(token.clone(), TokenRequest::Tools)).await?.0)
    }

    pub(crate) async fn ask_as(&self, token: &Entered, ask: Ask) -> Reply<RemoteTurn> {
        let (_, connection) = self.request(Request::AsToken(token.clone(), TokenRequest::Ask(ask))).await?;
        Ok(RemoteTurn(Some(connection)))
    }

    /// Works whatever the desktop's version is.
    pub async fn show_window(&self) -> Reply<()> {
        self.request(Request::ShowWindow).await.map(drop)
    }

    pub async fn show_quick_ask(&self) -> Reply<()> {
        self.request(Request::ShowQuickAsk).await.map(drop)
    }

    async fn request(&self, request: Request) -> Reply<(Encoded, Connection)> {
        let mut connection = self.connect().await.map_err(unanswered)?;
        match connection.receive(GREETING_DEADLINE).await.map_err(unanswered)? {
            Response::Hello { version } if version == VERSION || matches!(request, Request::ShowWindow) => {}
            Response::Hello { version } => {
                let message = format!(
                    "The desktop app is version {version} and this command is {VERSION}. Restart the app, or install both anew."
                );
                return Err(Problem::new(ErrorCode::Desktop, message));
            }
            other => return Err(refusal(other)),
        }
        // A desktop that stops reading a request still says why, so its reply is read either way.
        let sent = connection.send(&request).await;
        match next_response(&mut connection).await {
            Ok(Response::Reply(Ok(value))) => Ok((value, connection)),
            Ok(other) => Err(refusal(other)),
            Err(error) => Err(broken(sent.err().unwrap_or(error))),
        }
    }

    async fn connect(&self) -> io::Result<Connection> {
        let deadline = Instant::now() + GREETING_DEADLINE;
        loop {
            match socket::connect(&self.home).await {
                Ok(stream) => return Ok(Connection::new(stream, MAX_REPLY_BYTES)),
                Err(error) if Instant::now() > deadline => return Err(error),
                Err(_) => sleep(Duration::from_millis(20)).await,
            }
        }
    }
}

impl Transport<EverydayRequest> for Client {
    async fn send(&self, request: EverydayRequest) -> Reply<Encoded> {
        Ok(self.request(Request::Everyday(request)).await?.0)
    }
}

impl Transport<ManageRequest> for Client {
    async fn send(&self, request: ManageRequest) -> Reply<Encoded> {
        Ok(self.request(Request::Manage(request)).await?.0)
    }
}

impl RemoteTurn {
    /// Ends with exactly one `done` or `error`, even if the desktop goes away. Cancel safe.
    pub async fn next(&mut self) -> Option<Event> {
        let error = |Problem { code, message }| Event::Error { code, message };
        let event = match next_response(self.0.as_mut()?).await {
            Ok(Response::Event(event)) => event,
            Ok(other) => error(refusal(other)),
            Err(cause) => error(broken(cause)),
        };
        self.0.take_if(|_| event.ends_turn());
        Some(event)
    }

    /// The turn's last events still arrive.
    pub async fn cancel(&mut self) {
        if let Some(connection) = &mut self.0 {
            // If the link is already broken, `next` says so.
            let _ = connection.withdraw().await;
        }
    }
}

async fn next_response(connection: &mut Connection) -> io::Result<Response> {
    loop {
        match connection.receive(SILENCE_DEADLINE).await? {
            Response::Alive => {}
            response => return Ok(response),
        }
    }
}

fn refusal(response: Response) -> Problem {
    match response {
        Response::Reply(Err(problem)) => problem,
        _ => broken(io::ErrorKind::InvalidData.into()),
    }
}

fn unanswered(error: io::Error) -> Problem {
    let message =
        format!("The desktop app is running but does not answer ({error}). Quit it, then try again.");
    Problem::new(ErrorCode::Desktop, message)
}

fn broken(error: io::Error) -> Problem {
    let message = format!(
        "The link to the desktop app broke ({error}). A change that you approved may still have been made, so check before you ask again."
    );
    Problem::new(ErrorCode::Desktop, message)
}
