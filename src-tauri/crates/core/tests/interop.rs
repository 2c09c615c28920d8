//! Skerry against real Ollama with a tiny real model. It proves the wire, not the quality of answers.

use std::time::Duration;

use skerry_core::{Caller, Config, Core, Door, Home, Host, Secrets, Turn};
use skerry_models::{Model, ModelError, Ollama, Prompt, PromptMessage, estimate_tokens};
use skerry_protocol::{
    Access, Ask, Author, Category, ChatKind, ErrorCode, Event, Everyday, Input, Manage, MessageBody, Place,
};
use skerry_testkit::{RealOllama, RefusingAddress, SimNode};
use tempfile::TempDir;

const DEADLINE: Duration = Duration::from_secs(300);
const SHORT_QUESTION: &str = "What is the capital of France? Answer in one sentence.";

/// A fresh install that has been told nothing but `OLLAMA_HOST`.
struct Rig {
    door: Door,
    _surroundings: (RealOllama, RefusingAddress, TempDir),
}

impl Rig {
    fn start() -> Self {
        let (ollama, no_engine, folder) =
            (RealOllama::start(), RefusingAddress::reserve(), TempDir::new().unwrap());
        let config = Config {
            home: Home::at(folder.path()).unwrap(),
            host: Host::CommandLine,
            secrets: Secrets::in_memory(),
            docker_host: Some(no_engine.docker_host()),
            ollama_host: Some(ollama.url()),
        };
        let door = Core::open(config).unwrap().door(Caller::CommandLine);
        Self { door, _surroundings: (ollama, no_engine, folder) }
    }

    async fn ask(&self, place: Place, text: &str) -> Turn {
        self.door.ask(Ask::new(place, Input::Text { text: text.into() })).await.unwrap()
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
    let rig = Rig::start();
    let events = until(&mut rig.ask(Place::NewChat, SHORT_QUESTION).await, Event::ends_turn).await;

    let tokens = Vec::from_iter(events.iter().filter_map(|event| match event {
        Event::Token { text } => Some(text.as_str()),
        _ => None,
    }));
    let Some(Event::Done { text, by, .. }) = events.last() else { panic!("the turn failed: {events:?}") };
    assert!(tokens.len() > 2, "{tokens:?}");
    assert_eq!(tokens.concat().trim(), text.trim());
    assert_eq!(
        *by,
        Author::Model { provider: "ollama".into(), model: RealOllama::MODEL.into(), local: true }
    );
}

#[tokio::test]
async fn the_tools_of_opened_categories_reach_the_models_prompt() {
    let rig = Rig::start();
    assert!(rig.door.model_status().await.unwrap().active.unwrap().model.tools);
    let closed = rig.tokens_of_a_turn().await;
    rig.door.set_access(None, vec![Category::Apps, Category::System], Access::Local).await.unwrap();
    let open = rig.tokens_of_a_turn().await;

    // Each tool takes at least 50 tokens, and the two categories add far more than four.
    assert!(open > closed + 200, "{closed} tokens with all closed, {open} with two open");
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
