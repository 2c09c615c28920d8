//! The computer that Skerry runs on: its own figures, and its Podman or Docker containers as apps.

mod apps;
mod control;
mod disks;
mod engine;
mod events;
mod network;
mod system;

use std::collections::HashMap;

use parking_lot::Mutex;
use skerry_scrub::Scrubber;

use crate::Patience;

pub struct ThisComputer {
    /// If set, no other engine is ever tried.
    docker_host: Option<String>,
    scrubber: Scrubber,
    patience: Patience,
    /// The running containers of the last fresh list, by name.
    removal: Mutex<HashMap<String, Removal>>,
}

/// Whether a container was run with `--rm`, which never changes for one id.
#[derive(Clone)]
struct Removal {
    container_id: String,
    when_stopped: bool,
}

impl ThisComputer {
    /// No I/O.
    pub fn new(docker_host: Option<String>, scrubber: Scrubber) -> Self {
        let docker_host = docker_host.filter(|host| !host.is_empty());
        Self { docker_host, scrubber, patience: Patience::default(), removal: Mutex::default() }
    }

    pub fn with_patience(self, patience: Patience) -> Self {
        Self { patience, ..self }
    }
}
