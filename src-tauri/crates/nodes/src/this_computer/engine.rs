//! Finds Podman or Docker, which speak the same API, and words their failures.

use std::{env, error::Error as _, io, iter, path::PathBuf, time::Duration};

use bollard::{Docker, errors::Error};
use tokio::time::timeout;

use super::ThisComputer;
use crate::{NodeError, text};

impl ThisComputer {
    /// The engine's name and version, such as "Podman 4.3.1".
    pub async fn engine(&self) -> Result<String, NodeError> {
        let about = self.ask(self.connect().await?.version()).await?;
        let is_podman = about.components.iter().flatten().any(|part| part.name.contains("Podman"));
        let name =
            format!("{} {}", if is_podman { "Podman" } else { "Docker" }, about.version.unwrap_or_default());
        Ok(text::line(&self.scrubber, &name, text::NAME).unwrap_or_default())
    }

    /// Looks afresh each time, so an engine that is started later is found.
    pub(super) async fn connect(&self) -> Result<Docker, NodeError> {
        match &self.docker_host {
            Some(host) => Docker::connect_with_host(host).map_err(|_| NodeError::NoEngineAtHost),
            None => first_answering(usual_sockets(), self.patience.reply / 2).await,
        }
    }

    pub(super) async fn ask<T>(
        &self,
        request: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, NodeError> {
        self.ask_within(self.patience.reply, request).await
    }

    pub(super) async fn ask_within<T>(
        &self,
        deadline: Duration,
        request: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, NodeError> {
        let reply = timeout(deadline, request).await.map_err(|_| NodeError::EngineSilent)?;
        reply.map_err(|error| match error {
            Error::DockerResponseServerError { message, .. }
            | Error::DockerStreamError { error: message } => NodeError::EngineRefused(
                text::line(&self.scrubber, &message, text::SENTENCE).unwrap_or_default(),
            ),
            _ if is_forbidden(&error) => NodeError::EngineForbidden,
            Error::HyperLegacyError { err } if err.is_connect() => match self.docker_host {
                Some(_) => NodeError::NoEngineAtHost,
                None => NodeError::NoEngine,
            },
            _ => NodeError::EngineSilent,
        })
    }
}

/// Rootless Podman, rootful Podman, then Docker in its rootless, system and Desktop forms.
fn usual_sockets() -> Vec<PathBuf> {
    let runtime = env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from);
    let under = |folder: &Option<PathBuf>, path| folder.as_ref().map(|folder| folder.join(path));
    let sockets = [
        under(&runtime, "podman/podman.sock"),
        Some("/run/podman/podman.sock".into()),
        under(&runtime, "docker.sock"),
        Some("/var/run/docker.sock".into()),
        under(&env::home_dir(), ".docker/desktop/docker.sock"),
        under(&env::home_dir(), ".docker/run/docker.sock"),
    ];
    sockets.into_iter().flatten().collect()
}

async fn first_answering(sockets: Vec<PathBuf>, deadline: Duration) -> Result<Docker, NodeError> {
    let mut failure = NodeError::NoEngine;
    for socket in sockets {
        let Ok(engine) = Docker::connect_with_host(&format!("unix://{}", socket.display())) else { continue };
        match timeout(deadline, engine.ping()).await {
            Ok(Ok(_)) => return Ok(engine),
            Ok(Err(error)) if is_forbidden(&error) => failure = NodeError::EngineForbidden,
            Ok(Err(_)) => {}
            Err(_) => failure = NodeError::EngineSilent,
        }
    }
    Err(failure)
}

fn is_forbidden(error: &Error) -> bool {
    iter::successors(error.source(), |&cause| cause.source())
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::PermissionDenied)
}

#[cfg(test)]
mod tests {
    use tokio::{
        io::{AsyncReadExt, AsyncWriteExt},
        net::UnixListener,
    };

    use super::*;

    #[tokio::test]
    async fn a_missing_or_stale_socket_is_passed_over() {
        let folder = tempfile::tempdir().unwrap();
        let [missing, stale, live] = ["missing", "stale", "live"].map(|name| folder.path().join(name));
        drop(UnixListener::bind(&stale).unwrap());
        let listener = UnixListener::bind(&live).unwrap();
        tokio::spawn(async move {
            let (mut stream, _) = listener.accept().await.unwrap();
            stream.read_buf(&mut Vec::with_capacity(1024)).await.unwrap();
            stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nOK").await.unwrap();
        });
        let deadline = Duration::from_secs(30);

        let error = first_answering(vec![missing.clone(), stale.clone()], deadline).await.unwrap_err();
        assert!(error.to_string().contains("Install Podman"), "{error}");
        first_answering(vec![missing, stale, live], deadline).await.unwrap();
    }
}
