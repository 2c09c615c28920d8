//! The core that this run talks to: the desktop's if one runs, and otherwise its own.

use skerry_core::{Caller, Config, Core, Door, Host};
use skerry_protocol::{Ask, Encoded, EverydayRequest, ManageRequest, Reply, Transport};
use skerry_server::Client;
pub use skerry_server::Turn;

pub enum Backend {
    Hosted(Core),
    Joined(Client),
}

impl Backend {
    pub fn open() -> Reply<Self> {
        let config = Config::from_env(Host::CommandLine)?;
        if let Some(desktop) = Client::join(&config.home)? {
            return Ok(Self::Joined(desktop));
        }
        let core = Core::open(config)?;
        core.start_log();
        core.tidy_history();
        Ok(Self::Hosted(core))
    }

    pub fn hosted(&self) -> Option<&Core> {
        match self {
            Self::Hosted(core) => Some(core),
            Self::Joined(_) => None,
        }
    }

    /// For a large reply, which need not pass through JSON on its way out of this process's own core.
    pub fn own_door(&self) -> Option<Door> {
        self.hosted().map(|core| core.door(Caller::CommandLine))
    }

    pub async fn ask(&self, ask: Ask) -> Reply<Turn> {
        match self {
            Self::Hosted(core) => core.door(Caller::CommandLine).ask(ask).await.map(Turn::Hosted),
            Self::Joined(desktop) => desktop.ask(ask).await.map(Turn::Joined),
        }
    }
}

impl Transport<EverydayRequest> for Backend {
    async fn send(&self, request: EverydayRequest) -> Reply<Encoded> {
        match self {
            Self::Hosted(core) => request.dispatch(&core.door(Caller::CommandLine)).await,
            Self::Joined(desktop) => desktop.send(request).await,
        }
    }
}

impl Transport<ManageRequest> for Backend {
    async fn send(&self, request: ManageRequest) -> Reply<Encoded> {
        match self {
            Self::Hosted(core) => request.dispatch(&core.door(Caller::CommandLine)).await,
            Self::Joined(desktop) => desktop.send(request).await,
        }
    }
}
