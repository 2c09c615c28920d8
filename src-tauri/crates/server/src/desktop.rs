//! The desktop's end of the socket.

use std::{io, pin::pin, sync::Arc, time::Duration};

use skerry_core::{Caller, Core, Home, TokenDoor, Turn};
use skerry_protocol::{ErrorCode, Problem, Reply, VERSION, encode};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    task::JoinSet,
    time::sleep,
};

use crate::{
    Client,
    frames::{Connection, HEARTBEAT, MAX_REQUEST_BYTES, Request, Response, TokenRequest},
    locks::DesktopLocks,
    socket::Bound,
};

const MAX_CONNECTIONS: usize = 64;
const REQUEST_DEADLINE: Duration = Duration::from_secs(10);

/// How long a cancelled turn has to report how it ended.
const CANCEL_DEADLINE: Duration = Duration::from_secs(5);

pub enum Claim {
    Ours(Desktop),
    /// A desktop already runs on this data folder.
    Taken(Client),
}

/// The right to be the one desktop of a data folder.
pub struct Desktop {
    socket: Bound,
    locks: DesktopLocks,
}

impl Desktop {
    /// Needs no runtime. From here on the command line waits for [`Desktop::serve`] and hosts no core itself.
    pub fn claim(home: &Home) -> Reply<Claim> {
        let Some(locks) = DesktopLocks::take(home)? else { return Ok(Claim::Taken(Client::at(home))) };
        Ok(Claim::Ours(Self { socket: Bound::replace(home).map_err(cannot_listen)?, locks }))
    }

    /// Answers until the future is dropped, which hangs up on every client and gives up the claim.
    pub async fn serve(self, core: Core, on_show: impl Fn() + Send + Sync + 'static) -> Reply<()> {
        let Self { socket, locks: _held } = self;
        let mut listener = socket.listen().map_err(cannot_listen)?;
        let on_show = Arc::new(on_show);
        let (mut clients, seats) = (JoinSet::new(), Arc::new(Semaphore::new(MAX_CONNECTIONS)));
        loop {
            let mut connection = match listener.accept().await {
                Ok(stream) => Connection::new(stream, MAX_REQUEST_BYTES),
                Err(error) => {
                    tracing::warn!("refused a connection to the local socket: {error}");
                    // Out of file handles, `accept` fails again at once.
                    sleep(Duration::from_millis(100)).await;
                    continue;
                }
            };
            while clients.try_join_next().is_some() {}
            let Ok(seat) = seats.clone().try_acquire_owned() else {
                let message =
                    format!("The desktop app is serving {MAX_CONNECTIONS} commands. Wait for one to end.");
                let _ = connection.send(&Response::Reply(Err(Problem::new(ErrorCode::Busy, message)))).await;
                continue;
            };
            let (core, on_show) = (core.clone(), on_show.clone());
            clients.spawn(async move {
                if let Err(error) = answer(connection, seat, core, &*on_show).await {
                    tracing::debug!("a command left early: {error}");
                }
            });
        }
    }
}

async fn answer(
    mut connection: Connection,
    seat: OwnedSemaphorePermit,
    core: Core,
    on_show: &(impl Fn() + Sync),
) -> io::Result<()> {
    let door = core.door(Caller::CommandLine);
    connection.send(&Response::Hello { version: VERSION.to_owned() }).await?;
    let reply = match connection.receive(REQUEST_DEADLINE).await {
        Ok(Request::Everyday(request)) => attend(&mut connection, request.dispatch(&door)).await?,
        Ok(Request::Manage(request)) => attend(&mut connection, request.dispatch(&door)).await?,
        Ok(Request::Ask(ask)) => match attend(&mut connection, door.ask(ask)).await? {
            Ok(turn) => return relay(connection, turn).await,
            Err(problem) => Err(problem),
        },
        Ok(Request::AsToken(token, request)) => {
            // The core limits tokens' turns by itself, and they must not crowd the owner's commands out.
            drop(seat);
            match core.token_door(&token) {
                Ok(door) => return answer_token(connection, door, request).await,
                Err(problem) => Err(problem),
            }
        }
        Ok(Request::ShowQuickAsk) => {
            door.open_quick_ask();
            encode(())
        }
        Ok(Request::ShowWindow) => {
            on_show();
            encode(())
        }
        Err(error) => Err(Problem::new(
            ErrorCode::Invalid,
            format!("The desktop app could not read the request ({error}). Restart it, then try again."),
        )),
    };
    connection.send(&Response::Reply(reply)).await
}

async fn answer_token(
    mut connection: Connection,
    door: TokenDoor<'_>,
    request: TokenRequest,
) -> io::Result<()> {
    let reply = match request {
        TokenRequest::Check => encode(()),
        TokenRequest::Tools => door.tools().and_then(encode),
        TokenRequest::Ask(ask) => match attend(&mut connection, door.ask(ask)).await? {
            Ok(turn) => return relay(connection, turn).await,
            Err(problem) => Err(problem),
        },
    };
    connection.send(&Response::Reply(reply)).await
}

/// Runs `work` while the client stays. Dropping it withdraws any confirmation that it waits for.
async fn attend<T>(connection: &mut Connection, work: impl Future<Output = T>) -> io::Result<T> {
    let mut work = pin!(work);
    loop {
        tokio::select! {
            biased;
            () = connection.withdrawn() => return Err(io::ErrorKind::ConnectionAborted.into()),
            output = &mut work => return Ok(output),
            () = sleep(HEARTBEAT) => connection.send(&Response::Alive).await?,
        }
    }
}

async fn relay(mut connection: Connection, mut turn: Turn) -> io::Result<()> {
    connection.send(&Response::Reply(encode(()))).await?;
    while let Ok(event) = attend(&mut connection, turn.next()).await {
        let Some(event) = event else { return Ok(()) };
        connection.send(&Response::Event(event)).await?;
    }
    turn.cancel();
    while let Some(event) = tokio::time::timeout(CANCEL_DEADLINE, turn.next()).await? {
        connection.send(&Response::Event(event)).await?;
    }
    Ok(())
}

fn cannot_listen(error: io::Error) -> Problem {
    Problem::new(
        ErrorCode::Storage,
        format!(
            "Skerry cannot make its socket in the data folder ({error}). Set SKERRY_HOME to a folder on a local disk."
        ),
    )
}
