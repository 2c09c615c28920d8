//! What makes up a tool.

use std::sync::OnceLock;

use futures::{FutureExt, future::BoxFuture};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use skerry_protocol::{Access, Category, ToolInfo};
use skerry_store::NodeRecord;

use super::{Context, Found, Group, Output, ToolError, schema::Schema};
use crate::Audience;

pub(crate) struct About {
    pub name: &'static str,
    /// Names a button's call in the chat, before its arguments: "Restart" lnd.
    pub title: &'static str,
    /// For the model. Every word is read on each cold start, so keep it short.
    pub description: &'static str,
    /// The tool is open while any of these is. Empty for one that touches no node.
    pub categories: &'static [Category],
    /// Where a local model finds it, the most fitting first.
    pub groups: &'static [Group],
    pub serves: Serves,
    /// Whether its result may run past one page for a model.
    pub paged: bool,
    /// A request that the phrasings answer. `APP` stands for an app's name. Empty if only a model calls it.
    pub example: &'static str,
    /// What the instant path listens for, in the notation of `docs/instant-path.md`.
    pub phrasings: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Serves {
    AnyNode,
    Archipelago,
}

#[derive(serde::Deserialize, JsonSchema)]
pub(crate) struct NoArgs {}

type Run = dyn Fn(Context, Map<String, Value>) -> BoxFuture<'static, Result<Output, ToolError>> + Send + Sync;

pub(crate) struct Tool {
    pub about: About,
    writes: bool,
    serves_tokens: bool,
    run: Box<Run>,
    derive_schema: fn(&About) -> Schema,
    schema: OnceLock<Schema>,
}

impl Tool {
    pub fn read<A, F>(about: About, run: fn(Context, A) -> F) -> Self
    where
        A: DeserializeOwned + JsonSchema + Send + 'static,
        F: Future<Output = Result<Found, ToolError>> + Send + 'static,
    {
        Self::new(about, false, move |context, args| run(context, args).map(|found| found.map(Output::Found)))
    }

    /// `plan` only reads, and describes the change. The gate carries it out after an approval.
    pub fn write<A, F>(about: About, plan: fn(Context, A) -> F) -> Self
    where
        A: DeserializeOwned + JsonSchema + Send + 'static,
        F: Future<Output = Result<Output, ToolError>> + Send + 'static,
    {
        Self::new(about, true, plan)
    }

    fn new<A, F>(about: About, writes: bool, run: impl Fn(Context, A) -> F + Send + Sync + 'static) -> Self
    where
        A: DeserializeOwned + JsonSchema + Send + 'static,
        F: Future<Output = Result<Output, ToolError>> + Send + 'static,
    {
        let run = move |context, args| match serde_json::from_value(Value::Object(args)) {
            Ok(args) => run(context, args).boxed(),
            Err(error) => {
                std::future::ready(Err(ToolError::Invalid(format!("Bad arguments: {error}.")))).boxed()
            }
        };
        Self {
            serves_tokens: !about.categories.is_empty(),
            about,
            writes,
            run: Box::new(run),
            derive_schema: Schema::of::<A>,
            schema: OnceLock::new(),
        }
    }

    /// For a tool that has a category, but acts on the owner's screen.
    pub fn for_owner_only(self) -> Self {
        Self { serves_tokens: false, ..self }
    }

    /// For a tool that has no category, and tells nothing of the owner's.
    pub fn for_tokens_too(self) -> Self {
        Self { serves_tokens: true, ..self }
    }

    /// No scope can limit a tool that has no category, so by default no token gets it.
    pub fn serves_tokens(&self) -> bool {
        self.serves_tokens
    }

    pub fn writes(&self) -> bool {
        self.writes
    }

    pub fn touches_node(&self) -> bool {
        !self.about.categories.is_empty()
    }

    /// `None` unless it has exactly one.
    pub fn category(&self) -> Option<Category> {
        <[Category; 1]>::try_from(self.about.categories).ok().map(|[category]| category)
    }

    pub fn schema(&self) -> &Schema {
        self.schema.get_or_init(|| (self.derive_schema)(&self.about))
    }

    /// Needs a [`Context`], which only reads, and only what is open.
    pub async fn run(&self, context: Context, args: Map<String, Value>) -> Result<Output, ToolError> {
        (self.run)(context, args).await
    }

    pub fn served_by(&self, node: &NodeRecord) -> bool {
        match self.about.serves {
            Serves::AnyNode => true,
            Serves::Archipelago => node.remote.is_some(),
        }
    }

    pub fn is_open(&self, node: &NodeRecord, audience: &Audience) -> bool {
        !self.touches_node() || self.about.categories.iter().any(|&category| audience.sees(node, category))
    }

    pub fn info(&self, node: &NodeRecord) -> ToolInfo {
        let open = self.is_open(node, &Audience::LOCAL);
        ToolInfo {
            name: self.about.name.to_owned(),
            description: self.about.description.to_owned(),
            category: self.category(),
            write: self.writes,
            open,
            schema: self
                .schema()
                .to_json(true, &|category| !open || node.grants.access(category) >= Access::Local),
            example: self.about.example.to_owned(),
        }
    }
}
