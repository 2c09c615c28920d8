//! Decides whether a tool call may run, for every door, the panels and the instant path alike.
//!
//! It looks only at the grants, read anew for each call, the mode and parsed arguments: never at chat
//! text, so nothing that a node or a model says can widen access.

mod apply;
mod approval;
mod last_known;
mod radio;
mod receipt;
mod sending;

use std::sync::Arc;

use serde_json::{Value, json};
use skerry_nodes::{App, CatalogApp};
use skerry_protocol::{Category, ErrorCode, Mode, Problem, ToolCall};
use skerry_store::{NodeId, NodeRecord, Sources};

pub(crate) use approval::Proposal;
pub(crate) use last_known::recall;
pub(crate) use receipt::Receipt;
pub(crate) use sending::confirm_sending;

use crate::{
    Assistant, Audience, Caller, Nodes,
    fleet::no_such_node,
    modes,
    tools::{self, Context, Found, Output, Tool, ToolError},
    words::{clipped, quoted},
};

const LONGEST_TOOL_NAME: usize = 64;

/// On whose behalf calls are made.
#[derive(Clone)]
pub(crate) struct Request {
    /// The node meant when a call names none.
    pub node: NodeId,
    pub audience: Audience,
    pub mode: Mode,
    /// In a skill's run, its tools. No other exists there.
    pub only: Option<Vec<String>>,
    /// False when a model or a token chose the call.
    pub by_owner: bool,
    /// What a model had read when it wrote the call. Its arguments may repeat any of that.
    pub carried: Sources,
    /// Words that the owner has just approved for the web.
    pub may_send: Option<String>,
}

pub(crate) struct Examined {
    /// Repaired, or without arguments if they were malformed: safe to keep in a model's history.
    pub call: ToolCall,
    pub node: Option<NodeRecord>,
    /// What the verdict was made from. An error has sources too: it may list apps.
    pub sources: Sources,
    pub verdict: Result<Verdict, ToolError>,
}

#[expect(clippy::large_enum_variant, reason = "made once per call and taken apart at once")]
pub(crate) enum Verdict {
    Found(Found),
    Ask(Box<Proposal>),
}

impl Request {
    pub fn by_owner(node: NodeId) -> Self {
        Self {
            node,
            audience: Audience::LOCAL,
            mode: Mode::Auto,
            only: None,
            by_owner: true,
            carried: Sources::default(),
            may_send: None,
        }
    }

    pub fn has(&self, tool: &Tool) -> bool {
        self.only.as_ref().is_none_or(|names| names.iter().any(|name| name == tool.about.name))
    }

    /// For a call that the caller makes itself, with no model between.
    pub fn by(caller: Caller, node: NodeId) -> Self {
        Self {
            audience: Audience::LOCAL.serving(caller),
            by_owner: caller.token().is_none(),
            ..Self::by_owner(node)
        }
    }
}

/// Runs a read, or prepares a write for the owner. It never changes anything at a node.
pub(crate) async fn examine(assistant: &Arc<Assistant>, request: &Request, call: ToolCall) -> Examined {
    let mut trail = Trail {
        call: ToolCall::new(&clipped(&call.tool, LONGEST_TOOL_NAME), json!({})),
        node: None,
        sources: request.carried.clone(),
    };
    let verdict = decide(assistant, request, call, &mut trail).await;
    Examined { call: trail.call, node: trail.node, sources: trail.sources, verdict }
}

/// The installed apps, so that the instant path can recognise their names.
pub(crate) async fn installed_apps(
    assistant: &Arc<Assistant>,
    request: &Request,
    node: &NodeRecord,
) -> Result<Vec<App>, ToolError> {
    let context = Context::new(assistant, request, node)?;
    Ok(context.apps()?.list().await?.apps)
}

/// What to say of a name that fits no installed app.
pub(crate) async fn no_such_app(
    assistant: &Arc<Assistant>,
    request: &Request,
    node: &NodeRecord,
    name: &str,
) -> ToolError {
    let looked_up = async { Context::new(assistant, request, node)?.app(name).await };
    looked_up
        .await
        .err()
        .unwrap_or_else(|| ToolError::Invalid("That app has only just appeared. Ask again.".to_owned()))
}

/// The apps that can be installed, for the same purpose.
pub(crate) async fn catalog_apps(
    assistant: &Arc<Assistant>,
    request: &Request,
    node: &NodeRecord,
) -> Result<Vec<CatalogApp>, ToolError> {
    let context = Context::new(assistant, request, node)?;
    Ok(context.reads(Category::Apps)?.catalog().await?)
}

/// Whether a call's `node` means every node. No node can have this name.
pub(crate) fn is_all(node: &str) -> bool {
    node.eq_ignore_ascii_case("all")
}

/// What was learnt about a call before its verdict, however far it got.
struct Trail {
    call: ToolCall,
    node: Option<NodeRecord>,
    sources: Sources,
}

async fn decide(
    assistant: &Arc<Assistant>,
    request: &Request,
    call: ToolCall,
    trail: &mut Trail,
) -> Result<Verdict, ToolError> {
    let nodes = assistant.nodes_for(&request.audience)?;
    let tool = tools::find(&call.tool).filter(|tool| request.has(tool));
    let tool = tool.ok_or_else(|| unknown_tool(&trail.call.tool, &nodes, request))?;
    if let Some(reason) = nodes.bar_to(tool) {
        return Err(ToolError::OutOfScope(reason.to_owned()));
    }
    if !modes::allows(request.mode, tool) {
        return Err(ToolError::OtherMode(request.mode));
    }
    let node = target(&nodes, request, &call.args)?;
    trail.node = tool.touches_node().then(|| node.clone());
    if !tool.served_by(node) {
        return Err(ToolError::needs_archipelago());
    }

    let checked = tool.schema().check(&call.args);
    if let Ok(args) = &checked {
        trail.call.args = Value::Object(args.clone());
    }
    let context = Context::new(assistant, request, node)?;
    // Before the arguments' faults, which would describe a closed tool.
    tool.category().map_or(Ok(()), |category| context.open(category))?;
    let output = tool.run(context.clone(), checked.map_err(ToolError::Invalid)?).await;

    // A slow read must not outlive its grant.
    let sources = context.sources();
    if let Some(category) = assistant.nodes_for(&request.audience)?.first_closed(&sources, &request.audience)
    {
        return Err(ToolError::Closed { category, needs: request.audience.needs(&node.id) });
    }
    trail.sources.add(&sources);
    let name = tool.about.name;
    Ok(match output.map_err(|error| recall(assistant, request, node, name, error, &mut trail.sources))? {
        // A token's narrower result must not replace the owner's, nor anything on the owner's screen.
        Output::Found(found) if request.audience.token().is_some() => {
            Verdict::Found(Found { show: None, ..found })
        }
        Output::Found(found) => {
            last_known::remember(assistant, node, name, &found, &sources);
            Verdict::Found(found)
        }
        Output::Plan(plan) => Verdict::Ask(Box::new(Proposal::new(plan, trail, node, request))),
    })
}

fn target<'a>(nodes: &'a Nodes, request: &Request, args: &Value) -> Result<&'a NodeRecord, ToolError> {
    let removed =
        || Problem::new(ErrorCode::NotFound, "That node has been removed. Start a chat on another.");
    match args["node"].as_str().filter(|name| !name.is_empty()) {
        None => Ok(nodes.get(&request.node).ok_or_else(removed)?),
        Some(name) if is_all(name) => {
            Err(ToolError::Invalid("Only a read can go to all nodes. Name one node.".to_owned()))
        }
        Some(name) => nodes.named(name).ok_or_else(|| {
            let problem = match request.by_owner {
                true => no_such_node(name, nodes.all().iter()),
                false => no_such_node(name, nodes.open_to(&request.audience)),
            };
            ToolError::Invalid(problem.message)
        }),
    }
}

fn unknown_tool(name: &str, nodes: &Nodes, request: &Request) -> ToolError {
    let usable = |tool: &&Tool| {
        nodes.get(&request.node).is_some_and(|node| {
            nodes.allows(tool)
                && request.has(tool)
                && modes::allows(request.mode, tool)
                && tool.served_by(node)
                && (request.by_owner || tool.is_open(node, &request.audience))
        })
    };
    let names: Vec<_> = tools::all().iter().filter(usable).map(|tool| tool.about.name).collect();
    ToolError::Invalid(format!("There is no tool {}. The tools are: {}.", quoted(name), names.join(", ")))
}
