//! Carries a token's requests to the core that should answer them.

use std::sync::Arc;

use skerry_core::{Config, Core};
use skerry_protocol::{
    Ask, Entered, ErrorCode, Event, Input, Place, Problem, Reply, ToolCall, ToolInfo, ToolReply,
};
use tokio::sync::OnceCell;

use crate::{Client, Turn};

#[derive(Clone)]
pub struct Gateway(Arc<Way>);

enum Way {
    Fixed(Core),
    Joining { config: Config, own: OnceCell<Core> },
}

enum Answerer<'a> {
    Core(&'a Core),
    Desktop(Client),
}

/// The holder of one token.
#[derive(Clone)]
pub(crate) struct Bearer {
    pub gateway: Gateway,
    pub token: Entered,
}

impl From<Core> for Gateway {
    fn from(core: Core) -> Self {
        Self(Arc::new(Way::Fixed(core)))
    }
}

impl Gateway {
    /// Each request goes to the desktop if one runs just then, and otherwise to a core of its own,
    /// so the desktop may start and quit while a client stays.
    pub fn joining(config: Config) -> Self {
        Self(Arc::new(Way::Joining { config, own: OnceCell::new() }))
    }

    /// Stops the turns of its own core, so that they are stored as stopped.
    pub async fn close(&self) {
        if let Way::Joining { own, .. } = &*self.0
            && let Some(core) = own.get()
        {
            core.close().await;
        }
    }

    async fn answerer(&self) -> Reply<Answerer<'_>> {
        let (config, own) = match &*self.0 {
            Way::Fixed(core) => return Ok(Answerer::Core(core)),
            Way::Joining { config, own } => (config, own),
        };
        if let Some(desktop) = Client::join(&config.home)? {
            return Ok(Answerer::Desktop(desktop));
        }
        let open = async || {
            let core = Core::open(config.clone()).inspect(Core::start_log)?;
            tokio::spawn(core.clone().resume_wallet());
            tokio::spawn(core.clone().keep_history_tidy());
            Ok(core)
        };
        own.get_or_try_init(open).await.map(Answerer::Core)
    }
}

impl Bearer {
    pub async fn check(&self) -> Reply<()> {
        match self.gateway.answerer().await? {
            Answerer::Core(core) => core.token_door(&self.token).map(drop),
            Answerer::Desktop(desktop) => desktop.check_token(&self.token).await,
        }
    }

    pub async fn tools(&self) -> Reply<Vec<ToolInfo>> {
        match self.gateway.answerer().await? {
            Answerer::Core(core) => core.token_door(&self.token)?.tools(),
            Answerer::Desktop(desktop) => desktop.tools_of(&self.token).await,
        }
    }

    pub async fn ask(&self, ask: Ask) -> Reply<Turn> {
        match self.gateway.answerer().await? {
            Answerer::Core(core) => core.token_door(&self.token)?.ask(ask).await.map(Turn::Hosted),
            Answerer::Desktop(desktop) => desktop.ask_as(&self.token, ask).await.map(Turn::Joined),
        }
    }

    /// Runs one tool and keeps no chat. Dropping the future withdraws a write that is not yet approved.
    pub async fn call(&self, call: ToolCall, on_status: impl Fn(String)) -> Reply<ToolReply> {
        let mut turn = self.ask(Ask::new(Place::Nowhere, Input::Call { call })).await?;
        let (mut result, mut last_card) = (None, None);
        while let Some(event) = turn.next().await {
            match event {
                Event::Status { text, .. } => on_status(text),
                Event::ToolResult { tool, outcome, node, .. } => result = Some((tool, outcome, node)),
                Event::Card { card } => last_card = Some(card),
                Event::Error { code, message } => return Err(Problem { code, message }),
                Event::Done { text, .. } => {
                    let Some((tool, outcome, node)) = result else { break };
                    return Ok(ToolReply { tool, outcome, node, text, card: last_card });
                }
                _ => {}
            }
        }
        Err(Problem::new(ErrorCode::Node, "The call ended with no result. See the activity log."))
    }
}
