//! `folder ...`

use std::path::PathBuf;

use skerry_protocol::{ErrorCode, Folder, Manage, Problem, Reply};

use super::{Context, documents, scanning};
use crate::{
    args::FolderCommand,
    readable::{Line, table},
};

pub async fn run(context: &Context<'_>, command: FolderCommand) -> Reply<()> {
    let Context { core, out, .. } = context;
    match command {
        FolderCommand::Add { path } => {
            let folder = add(context, path).await?;
            let report = scanning::this_computer(context).await?;
            let status = documents::scan(context, scanning::computer_name(context).await?, false).await?;
            out.result(&folder, || {
                let added = format!("{} is on this computer's files as {}.", folder.path, folder.name);
                let music =
                    report.places.iter().filter(|place| place.path == folder.path && place.tracks > 0);
                let texts = status.places.iter().filter(|place| {
                    place.folder == folder.path && (place.documents > 0 || !place.unreadable.is_empty())
                });
                let indexed = music.flat_map(scanning::describe).chain(texts.flat_map(documents::describe));
                [Line::new(&added)].into_iter().chain(indexed).collect()
            });
            return Ok(());
        }
        FolderCommand::Remove { folder } => {
            core.remove_folder(folder).await?;
            // That drops its text from the index.
            documents::scan(context, scanning::computer_name(context).await?, false).await?;
        }
        FolderCommand::List => {}
    }
    let folders = core.folders().await?;
    out.result(&folders, || match folders.as_slice() {
        [] => vec![Line::new("No folders. Add one with `skerry folder add PATH`.")],
        folders => table(
            folders.iter().map(|folder| vec![Line::new(&folder.name), Line::new(&folder.path)]).collect(),
        ),
    });
    Ok(())
}

pub(super) async fn add(context: &Context<'_>, path: PathBuf) -> Reply<Folder> {
    context.expect_confirmation();
    context.core.add_folder(absolute(path)?).await
}

/// Here, because the desktop app has another working folder.
pub(super) fn absolute(path: PathBuf) -> Reply<String> {
    let absolute = std::path::absolute(path).ok().and_then(|path| path.into_os_string().into_string().ok());
    absolute
        .ok_or_else(|| Problem::new(ErrorCode::Invalid, "That path is empty or not Unicode. Name another."))
}
