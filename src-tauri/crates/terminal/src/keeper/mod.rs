//! The process that stands between Skerry and a program, so that nothing the program starts outlives it.
//!
//! It leads the terminal's session, so the kernel sends it SIGHUP however Skerry ends. On Linux
//! every orphan below it becomes its child, so not even a daemon gets away.

#[cfg(unix)]
mod family;

use std::{
    io,
    path::Path,
    process::{Command, ExitCode, Stdio},
    time::Duration,
};

use crate::Launch;

const ARGUMENT: &str = "keep-program";
const NO_LIMIT: &str = "unlimited";
/// As a shell reports it.
const CANNOT_RUN: u8 = 127;

/// `skerry` is the command line's binary. A program with a time limit gets no input.
pub(crate) fn around(skerry: &Path, limit: Option<Duration>, launch: Launch) -> Launch {
    let limit = limit.map_or(NO_LIMIT.to_owned(), |limit| limit.as_secs().to_string());
    let own = [ARGUMENT.to_owned(), limit, launch.program.to_string_lossy().into_owned()];
    Launch { program: skerry.to_owned(), args: own.into_iter().chain(launch.args).collect(), ..launch }
}

/// Does the keeper's whole job if this process was started as one. Call it first in `main`.
pub fn run_if_asked() -> Option<ExitCode> {
    let mut args = std::env::args_os().skip(1);
    args.next().filter(|first| first == ARGUMENT)?;
    let limit = args.next()?.to_str()?.parse().ok().map(Duration::from_secs);
    let mut command = Command::new(args.next()?);
    command.args(args);
    if limit.is_some() {
        command.stdin(Stdio::null());
    }
    let kept = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .and_then(|runtime| runtime.block_on(keep(&mut command, limit.unwrap_or(Duration::MAX))));
    Some(ExitCode::from(kept.unwrap_or_else(|error| {
        eprintln!("Skerry could not run {}: {error}", command.get_program().display());
        CANNOT_RUN
    })))
}

#[cfg(not(unix))]
async fn keep(_: &mut Command, _: Duration) -> io::Result<u8> {
    Err(io::Error::other("terminal chats need Linux or macOS"))
}

#[cfg(unix)]
async fn keep(command: &mut Command, limit: Duration) -> io::Result<u8> {
    use rustix::process::Signal;
    use tokio::signal::unix::{SignalKind, signal};

    const GRACE: Duration = Duration::from_secs(2);

    // In a terminal it leads a session already. Elsewhere this keeps an interactive shell from
    // taking over the terminal that Skerry itself was started in.
    let _ = rustix::process::setsid();
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    let (mut hang_up, mut terminate) = (signal(SignalKind::hangup())?, signal(SignalKind::terminate())?);
    // Ctrl-C and Ctrl-\ are for the program. Caught, not ignored, which it would inherit.
    let _keys = (signal(SignalKind::interrupt())?, signal(SignalKind::quit())?);

    let mut family = family::Family::start(command)?;
    tokio::select! {
        () = family.reap_until(|family| family.exit_code.is_some()) => {}
        _ = hang_up.recv() => {}
        _ = terminate.recv() => {}
        () = tokio::time::sleep(limit) => {}
    }
    family.end_with(&[Signal::HUP, Signal::CONT], GRACE).await;
    // In rounds, since one may fork as it is killed. One that runs as another user never ends.
    for _ in 0..20 {
        family.end_with(&[Signal::KILL], GRACE / 20).await;
    }
    family.exit_code.ok_or_else(|| io::Error::other("it would not end"))
}
