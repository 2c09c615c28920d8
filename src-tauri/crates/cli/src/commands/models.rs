//! `model ...`. The comments on the options are the `--help` text.

use clap::{Args, Subcommand, ValueEnum};
use skerry_core::bytes;
use skerry_protocol::{
    ChainLink, Entered, ErrorCode, Everyday, FOUND_MODEL, Manage, ModelInfo, ModelServer, ModelStatus,
    Problem, Provider, Reply,
};

use super::{
    Context, limits,
    local_model::{self, LocalModelCommand},
};
use crate::{
    args::Switch,
    readable::{Ink, Line, table_with_header},
    secret_input::Source,
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum ModelCommand {
    #[command(flatten)]
    Local(LocalModelCommand),
    /// Add a model to the chain. Local ones are tried first, the latest first
    Add {
        provider: Kind,
        /// A name from `skerry model list`
        #[arg(long, value_name = "ID")]
        model: String,
        #[command(flatten)]
        server: ServerOptions,
    },
    /// List a server's models
    List {
        #[arg(default_value = "ollama")]
        provider: Kind,
        #[command(flatten)]
        server: ServerOptions,
    },
    /// Show the chain, and which model would answer now
    Status,
    /// Put an added model first, even one that is not local
    Use {
        /// Its name, provider or id
        model: String,
    },
    /// Show or set the context size and the round limit
    Limits(limits::LimitOptions),
    /// Go back to the usual order, local first
    Auto,
    /// Take a model out of the chain, and its key out of the keyring
    Remove {
        /// Its name, provider or id
        model: String,
    },
    /// Say whether a chat moves to a model that is not local without asking, when the one before fails
    Fallback { automatic: Switch },
}

#[derive(Args)]
pub struct ServerOptions {
    /// The server, instead of the provider's usual one or OLLAMA_HOST
    #[arg(long)]
    url: Option<String>,
    /// Fail unless the model runs on this computer. For openai, also your word that the server is no gateway
    #[arg(long)]
    local: bool,
    /// Read the API key from standard input
    #[arg(long)]
    key_stdin: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    Ollama,
    /// Any server with OpenAI's chat API
    Openai,
    Claude,
    /// The Ollama on the current node, or on the one named with --node
    Node,
}

pub async fn run(context: &Context<'_>, command: ModelCommand) -> Reply<()> {
    let Context { core, out, .. } = context;
    let status = match command {
        ModelCommand::Local(command) => match local_model::run(context, command).await? {
            Some(status) => status,
            None => return Ok(()),
        },
        ModelCommand::Add { provider, model, server } => {
            let server = described(context, provider, server).await?;
            context.expect_confirmation();
            core.add_model(server, model).await?
        }
        ModelCommand::List { provider, server } => {
            let list = core.models(described(context, provider, server).await?).await?;
            let none = format!("{} lists no models.", list.place);
            out.listing(
                &list.models,
                &["MODEL", "RUNS", "TOOLS", "SIZE"],
                |model| row(provider, model),
                &none,
            );
            return Ok(());
        }
        ModelCommand::Status => core.model_status().await?,
        ModelCommand::Use { model } => {
            context.expect_confirmation();
            core.choose_model(Some(model)).await?
        }
        ModelCommand::Limits(options) => return limits::run(context, options).await,
        ModelCommand::Auto => core.choose_model(None).await?,
        ModelCommand::Remove { model } => core.remove_model(model).await?,
        ModelCommand::Fallback { automatic } => {
            context.expect_confirmation();
            core.set_automatic_fallback(automatic == Switch::On).await?
        }
    };
    out.result(&status, || describe(&status));
    Ok(())
}

async fn described(context: &Context<'_>, kind: Kind, options: ServerOptions) -> Reply<ModelServer> {
    let key = if options.key_stdin { Some(read_key().await?) } else { None };
    context.out.spinner.show("Asking the server");
    Ok(ModelServer {
        provider: kind.into(),
        url: options.url,
        node: context.node.clone(),
        local: options.local,
        key,
    })
}

async fn read_key() -> Reply<Entered> {
    let missing =
        || Problem::new(ErrorCode::Invalid, "No key was given. Pipe it in, or leave out --key-stdin.");
    let key = Source::open(true).ok_or_else(missing)?.secret("API key: ").await?;
    key.map(Entered::new).ok_or_else(missing)
}

fn describe(status: &ModelStatus) -> Vec<Line> {
    let row = |link: &ChainLink| {
        let when = match link {
            _ if link.asks => "after your yes",
            _ if Some(link) == status.active.as_ref() => "now",
            _ => "if it can",
        };
        vec![
            Line::inked(&link.model.id, Ink::Bold),
            Line::new(link.provider.name()),
            place(link.provider, &link.model),
            Line::new(when),
            Line::inked(link.id.as_deref().unwrap_or(FOUND_MODEL), Ink::Dim),
        ]
    };
    let mut lines = Vec::new();
    if !status.chain.is_empty() {
        lines =
            table_with_header(&["MODEL", "PROVIDER", "RUNS", "ANSWERS", "ID"], status.chain.iter().map(row));
    }
    if let Some(link) = status.active.as_ref().filter(|link| !link.model.tools) {
        lines.push(Line::inked(
            &format!("{} cannot call tools, so it cannot look anything up.", link.model.id),
            Ink::Warning,
        ));
    }
    if status.chain.iter().any(|link| link.asks) {
        lines.push(Line::inked(
            "To have a model answer first and without asking, run `skerry model use NAME`.",
            Ink::Dim,
        ));
    }
    let lead = if status.active.is_some() {
        "The first choice cannot answer now. "
    } else {
        "No model can answer now. "
    };
    lines.extend(status.problem.iter().map(|problem| Line::new(lead).plain(problem)));
    lines
}

fn row(kind: Kind, model: &ModelInfo) -> Vec<Line> {
    let size = model.size_bytes.map_or("-".to_owned(), bytes);
    vec![
        Line::new(&model.id),
        place(kind.into(), model),
        Line::new(if model.tools { "yes" } else { "no" }),
        Line::new(&size),
    ]
}

fn place(provider: Provider, model: &ModelInfo) -> Line {
    match provider {
        _ if !model.local => Line::inked("outside this computer", Ink::Warning),
        Provider::Node => Line::inked("on the node", Ink::Good),
        _ => Line::inked("on this computer", Ink::Good),
    }
}

impl From<Kind> for Provider {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Ollama => Self::Ollama,
            Kind::Openai => Self::Openai,
            Kind::Claude => Self::Claude,
            Kind::Node => Self::Node,
        }
    }
}
