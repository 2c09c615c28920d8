//! Wires the other crates together and owns their background work. It is the only API that the
//! windows, the socket and the command line call, and it builds and runs without a webview.

mod access;
mod activity;
mod addresses;
mod artwork;
mod away;
mod background;
mod backup;
mod chats;
mod config;
mod confirm_window;
mod content;
mod doctor;
mod documents;
mod door;
mod everyday;
mod export;
mod folders;
mod history;
mod http_api;
mod limits;
mod links;
mod local_model;
mod log;
mod manage;
mod media;
mod models;
mod music;
mod music_upkeep;
mod nodes;
mod notes;
mod player;
mod playlists;
mod privacy;
mod proxy;
mod purchases;
mod qr;
mod quick_ask;
mod routstr;
mod scoring;
mod skill_files;
mod skill_results;
mod sleep;
mod snapshots;
mod subtitles;
mod terminals;
mod tokens;
mod wallet;
mod watch;

use std::sync::Arc;

use skerry_assistant::{Assistant, Fleet, Models, Parts, Screen};
use skerry_protocol::{Confirmation, ConfirmationId, ErrorCode, Problem, Reply, Update};
use skerry_scrub::Scrubber;
use skerry_store::Store;
use tokio::sync::{broadcast, watch::Receiver};

pub use config::{Config, Host};
pub use confirm_window::ConfirmWindow;
pub use door::Door;
pub use media::OpenMedia;
pub use skerry_assistant::{Caller, Effect, Turn, as_data, bytes, counted, is_tool, read_skill_file};
pub use skerry_nodes::Resolver;
pub use skerry_store::{Home, Secrets, name_key};
pub use terminals::TerminalWindow;
pub use tokens::{LentToken, TokenDoor};
pub use watch::{Notice, Watcher};

use crate::{background::Following, local_model::Installing};

#[derive(Clone)]
pub struct Core {
    assistant: Arc<Assistant>,
    config: Arc<Config>,
    following: Arc<Following>,
    http: Arc<http_api::HttpSwitch>,
    installing: Arc<Installing>,
    media: Arc<media::Media>,
    buying: Arc<purchases::Buying>,
    watching: Arc<watch::Watching>,
    absences: Arc<away::Absences>,
    confirm_window: ConfirmWindow,
    terminals: Arc<terminals::Terminals>,
}

impl Core {
    /// Opens the data folder. It contacts nothing and needs no runtime.
    pub fn open(config: Config) -> Reply<Self> {
        let (store, scrubber) = (Store::open(&config.home)?, Scrubber::default());
        let secrets = config.secrets.clone();
        let fleet = Arc::new(Fleet::new(
            store.clone(),
            secrets.clone(),
            scrubber.clone(),
            config.docker_host.clone(),
        ));
        let assistant = Assistant::new(Parts {
            home: config.home.clone(),
            models: Models::new(
                &config.home,
                store.clone(),
                secrets,
                scrubber.clone(),
                fleet.clone(),
                config.ollama_host.clone(),
            ),
            fleet,
            screen: Screen::new(config.host == Host::Desktop),
            store,
            scrubber,
        });
        let confirm_window = ConfirmWindow::new(assistant.clone());
        Ok(Self {
            assistant,
            config: Arc::new(config),
            following: Arc::default(),
            watching: Arc::default(),
            absences: Arc::default(),
            http: Arc::default(),
            installing: Arc::default(),
            media: Arc::default(),
            buying: Arc::default(),
            confirm_window,
            terminals: Arc::default(),
        })
    }

    pub fn home(&self) -> &Home {
        &self.config.home
    }

    pub fn door(&self, caller: Caller) -> Door {
        Door { core: self.clone(), caller }
    }

    /// For the chat window. A receiver that lags must act as on [`Update::Refresh`].
    pub fn updates(&self) -> broadcast::Receiver<Update> {
        self.assistant.screen.updates.subscribe()
    }

    pub fn effects(&self) -> broadcast::Receiver<Effect> {
        self.assistant.screen.effects.subscribe()
    }

    /// The questions that wait for the owner. The first is the one to show.
    pub fn confirmations(&self) -> Receiver<Vec<Confirmation>> {
        self.assistant.confirmations.subscribe()
    }

    pub fn confirm_window(&self) -> ConfirmWindow {
        self.confirm_window.clone()
    }

    /// The answer given on the controlling terminal. Under the desktop only its window can answer.
    pub fn answer_on_terminal(&self, id: &ConfirmationId, approve: bool) -> Reply<()> {
        match self.config.host {
            Host::CommandLine => self.assistant.confirmations.answer(id, approve),
            Host::Desktop => Err(Problem::new(ErrorCode::Desktop, "Answer in the confirmation window.")),
        }
    }

    /// Declines what is pending, and stops every turn so that it is stored as stopped.
    pub async fn close(&self) {
        self.assistant.music().cancel();
        self.assistant.documents().cancel();
        self.note_leaving();
        self.assistant.stop_all().await;
        self.terminals.end_all().await;
        self.wallet().close().await;
    }

    fn need_windows(&self) -> Reply<()> {
        match self.config.host {
            Host::Desktop => Ok(()),
            Host::CommandLine => {
                Err(Problem::new(ErrorCode::Desktop, "This needs the desktop app. Start it first."))
            }
        }
    }

    fn update(&self, update: Update) {
        if update == Update::Refresh {
            self.end_closed_media();
        }
        self.assistant.screen.update(update);
    }
}
