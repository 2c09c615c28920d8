use std::time::Duration;

use serde_json::Value;
use skerry_core::{Caller, Config, Core, Door, Home, Host, Secrets, Turn};
use skerry_protocol::*;
use skerry_testkit::{RefusingAddress, ScriptedModel, SimModel, SimNode};
use tempfile::TempDir;

pub const NODE: &str = "attic";
pub const KEY: &str = "plover-4471-key";

/// A core with one signed-in node, and a model that is listening but has nothing scripted.
pub struct Rig {
    pub core: Core,
    pub node: SimNode,
    pub model: ScriptedModel,
    pub chat: Door,
    pub settings: Door,
    pub config: Config,
    _nowhere: RefusingAddress,
    _folder: TempDir,
}

/// Everything that one turn said.
#[derive(Debug)]
pub struct Heard {
    pub chat: Option<ChatId>,
    pub events: Vec<Event>,
}

impl Rig {
    /// Confirmations are answered as on a terminal, with no wait for arming.
    pub async fn granting(categories: &[Category]) -> Self {
        Self::start(Host::CommandLine, SimNode::start(), categories).await
    }

    pub async fn desktop(categories: &[Category]) -> Self {
        Self::start(Host::Desktop, SimNode::start(), categories).await
    }

    pub async fn start(host: Host, node: SimNode, categories: &[Category]) -> Self {
        let (folder, nowhere, model) =
            (TempDir::new().unwrap(), RefusingAddress::reserve(), ScriptedModel::start());
        let config = Config {
            home: Home::at(folder.path()).unwrap(),
            host,
            secrets: Secrets::in_memory(),
            docker_host: Some(nowhere.docker_host()),
            ollama_host: Some(model.url()),
        };
        let core = Core::open(config.clone()).unwrap();
        let (chat, settings) = (core.door(Caller::ChatWindow), core.door(Caller::SettingsWindow));
        let rig = Self { core, node, model, chat, settings, config, _nowhere: nowhere, _folder: folder };
        rig.add_node(NODE, &rig.node).await.unwrap();
        rig.set(categories, Access::Local).await;
        rig
    }

    /// A second process on the same data folder.
    pub fn another_core(&self) -> Core {
        Core::open(self.config.clone()).unwrap()
    }

    pub async fn add_node(&self, name: &str, node: &SimNode) -> Reply<NodeDetails> {
        let login = Login { password: Entered::new(node.password()), code: None };
        self.settings.add_node(name.into(), node.url(), login, false).await
    }

    /// Adds a server that is not local, with [`KEY`], to the chain. Its one model is `far`.
    pub async fn add_cloud(&self, provider: Provider) -> ScriptedModel {
        let cloud = ScriptedModel::start();
        cloud.set_models([SimModel::chat("far")]);
        cloud.require_key(KEY);
        let server = ModelServer {
            url: Some(cloud.url()),
            key: Some(Entered::new(KEY)),
            ..ModelServer::new(provider)
        };
        self.settings.add_model(server, "far".into()).await.unwrap();
        cloud
    }

    pub async fn set(&self, categories: &[Category], access: Access) {
        self.settings.set_access(None, categories.to_vec(), access).await.unwrap();
    }

    pub async fn begin(&self, text: &str) -> Turn {
        self.chat.ask(ask(Place::NewChat, typed(text))).await.unwrap()
    }

    pub async fn say(&self, text: &str) -> Heard {
        hear(self.begin(text).await).await
    }

    pub async fn begin_after(&self, earlier: &Heard, input: Input) -> Turn {
        self.chat.ask(ask(Place::Chat { chat: earlier.chat() }, input)).await.unwrap()
    }

    pub async fn say_after(&self, earlier: &Heard, text: &str) -> Heard {
        hear(self.begin_after(earlier, typed(text)).await).await
    }

    pub async fn call(&self, tool: &str, args: Value) -> Heard {
        hear(self.chat.ask(ask(Place::Nowhere, clicked(tool, args))).await.unwrap()).await
    }

    pub async fn next_confirmation(&self) -> Confirmation {
        self.queue_of(1).await.remove(0)
    }

    /// Waits until at least this many questions are open.
    pub async fn queue_of(&self, length: usize) -> Vec<Confirmation> {
        soon(self.core.confirmations().wait_for(|queue| queue.len() >= length)).await.unwrap().clone()
    }

    pub fn pending(&self) -> usize {
        self.core.confirmations().borrow().len()
    }

    pub async fn answer(&self, approve: bool) -> Wording {
        let question = self.next_confirmation().await;
        if self.config.host == Host::CommandLine {
            self.core.answer_on_terminal(&question.id, approve).unwrap();
        } else {
            let window = self.core.confirm_window();
            window.set_focused(true);
            window.shown(question.id.clone()).await.unwrap();
            let mut view = window.watch(None).await.unwrap();
            while approve && !view.armed {
                view = soon(window.watch(Some(view.revision))).await.unwrap();
            }
            window.answer(question.id, approve).await.unwrap();
        }
        question.wording
    }

    pub async fn messages(&self, chat: &ChatId) -> Vec<MessageBody> {
        let page = self.chat.chat(chat.clone(), None, 1000).await.unwrap();
        page.messages.into_iter().map(|message| message.body).collect()
    }

    /// The latest request to the model, as text to search.
    pub fn last_prompt(&self) -> String {
        self.model.chats().last().expect("the model was never asked").to_string()
    }
}

impl Heard {
    pub fn chat(&self) -> ChatId {
        self.chat.clone().expect("the turn kept no chat")
    }

    /// The text of its `done`.
    pub fn text(&self) -> &str {
        match self.events.last() {
            Some(Event::Done { text, .. }) => text,
            _ => panic!("the turn did not end well: {self:#?}"),
        }
    }

    pub fn notice(&self) -> Option<&str> {
        let Some(Event::Done { notice, .. }) = self.events.last() else {
            panic!("the turn did not end well: {self:#?}")
        };
        notice.as_deref()
    }

    pub fn error(&self) -> ErrorCode {
        let Some(Event::Error { code, .. }) = self.events.last() else {
            panic!("the turn did not fail: {self:#?}")
        };
        *code
    }

    /// The message of its `error`.
    pub fn complaint(&self) -> &str {
        let Some(Event::Error { message, .. }) = self.events.last() else {
            panic!("the turn did not fail: {self:#?}")
        };
        message
    }

    pub fn outcomes(&self) -> Vec<Outcome> {
        self.picked(|event| if let Event::ToolResult { outcome, .. } = event { Some(*outcome) } else { None })
    }

    /// The last one.
    pub fn card(&self) -> Card {
        let mut cards =
            self.picked(|event| if let Event::Card { card } = event { Some(card.clone()) } else { None });
        cards.pop().unwrap_or_else(|| panic!("no card: {self:#?}"))
    }

    /// Those of the last card, which must be a list.
    pub fn items(&self) -> Vec<Item> {
        let CardBody::List { items, .. } = self.card().body else { panic!("no list: {self:#?}") };
        items
    }

    pub fn question(&self) -> Question {
        let mut questions =
            self.picked(
                |event| if let Event::Question(question) = event { Some(question.clone()) } else { None },
            );
        questions.pop().unwrap_or_else(|| panic!("no question: {self:#?}"))
    }

    pub fn tokens(&self) -> Vec<String> {
        self.picked(|event| if let Event::Token { text } = event { Some(text.clone()) } else { None })
    }

    fn picked<T>(&self, pick: impl Fn(&Event) -> Option<T>) -> Vec<T> {
        self.events.iter().filter_map(pick).collect()
    }
}

pub fn ask(place: Place, input: Input) -> Ask {
    Ask::new(place, input)
}

pub fn typed(text: &str) -> Input {
    Input::Text { text: text.into() }
}

pub fn clicked(tool: &str, args: Value) -> Input {
    Input::Call { call: ToolCall::new(tool, args) }
}

/// The rest of a turn, which must end exactly once.
pub async fn hear(mut turn: Turn) -> Heard {
    let mut events = Vec::new();
    while let Some(event) = soon(turn.next()).await {
        events.push(event);
    }
    assert_eq!(events.iter().position(Event::ends_turn), Some(events.len() - 1), "{events:#?}");
    Heard { chat: turn.chat().cloned(), events }
}

pub async fn hear_until(turn: &mut Turn, wanted: impl Fn(&Event) -> bool) {
    while !wanted(&soon(turn.next()).await.expect("the turn ended first")) {}
}

pub async fn update_where(
    updates: &mut tokio::sync::broadcast::Receiver<Update>,
    wanted: impl Fn(&Update) -> bool,
) {
    while !wanted(&soon(updates.recv()).await.unwrap()) {}
}

pub async fn soon<T>(work: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(60), work).await.expect("waited in vain")
}
