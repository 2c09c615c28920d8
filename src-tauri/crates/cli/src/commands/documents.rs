//! `documents ...`

use clap::Subcommand;
use skerry_core::counted;
use skerry_protocol::{DocumentPlace, DocumentStatus, Manage, Reply};

use super::{Context, scanning};
use crate::readable::{Ink, Line};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum DocumentsCommand {
    /// Find passages and file names on the node. Double quotes keep words together
    Search {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Show what is indexed, and what is unreadable and why
    Status,
    /// Look for changes, on the node named or everywhere
    Scan,
    /// Read every document again
    Reindex,
    /// Search inside another folder of an Archipelago node
    Add { folder: String },
    /// Stop searching inside a folder of an Archipelago node
    Remove { folder: String },
}

pub async fn run(context: &Context<'_>, command: DocumentsCommand) -> Reply<()> {
    let Context { core, out, node } = context;
    let status = match &command {
        DocumentsCommand::Search { .. } => unreachable!("it is a turn"),
        DocumentsCommand::Status => core.document_status(node.clone()).await?,
        DocumentsCommand::Scan => scan(context, node.clone(), false).await?,
        DocumentsCommand::Reindex => scan(context, node.clone(), true).await?,
        DocumentsCommand::Add { folder } | DocumentsCommand::Remove { folder } => {
            let node = Some(context.find_node(node.as_deref()).await?.info.name);
            let is_searched = matches!(command, DocumentsCommand::Add { .. });
            core.set_document_folder(node.clone(), folder.clone(), is_searched).await?;
            scan(context, node, false).await?
        }
    };
    out.result(&status, || match status.places.as_slice() {
        [] => vec![Line::new("No folder is searched inside. Add one with `skerry folder add PATH`.")],
        places => places.iter().flat_map(describe).collect(),
    });
    Ok(())
}

pub(super) async fn scan(
    context: &Context<'_>,
    node: Option<String>,
    reindex: bool,
) -> Reply<DocumentStatus> {
    let progress = async || context.core.document_status(node.clone()).await.ok()?.scan;
    scanning::showing(context, "documents", progress, context.core.scan_documents(node.clone(), reindex))
        .await
}

pub(super) fn describe(place: &DocumentPlace) -> Vec<Line> {
    let state = match place.scanned_at {
        None => "not indexed yet".to_owned(),
        Some(_) => counted(place.documents.into(), "document"),
    };
    let mut lines = vec![Line::new(&format!("{} on {}: {state}.", place.folder, place.node))];
    lines.extend(place.problem.iter().map(|problem| Line::inked(problem, Ink::Warning).indented()));
    lines.extend(scanning::left_out("unreadable", &place.unreadable, place.more_unreadable));
    lines
}
