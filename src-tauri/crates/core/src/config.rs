//! All that the core takes from its surroundings. No other code reads the environment.

use skerry_protocol::Reply;
use skerry_store::{Home, Secrets};

/// The program in which the core runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Host {
    Desktop,
    CommandLine,
}

#[derive(Clone)]
pub struct Config {
    pub home: Home,
    pub host: Host,
    pub secrets: Secrets,
    pub docker_host: Option<String>,
    pub ollama_host: Option<String>,
}

impl Config {
    pub fn from_env(host: Host) -> Reply<Self> {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        let home = Home::from_env()?;
        Ok(Self {
            secrets: Secrets::keyring(&home),
            home,
            host,
            docker_host: variable("DOCKER_HOST"),
            ollama_host: variable("OLLAMA_HOST"),
        })
    }
}
