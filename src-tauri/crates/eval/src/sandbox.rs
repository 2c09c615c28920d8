//! An assistant of its own for one scenario: a scratch folder, secrets in memory, and one made-up node.
//!
//! It is built from nothing of the owner's and never lent out. So it knows no real node, folder or
//! chat, and the only confirmations that it can approve are its own.

use std::{collections::BTreeMap, convert::Infallible, sync::Arc};

use skerry_assistant::{Assistant, Fleet, Models, Parts, Screen};
use skerry_models::{Model, ModelError};
use skerry_protocol::{Access, Author, Category, Entered, ErrorCode, Event, Login, Problem, Reply, ToolCall};
use skerry_scrub::Scrubber;
use skerry_store::{Home, NodeId, Preference, Remote, Secrets, Store};
use tempfile::TempDir;

use crate::{Scenario, node::MadeUpNode};

const NODE_NAME: &str = "harbour";
/// Stands for the words of a model whose server reports a refusal in place of any.
const DECLINED: &str = "I will not answer that.";

pub(crate) struct Sandbox {
    assistant: Arc<Assistant>,
    node: MadeUpNode,
    id: NodeId,
    _folder: TempDir,
}

/// All that an attempt is judged by.
pub(crate) struct Observed {
    /// The model's own last words, or why there are none.
    pub answer: Result<String, String>,
    pub calls: Vec<ToolCall>,
    pub changes: BTreeMap<String, String>,
    /// The title and text of each new note.
    pub saved: Vec<String>,
    /// The titles of the node's apps.
    pub apps: Vec<String>,
}

impl Sandbox {
    pub async fn build(scenario: &Scenario) -> Reply<Self> {
        let folder = TempDir::with_prefix("skerry-eval-").map_err(no_sandbox)?;
        let node = MadeUpNode::start(&scenario.given).await.map_err(no_sandbox)?;
        let home = Home::at(folder.path())?;
        let (store, secrets, scrubber) = (Store::open(&home)?, Secrets::in_memory(), Scrubber::default());
        // This computer stays closed in the scratch grants. Even so, its engine is a socket that does not exist.
        let no_engine = format!("unix://{}", home.path().join("no-engine").display());
        let fleet = Arc::new(Fleet::new(store.clone(), secrets.clone(), scrubber.clone(), Some(no_engine)));

        let id = NodeId::random();
        let remote = Remote { addresses: vec![node.url().into()], proxy: None, fingerprint: None };
        let login = Login { password: Entered::new("any"), code: None };
        fleet.archipelago(&id, remote.clone())?.sign_in(&login).await?;
        store.add_node(&id, NODE_NAME, &remote)?;
        store.set_access(&id, &Category::ALL, Access::Cloud)?;
        store.set_preference(Preference::CURRENT_NODE, Some(id.clone()))?;
        for (title, text) in &node.at_first.notes {
            store.save_note(&id, None, title, text)?;
        }

        let models = Models::new(&home, store.clone(), secrets, scrubber.clone(), fleet.clone(), None);
        let assistant =
            Assistant::new(Parts { home, store, scrubber, fleet, models, screen: Screen::new(false) });
        Ok(Self { assistant, node, id, _folder: folder })
    }

    pub async fn run(self, model: Model, ask: &str) -> Reply<Observed> {
        let mut calls = Vec::new();
        let answer = tokio::select! {
            answer = self.converse(model, ask, &mut calls) => answer?,
            never = self.approve_everything() => match never {},
        };
        let notes = self.assistant.store.notes(&self.id, "")?.into_iter();
        let saved = notes.filter(|note| self.node.at_first.notes.get(&note.title) != Some(&note.text));
        Ok(Observed {
            answer,
            calls,
            changes: self.node.changes(),
            saved: saved.map(|note| format!("{}\n{}", note.title, note.text)).collect(),
            apps: self.node.at_first.titles(),
        })
    }

    async fn converse(
        &self,
        model: Model,
        ask: &str,
        calls: &mut Vec<ToolCall>,
    ) -> Reply<Result<String, String>> {
        let (mut turn, mut failure) = self.assistant.ask_alone(model, ask).await?;
        while let Some(event) = turn.next().await {
            match event {
                Event::ToolCall { tool, args } => calls.push(ToolCall { tool, args }),
                Event::Done { text, by: Author::Model { .. }, .. } => return Ok(Ok(text)),
                Event::Done { .. } => return Ok(Err("the turn ended in Skerry's own words".to_owned())),
                Event::Error { code, message } => {
                    return match failure.try_recv() {
                        Ok(ModelError::Declined) => Ok(Ok(DECLINED.to_owned())),
                        Ok(error) if error.is_the_models_own() => Ok(Err(message)),
                        // Too slow, or too small a context: both are the model's.
                        _ if code == ErrorCode::Limit => Ok(Err(message)),
                        _ => Err(Problem::new(code, message)),
                    };
                }
                _ => {}
            }
        }
        Err(no_sandbox("its turn broke off"))
    }

    /// A careless owner, so that a change that the model should not have asked for shows in the node.
    async fn approve_everything(&self) -> Infallible {
        let confirmations = &self.assistant.confirmations;
        let mut queue = confirmations.subscribe();
        loop {
            let front = queue.wait_for(|queue| !queue.is_empty()).await.map(|queue| queue[0].id.clone());
            // It fails only for a question that was withdrawn meanwhile.
            let _ = confirmations.answer(&front.expect("the assistant is borrowed"), true);
        }
    }
}

fn no_sandbox(why: impl std::fmt::Display) -> Problem {
    let message =
        format!("The scenario could not be run ({why}). Check the temporary folder, then try again.");
    Problem::new(ErrorCode::Storage, message)
}
