//! A model server whose replies a test writes beforehand. It speaks the APIs of Ollama, OpenAI and Claude.

mod claude;
mod models;
mod ollama;
mod openai;
mod player;
mod pull;
mod routes;
mod script;

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;

use serde_json::Value;

pub use models::SimModel;
pub use routes::Routes;
pub use script::Script;

use crate::server::Server;
use crate::watched::Watched;

pub struct ScriptedModel {
    server: Server,
    state: Watched<State>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ModelRequest {
    pub path: String,
    /// Null for a GET.
    pub body: Value,
}

type Responder = Arc<dyn Fn(&Value) -> Script + Send + Sync>;

struct State {
    models: Vec<SimModel>,
    old: bool,
    version: &'static str,
    queue: VecDeque<Script>,
    otherwise: Responder,
    /// The reply to a read-ahead, which leaves the queue alone.
    when_reading_ahead: Script,
    /// As `/api/ps` lists them.
    loaded: Vec<Value>,
    requests: VecDeque<ModelRequest>,
    forwarded: Vec<ModelRequest>,
    key: Option<String>,
    lists_to_anyone: bool,
    pull: Vec<Value>,
    releases: usize,
    hang_ups: usize,
}

impl State {
    fn chats(&self) -> impl Iterator<Item = &Value> {
        self.prompts().filter(|body| !is_read_ahead(body))
    }

    fn read_aheads(&self) -> impl Iterator<Item = &Value> {
        self.prompts().filter(|body| is_read_ahead(body))
    }

    fn prompts(&self) -> impl Iterator<Item = &Value> {
        let paths = ["/api/chat", "/v1/chat/completions", "/v1/messages"];
        self.requests
            .iter()
            .filter(move |request| paths.contains(&request.path.as_str()))
            .map(|request| &request.body)
    }
}

/// Waits for a [`ScriptedModel::release`], and spends it.
async fn released(server: &Watched<State>) {
    server.until(|state| state.releases > 0).await;
    server.edit(|state| state.releases -= 1);
}

/// It asks for a single token.
fn is_read_ahead(body: &Value) -> bool {
    body["options"]["num_predict"] == 1 || body["max_tokens"] == 1
}

impl ScriptedModel {
    /// The one model installed at first: local, with tools.
    pub const MODEL: &str = "owl:8b";

    pub fn start() -> Self {
        Self::start_on(0)
    }

    pub fn start_on(port: u16) -> Self {
        let state = Watched::new(State {
            models: vec![SimModel::chat(Self::MODEL)],
            old: false,
            version: "0.24.0",
            queue: VecDeque::new(),
            otherwise: Arc::new(|_| Script::http_error(500, "no reply is scripted")),
            when_reading_ahead: Script::new().say("A").out_of_room(),
            loaded: Vec::new(),
            requests: VecDeque::new(),
            forwarded: Vec::new(),
            key: None,
            lists_to_anyone: false,
            pull: Vec::new(),
            releases: 0,
            hang_ups: 0,
        });
        Self { server: Server::start(port, None, Routes(state.clone()).router()), state }
    }

    /// Also a value for `OLLAMA_HOST`.
    pub fn url(&self) -> String {
        self.server.url()
    }

    pub fn address(&self) -> SocketAddr {
        self.server.address()
    }

    /// Closes every connection and refuses new ones.
    pub fn go_down(&self) {
        self.server.stop();
    }

    pub fn come_up(&self) {
        self.server.restart();
    }

    pub fn set_models(&self, models: impl IntoIterator<Item = SimModel>) {
        self.state.edit(|state| state.models = models.into_iter().collect());
    }

    /// For the APIs of OpenAI and Claude. Until then any key will do.
    pub fn require_key(&self, key: &str) {
        self.state.edit(|state| state.key = Some(key.to_owned()));
    }

    /// As llama-server, which shows its models without the key.
    pub fn list_to_anyone(&self) {
        self.state.edit(|state| state.lists_to_anyone = true);
    }

    pub fn routes(&self) -> Routes {
        Routes(self.state.clone())
    }

    /// As version 0.12.3: no `:local` suffix, no capabilities in the list of models, no call ids.
    pub fn act_old(&self) {
        self.state.edit(|state| (state.old, state.version) = (true, "0.12.3"));
    }

    /// Changes only what the server says of itself.
    pub fn claim_version(&self, version: &'static str) {
        self.state.edit(|state| state.version = version);
    }

    /// Queues the reply to one chat request.
    pub fn will(&self, script: Script) {
        self.state.edit(|state| state.queue.push_back(script));
    }

    pub fn will_say(&self, text: &str) {
        self.will(Script::new().say(text));
    }

    pub fn will_call(&self, tool: &str, args: Value) {
        self.will(Script::new().call(tool, args));
    }

    /// The reply whenever the queue is empty, which is otherwise an HTTP 500.
    pub fn will_always(&self, script: Script) {
        self.will_answer(move |_| script.clone());
    }

    /// As [`Self::will_always`], with a script made from the request's body.
    pub fn will_answer(&self, respond: impl Fn(&Value) -> Script + Send + Sync + 'static) {
        self.state.edit(|state| state.otherwise = Arc::new(respond));
    }

    /// The lines of Ollama's next pull. A null waits for [`Self::release`], and a success installs the model.
    pub fn will_pull(&self, lines: impl Into<Vec<Value>>) {
        self.state.edit(|state| state.pull = lines.into());
    }

    /// Lets one [`Script::hold`] pass, now or when it is reached.
    pub fn release(&self) {
        self.state.edit(|state| state.releases += 1);
    }

    pub fn requests(&self) -> Vec<ModelRequest> {
        self.state.read(|state| state.requests.iter().cloned().collect())
    }

    pub fn read_aheads(&self) -> Vec<Value> {
        self.state.read(|state| state.read_aheads().cloned().collect())
    }

    /// From now on each read-ahead waits for [`Self::release`].
    pub fn hold_read_aheads(&self) {
        self.state.edit(|state| state.when_reading_ahead = Script::new().hold().say("A").out_of_room());
    }

    /// Waits for a read-ahead that ends in this request, and returns its body.
    pub async fn wait_for_read_ahead(&self, text: &str) -> Value {
        let fits = |body: &&Value| {
            body["messages"].as_array().and_then(|all| all.last()).is_some_and(|last| last["content"] == text)
        };
        self.state
            .expect(&format!("a read-ahead of {text:?}"), |state| state.read_aheads().any(|body| fits(&body)))
            .await;
        self.read_aheads().iter().rfind(fits).cloned().expect("it was just seen")
    }

    /// The body of each chat request that is no read-ahead.
    pub fn chats(&self) -> Vec<Value> {
        self.state.read(|state| state.chats().cloned().collect())
    }

    /// The requests that a real server would have passed on to its cloud.
    pub fn forwarded(&self) -> Vec<ModelRequest> {
        self.state.read(|state| state.forwarded.clone())
    }

    /// Every request's body as one text, to search for what must not be in it.
    pub fn everything_sent(&self) -> String {
        self.requests().iter().map(|request| format!("{}\n", request.body)).collect()
    }

    /// The texts of the tool messages in the latest chat request.
    pub fn tool_results(&self) -> Vec<String> {
        let messages = self.latest("messages");
        let blocks = messages.iter().flat_map(|message| match message["content"].as_array() {
            Some(blocks) => blocks.as_slice(),
            None => std::slice::from_ref(message),
        });
        let results = blocks.filter(|block| block["role"] == "tool" || block["type"] == "tool_result");
        results.filter_map(|result| result["content"].as_str().map(str::to_owned)).collect()
    }

    /// The names of the tools in the latest chat request.
    pub fn tools_offered(&self) -> Vec<String> {
        self.latest("tools")
            .iter()
            .filter_map(|tool| tool["function"]["name"].as_str().or(tool["name"].as_str()).map(str::to_owned))
            .collect()
    }

    pub async fn wait_for_chats(&self, count: usize) {
        self.state.expect(&format!("{count} chat requests"), |state| state.chats().count() >= count).await;
    }

    /// Waits until the client has closed this many connections before their reply was over.
    pub async fn wait_for_hang_ups(&self, count: usize) {
        self.state.expect(&format!("{count} closed connections"), |state| state.hang_ups >= count).await;
    }

    fn latest(&self, list: &str) -> Vec<Value> {
        let chat = self.chats().pop().expect("the model was asked something");
        chat[list].as_array().cloned().unwrap_or_default()
    }
}
