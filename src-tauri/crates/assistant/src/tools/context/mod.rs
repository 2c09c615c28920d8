//! All that a tool can reach: reads of one node, each checked against the grants and noted as a
//! source of the result. It has no way to write, so a tool cannot skip the confirmation.

mod content;
mod documents;
mod files;
mod models;
mod music;
mod notes;
mod player;

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use serde_json::Value;
use skerry_nodes::{App, AppList, Apps, Archipelago, Node, Reads, Sample, System, SystemUpdate};
use skerry_protocol::{Action, Card, CardBody, Category, Input, Reply, ToolCall, WriteState};
use skerry_store::{NodeRecord, Sources};

use super::ToolError;
use crate::{Assistant, app_names, fleet::place, gate::Request, words::since};

#[derive(Clone)]
pub(crate) struct Context {
    assistant: Arc<Assistant>,
    node: Arc<Node>,
    record: NodeRecord,
    request: Request,
    sources: Arc<Mutex<Sources>>,
}

impl Context {
    pub fn new(assistant: &Arc<Assistant>, request: &Request, record: &NodeRecord) -> Reply<Self> {
        let node = assistant.fleet.client(record)?;
        Ok(Self {
            assistant: assistant.clone(),
            node,
            record: record.clone(),
            request: request.clone(),
            sources: Arc::default(),
        })
    }

    /// False when a model or a token chose the call.
    pub fn by_owner(&self) -> bool {
        self.request.by_owner
    }

    pub fn has_windows(&self) -> bool {
        self.assistant.screen.has_windows
    }

    /// Call before sending `words` to the web. A model or a token that has read node data could
    /// hide it in them, so then the owner is asked first, and the tool runs again after a yes.
    pub fn send_out(&self, words: &str) -> Result<(), ToolError> {
        let token_has_read = self.request.audience.token().map(|id| self.assistant.tokens.has_read(id));
        let has_read_nothing = token_has_read.transpose()? != Some(true)
            && self.request.carried.iter().all(|(_, category)| category == Category::Search);
        if self.request.by_owner || has_read_nothing || self.request.may_send.as_deref() == Some(words) {
            return Ok(());
        }
        Err(ToolError::WouldLeave(words.to_owned()))
    }

    /// The guard and the record, for words that the node passes on to `recipient`.
    pub async fn outside_to(&self, recipient: String) -> Reply<skerry_net::Outside> {
        self.assistant.models.outside_to(Some(recipient)).await
    }

    pub fn place(&self) -> &str {
        place(&self.record)
    }

    pub fn is_archipelago(&self) -> bool {
        self.record.remote.is_some()
    }

    pub fn sources(&self) -> Sources {
        self.sources.lock().clone()
    }

    pub fn apps(&self) -> Result<&dyn Apps, ToolError> {
        self.open(Category::Apps)?;
        Ok(self.node.apps())
    }

    pub fn system(&self) -> Result<&dyn System, ToolError> {
        self.open(Category::System)?;
        Ok(self.node.system())
    }

    /// The node's other reads. Name the category that the read you make belongs to.
    pub fn reads(&self, category: Category) -> Result<Reads<'_>, ToolError> {
        Ok(self.archipelago(category)?.reads())
    }

    pub async fn history(&self, span: Duration) -> Result<Vec<Sample>, ToolError> {
        Ok(self.archipelago(Category::System)?.history(span).await?)
    }

    /// The node goes online to look only if the owner asked, not at a model's whim.
    pub async fn system_update(&self) -> Result<SystemUpdate, ToolError> {
        Ok(self.archipelago(Category::System)?.system_update(self.by_owner()).await?)
    }

    /// The one installed app that `name` means.
    pub async fn app(&self, name: &str) -> Result<App, ToolError> {
        self.pick(name, &self.apps()?.list().await?)
    }

    pub fn pick(&self, name: &str, list: &AppList) -> Result<App, ToolError> {
        match app_names::matching(name, &list.apps).as_slice() {
            [app] => Ok((*app).clone()),
            [] => Err(ToolError::no_such_app(name, self.place(), list)),
            several => Err(ToolError::SeveralApps {
                name: name.to_owned(),
                apps: several.iter().copied().cloned().collect(),
            }),
        }
    }

    /// What Skerry last did to this app, if that did not end well: "Restart failed 2 minutes ago".
    pub fn mishap(&self, app: &App) -> Option<String> {
        let write = self.assistant.store.last_write(&self.record.id, &app.id).ok()??;
        let how = match write.state? {
            WriteState::Failed => "failed",
            WriteState::Unverified => "could not be verified",
            WriteState::Working | WriteState::Done => return None,
        };
        Some(format!("{} {how} {} ago", write.wording.verb, since(write.at)?))
    }

    pub fn card(&self, title: impl Into<String>, body: CardBody, actions: Vec<Action>) -> Card {
        Card { title: title.into(), node: Some(self.record.name.clone()), body, actions, as_of: None }
    }

    /// A button that calls a tool on this same node, whichever node is current by then.
    pub fn action(&self, label: &str, tool: &str, mut args: Value) -> Action {
        args["node"] = self.record.name.as_str().into();
        Action { label: label.to_owned(), input: Input::Call { call: ToolCall::new(tool, args) } }
    }

    fn archipelago(&self, category: Category) -> Result<&Archipelago, ToolError> {
        self.open(category)?;
        match &*self.node {
            Node::Archipelago(node) => Ok(node),
            Node::ThisComputer(_) => Err(ToolError::needs_archipelago()),
        }
    }

    pub fn open(&self, category: Category) -> Result<(), ToolError> {
        if !self.request.audience.sees(&self.record, category) {
            return Err(ToolError::Closed { category, needs: self.request.audience.needs(&self.record.id) });
        }
        if let Some(id) = self.request.audience.token().filter(|_| category != Category::Search) {
            self.assistant.tokens.note_read(id)?;
        }
        self.sources.lock().add(&Sources::of(&self.record.id, category));
        Ok(())
    }
}
