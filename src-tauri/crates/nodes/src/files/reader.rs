//! Has a document parsed by a process of its own, which is ended when its time is up.

use std::{
    env,
    fs::File,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use serde::de::DeserializeOwned;
use skerry_protocol::{
    ErrorCode,
    reading::{Job, MAX_TEXT_BYTES, READER_ARGUMENT, READER_MEMORY_BYTES, READER_TIME},
};
use tokio::{io::AsyncReadExt, process::Command, sync::Semaphore, time::timeout};

use super::documents::Unread;
use crate::NodeError;

/// Room for the marks, and for JSON's escapes.
const MOST_PRINTED: u64 = 6 * MAX_TEXT_BYTES as u64;

/// With each one's own limit, this caps the memory of them all.
static READERS: Semaphore = Semaphore::const_new(4);

pub(super) async fn parse<T: DeserializeOwned>(job: &Job, file: File) -> Result<T, Unread> {
    let _turn = READERS.acquire().await.expect("it is never closed");
    run(&program()?, job, file, READER_TIME).await
}

/// The command line's binary, which alone links the parsers.
fn program() -> Result<PathBuf, NodeError> {
    let beside = env::current_exe().unwrap_or_default().with_file_name("");
    which::which_in("skerry", Some(&beside), &beside).or_else(|_| which::which("skerry")).map_err(|_| {
        let message = "The `skerry` command, which reads documents, is missing. Install it beside the app.";
        NodeError::Particular(ErrorCode::Node, message.to_owned())
    })
}

async fn run<T: DeserializeOwned>(
    program: &Path,
    job: &Job,
    file: File,
    limit: Duration,
) -> Result<T, Unread> {
    let mut command = Command::new(program);
    command.arg(READER_ARGUMENT).arg(serde_json::to_string(job).expect("a job has string keys"));
    command.env_clear().stdin(file).stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true);
    let mut child = command.spawn().map_err(|error| {
        let message = format!("The document reader did not start ({}). Try again.", error.kind());
        NodeError::Particular(ErrorCode::Node, message)
    })?;
    let (mut output, mut printed) =
        (child.stdout.take().expect("it is piped").take(MOST_PRINTED), Vec::new());
    if timeout(limit, output.read_to_end(&mut printed)).await.is_err() {
        let seconds = limit.as_secs();
        return Err(Unread::past_limit(format!(
            "takes over {seconds} seconds to read. It is damaged, or too complex. Save it again as plain text."
        )));
    }
    match serde_json::from_slice::<Result<T, String>>(&printed) {
        Ok(outcome) => outcome.map_err(Unread::invalid),
        Err(_) => Err(Unread::past_limit(format!(
            "cannot be read within {} GiB of memory. It is damaged, or too complex. Save it again as plain text.",
            READER_MEMORY_BYTES >> 30
        ))),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::{fs, os::unix::fs::PermissionsExt};

    use super::*;

    async fn refusal_by(script: &str, limit: Duration) -> String {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("reader");
        fs::write(&program, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(&program, fs::Permissions::from_mode(0o700)).unwrap();
        match run::<()>(&program, &Job::Titles { from: 0 }, tempfile::tempfile().unwrap(), limit).await {
            Err(Unread::Because(ErrorCode::Limit, why)) => why,
            other => panic!("{other:?}"),
        }
    }

    #[tokio::test]
    async fn a_reader_that_hangs_or_dies_makes_its_document_unreadable() {
        assert!(refusal_by("exec /bin/sleep 600", Duration::from_millis(50)).await.starts_with("takes over"));
        assert!(refusal_by("printf '{\"Ok'; kill -9 $$", READER_TIME).await.contains("within 1 GiB"));
    }
}
