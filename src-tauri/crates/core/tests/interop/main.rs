//! Skerry against real servers with a tiny real model. It proves the wire, not the quality of answers.

mod llama_server;
mod other_wires;
mod skills;

use std::time::Duration;

use skerry_core::{Caller, Config, Core, Door, Home, Host, Secrets, Turn};
use skerry_models::{Model, ModelError, Ollama, Prompt, PromptMessage, estimate_tokens};
use skerry_protocol::{
    Access, Ask, Author, Category, ChatKind, ErrorCode, Event, Everyday, Input, Manage, MessageBody,
    ModelServer, Outcome, Place, Provider,
};
use skerry_testkit::{RealOllama, RefusingAddress, SimNode, eventually};
use tempfile::TempDir;

const DEADLINE: Duration = Duration::from_secs(300);
const SHORT_QUESTION: &str = "What is the capital of France? Answer in one sentence.";
const DISK_QUESTION: &str = "Would a long novel about a lighthouse keeper still squeeze onto my disk?";

/// A fresh install that has been told nothing but `OLLAMA_HOST`.
struct Rig<Server> {
    door: Door,
    server: Server,
    _surroundings: (RefusingAddress, TempDir),
}

impl Rig<RealOllama> {
    fn start() -> Self {
        let ollama = RealOllama::start();
        Self::beside(Some(ollama.url()), ollama)
    }
}

impl<Server> Rig<Server> {
    fn beside(ollama_host: Option<String>, server: Server) -> Self {
        let (no_engine, folder) = (RefusingAddress::reserve(), TempDir::new().unwrap());
        let config = Config {
            home: Home::at(folder.path()).unwrap(),
            host: Host::CommandLine,
            secrets: Secrets::in_memory(),
            docker_host: Some(no_engine.docker_host()),
            ollama_host: ollama_host.or(Some(no_engine.url())),
        };
        let door = Core::open(config).unwrap().door(Caller::CommandLine);
        Self { door, server, _surroundings: (no_engine, folder) }
    }

    async fn ask(&self, place: Place, text: &str) -> Turn {
        self.door.ask(Ask::new(place, Input::Text { text: text.into() })).await.unwrap()
    }

    async fn ending(&self) -> Event {
        until(&mut self.ask(Place::NewChat, SHORT_QUESTION).await, Event::ends_turn).await.pop().unwrap()
    }

    /// Checks that a reply arrives in pieces, and gives who wrote it.
    async fn streamed_turn(&self) -> Author {
        let events = until(&mut self.ask(Place::NewChat, SHORT_QUESTION).await, Event::ends_turn).await;
        let tokens = Vec::from_iter(events.iter().filter_map(|event| match event {
            Event::Token { text } => Some(text.as_str()),
            _ => None,
        }));
        let Some(Event::Done { text, by, .. }) = events.last() else { panic!("the turn failed: {events:?}") };
        assert!(tokens.len() > 2, "{tokens:?}");
        assert_eq!(tokens.concat().trim(), text.trim());
        by.clone()
    }

    /// The server must parse the model's call, and then accept that call and its result in the history.
    async fn assert_a_tool_is_called(&self) {
        self.door.set_access(None, vec![Category::System], Access::Cloud).await.unwrap();
        let events = until(&mut self.ask(Place::NewChat, DISK_QUESTION).await, Event::ends_turn).await;
        let has_run = |event: &Event| matches!(event, Event::ToolResult { tool, outcome: Outcome::Ok, .. } if tool == "disk_status");
        assert!(events.iter().any(has_run), "{events:?}");
        assert!(matches!(events.last(), Some(Event::Done { by: Author::Model { .. }, .. })), "{events:?}");
    }

    /// How many tokens Ollama counted for a new chat's first turn.
    async fn tokens_of_a_turn(&self) -> u32 {
        let mut turn = self.ask(Place::NewChat, SHORT_QUESTION).await;
        until(&mut turn, Event::ends_turn).await;
        match self.door.chat(turn.chat().unwrap().clone(), None, 1).await.unwrap().chat.kind {
            ChatKind::Native { context_tokens, .. } => context_tokens,
            other => panic!("not a native chat: {other:?}"),
        }
    }
}

/// The events up to and including the first that `last` accepts.
async fn until(turn: &mut Turn, last: impl Fn(&Event) -> bool) -> Vec<Event> {
    let mut events = Vec::new();
    while !events.last().is_some_and(&last) {
        let next = tokio::time::timeout(DEADLINE, turn.next()).await.expect("the turn goes on");
        events.push(next.unwrap_or_else(|| panic!("the turn ended early: {events:?}")));
    }
    events
}

async fn pick(server: &RealOllama) -> Model {
    Ollama::at(Some(&server.url())).unwrap().pick().await.unwrap()
}

fn asking(text: &str) -> Prompt {
    Prompt { messages: vec![PromptMessage::User(text.into())], ..Prompt::default() }
}

#[tokio::test]
async fn a_local_model_is_found_and_streams_a_turn() {
    assert_eq!(
        Rig::start().streamed_turn().await,
        Author::Model { provider: "ollama".into(), model: RealOllama::MODEL.into(), local: true, cost: None }
    );
}

#[tokio::test]
async fn a_call_by_ollamas_model_runs_a_tool() {
    let rig = Rig::start();
    rig.server.coach();
    rig.assert_a_tool_is_called().await;
}

#[tokio::test]
async fn ollama_loads_the_model_on_demand_and_unloads_it_when_idle() {
    let server = RealOllama::start();
    let model = pick(&server).await;
    assert!(!server.has_model_in_memory());
    model.read_ahead(&asking(SHORT_QUESTION)).await.unwrap();
    assert!(server.has_model_in_memory());

    model.with_idle(Duration::from_secs(1)).read_ahead(&asking(SHORT_QUESTION)).await.unwrap();
    eventually("the model to be unloaded", || !server.has_model_in_memory()).await;
}

#[tokio::test]
async fn a_stopped_ollama_is_reported_and_used_again_once_it_is_back() {
    let mut rig = Rig::start();
    rig.door.add_model(ModelServer::new(Provider::Ollama), RealOllama::MODEL.into()).await.unwrap();
    rig.server.go_down();
    let ending = rig.ending().await;
    assert!(matches!(ending, Event::Error { code: ErrorCode::Model, .. }), "{ending:?}");

    rig.server.come_up();
    rig.streamed_turn().await;
}

#[tokio::test]
async fn the_tools_of_opened_categories_reach_the_models_prompt() {
    let rig = Rig::start();
    assert!(rig.door.model_status().await.unwrap().active.unwrap().model.tools);
    let closed = rig.tokens_of_a_turn().await;
    // Few enough that no group takes the place of the tools that are always open.
    rig.door.set_access(None, vec![Category::Files], Access::Local).await.unwrap();
    let open = rig.tokens_of_a_turn().await;

    // Each tool takes at least 50 tokens, and the category adds four.
    assert!(open > closed + 200, "{closed} tokens with all closed, {open} with one open");
}

#[tokio::test]
async fn stop_cuts_a_reply_short_and_the_chat_goes_on() {
    let rig = Rig::start();
    let mut turn = rig.ask(Place::NewChat, "Write a very long story about a lighthouse keeper.").await;
    let chat = turn.chat().unwrap().clone();
    until(&mut turn, |event| matches!(event, Event::Token { .. })).await;
    rig.door.stop(chat.clone()).await.unwrap();

    let ending = until(&mut turn, Event::ends_turn).await.pop();
    assert!(matches!(ending, Some(Event::Error { code: ErrorCode::Cancelled, .. })), "{ending:?}");
    let messages = rig.door.chat(chat.clone(), None, 10).await.unwrap().messages;
    let kept =
        messages.iter().any(|message| matches!(message.body, MessageBody::Reply { partial: true, .. }));
    assert!(kept, "{messages:?}");

    let ending =
        until(&mut rig.ask(Place::Chat { chat }, SHORT_QUESTION).await, Event::ends_turn).await.pop();
    assert!(matches!(ending, Some(Event::Done { .. })), "{ending:?}");
}

#[tokio::test]
async fn a_prompt_that_is_too_long_is_refused_rather_than_cut() {
    let server = RealOllama::start();
    let reply = pick(&server).await.reply(&asking(&"7 ".repeat(9000)), &mut |_| {}).await;

    assert_eq!(reply, Err(ModelError::ContextOverflow));
}

#[tokio::test]
async fn the_token_estimate_is_not_below_the_real_count() {
    let server = RealOllama::start();
    let model = pick(&server).await;
    // The reply streams one token a line, so what is left of the count is the prompt.
    let prompt_tokens = async |text: &str| {
        let mut reply_tokens = 0;
        let prompt = asking(&format!("{text}\n\n{SHORT_QUESTION}"));
        let completion = model.reply(&prompt, &mut |_| reply_tokens += 1).await.unwrap();
        completion.usage.context_tokens() - reply_tokens
    };
    let framing = prompt_tokens("").await;
    let log = SimNode::start().app("lnd").stdout;
    let texts = [
        "Why is my Lightning node still syncing after the power went out last night?".repeat(5),
        log[..6].join("\n"),
        log[log.len() - 20..].join("\n"),
        "为什么我的节点在停电之后还在同步区块？".repeat(5),
        "Почему мой узел всё ещё синхронизируется? ".repeat(5),
    ];
    for text in texts {
        let (estimate, real) = (estimate_tokens(&text), prompt_tokens(&text).await - framing);
        assert!(estimate >= real, "estimated {estimate}, but it took {real}: {text}");
    }
}
