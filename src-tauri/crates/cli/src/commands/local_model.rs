//! `model catalog`, `model install` and the rest about a model on this computer.

use std::{convert::Infallible, path::PathBuf, time::Duration};

use clap::{Args, Subcommand};
use skerry_core::bytes;
use skerry_protocol::{
    CatalogModel, CatalogSource, InstallStage, Installation, LocalModelSettings, Manage, ModelCatalog,
    ModelFit, ModelRunner, ModelStatus, Reply,
};

use super::{Context, folders::absolute};
use crate::readable::{Ink, Line, labelled, table_with_header};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Subcommand)]
#[command(defer = true)]
pub enum LocalModelCommand {
    /// List the models that Skerry can set up on this computer
    Catalog,
    /// Download a model and use it. Run it again to go on with a download
    Install {
        /// From `skerry model catalog`. The recommended one if left out
        id: Option<String>,
        /// Use this GGUF file of your own, where it is
        #[arg(long, value_name = "PATH", conflicts_with = "id")]
        file: Option<PathBuf>,
    },
    /// Delete a model that Skerry downloaded, or the start of one
    Delete { id: String },
    /// Stop Skerry's llama-server until the next request
    Unload,
    /// Show or change how a local model is found and run
    Settings(SettingsChange),
}

#[derive(Args)]
pub struct SettingsChange {
    /// Unload the model after it was not used for this long
    #[arg(long, value_name = "MINUTES")]
    idle_minutes: Option<u32>,
    /// The llama-server to start, or "" for the one on PATH
    #[arg(long, value_name = "PATH")]
    program: Option<String>,
    /// Use the signed catalog at this address
    #[arg(long, value_name = "URL", requires = "catalog_key")]
    catalog: Option<String>,
    /// The minisign public key that it must be signed with
    #[arg(long, value_name = "KEY", requires = "catalog")]
    catalog_key: Option<String>,
    /// Go back to the catalog that came with Skerry
    #[arg(long, conflicts_with = "catalog")]
    bundled_catalog: bool,
}

/// Gives the chain if the command changed it.
pub async fn run(context: &Context<'_>, command: LocalModelCommand) -> Reply<Option<ModelStatus>> {
    let Context { core, out, .. } = context;
    match command {
        LocalModelCommand::Catalog => {
            let catalog = core.model_catalog().await?;
            if let Some(refused) = &catalog.refused {
                out.note(Line::inked(refused, Ink::Warning));
            }
            out.result(&catalog.models, || describe_catalog(&catalog));
        }
        LocalModelCommand::Install { id, file } => return install(context, id, file).await.map(Some),
        LocalModelCommand::Delete { id } => return core.delete_model(id).await.map(Some),
        LocalModelCommand::Unload => {
            core.unload_model().await?;
            out.sentence(&serde_json::json!({ "loaded": false }), "llama-server is not running.");
        }
        LocalModelCommand::Settings(change) => {
            let old = core.local_model_settings().await?;
            let new = change.applied_to(old.clone())?;
            if new != old {
                context.expect_confirmation();
                core.set_local_model_settings(new.clone()).await?;
            }
            out.result(&new, || describe_settings(&new));
        }
    }
    Ok(None)
}

async fn install(context: &Context<'_>, id: Option<String>, file: Option<PathBuf>) -> Reply<ModelStatus> {
    context.expect_confirmation();
    let installing = async {
        match file {
            Some(file) => context.core.add_model_file(absolute(file)?).await,
            None => context.core.install_model(id).await,
        }
    };
    tokio::select! {
        status = installing => status,
        never = show_progress(context) => match never {},
    }
}

async fn show_progress(Context { core, out, .. }: &Context<'_>) -> Infallible {
    let mut last_stage = None;
    loop {
        tokio::time::sleep(PROGRESS_INTERVAL).await;
        let Ok(Some(now @ Installation { problem: None, .. })) = core.installation().await else { continue };
        out.spinner.show(&describe_progress(&now));
        // A log gets one line for each stage.
        if !out.spinner.is_visible && !out.json && last_stage.replace(now.stage) != Some(now.stage) {
            out.note(Line::new(&describe_progress(&now)));
        }
    }
}

impl SettingsChange {
    fn applied_to(self, old: LocalModelSettings) -> Reply<LocalModelSettings> {
        let catalog =
            self.catalog.zip(self.catalog_key).map(|(url, public_key)| CatalogSource { url, public_key });
        Ok(LocalModelSettings {
            idle_minutes: self.idle_minutes.unwrap_or(old.idle_minutes),
            program: match self.program.as_deref() {
                None => old.program,
                Some("") => None,
                Some(path) => Some(absolute(path.into())?),
            },
            catalog: catalog.or(old.catalog).filter(|_| !self.bundled_catalog),
        })
    }
}

fn describe_progress(Installation { model, stage, done_bytes, total_bytes, .. }: &Installation) -> String {
    let doing = match stage {
        InstallStage::Downloading => "Downloading",
        InstallStage::Checking => "Checking",
        InstallStage::Loading => "Loading",
    };
    match done_bytes.saturating_mul(100).checked_div(*total_bytes) {
        Some(percent) => format!("{doing} {model}: {percent}% of {}", bytes(*total_bytes)),
        None => format!("{doing} {model}"),
    }
}

fn describe_catalog(catalog: &ModelCatalog) -> Vec<Line> {
    let header = ["ID", "MODEL", "SIZE", "MEMORY", "LICENCE", "ON THIS COMPUTER"];
    let mut lines = table_with_header(&header, catalog.models.iter().map(row));
    lines.push(Line::new(""));
    lines.extend(catalog.source.iter().map(|url| Line::new(&format!("From the signed catalog at {url}."))));
    lines.push(match &catalog.runner {
        ModelRunner::Ollama => Line::new("`skerry model install [ID]` has Ollama fetch and run one."),
        ModelRunner::LlamaServer { program } => {
            Line::new(&format!("`skerry model install [ID]` downloads one, to be run by {program}."))
        }
        ModelRunner::Missing { advice } => Line::inked(advice, Ink::Warning),
    });
    lines
}

fn row(model: &CatalogModel) -> Vec<Line> {
    let state = match model.fit {
        _ if model.installed => Line::inked("installed", Ink::Good),
        _ if model.downloaded_bytes > 0 => {
            Line::new(&format!("{} downloaded", bytes(model.downloaded_bytes)))
        }
        _ if model.recommended => Line::inked("recommended", Ink::Good),
        ModelFit::Quick => Line::new("fits"),
        ModelFit::Slow => Line::inked("slow without a large GPU", Ink::Warning),
        ModelFit::TooLarge => Line::inked("too large", Ink::Bad),
    };
    let (size, memory) = (bytes(model.size_bytes), format!("{} GB", model.ram_gb));
    let cells = [&model.id, &model.title, &size, &memory, &model.licence];
    cells.into_iter().map(|cell| Line::new(cell)).chain([state]).collect()
}

fn describe_settings(settings: &LocalModelSettings) -> Vec<Line> {
    labelled([
        ("Idle minutes", &*settings.idle_minutes.to_string()),
        ("Program", settings.program.as_deref().unwrap_or("llama-server, from PATH")),
        ("Catalog", settings.catalog.as_ref().map_or("the bundled one", |catalog| &catalog.url)),
    ])
}
