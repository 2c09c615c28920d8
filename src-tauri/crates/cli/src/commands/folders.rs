//! `folder ...`

use std::path::PathBuf;

use skerry_protocol::{ErrorCode, Manage, Problem, Reply};

use super::Context;
use crate::{
    args::FolderCommand,
    readable::{Line, table},
};

pub async fn run(context: &Context<'_>, command: FolderCommand) -> Reply<()> {
    let Context { core, out, .. } = context;
    match command {
        FolderCommand::Add { path } => {
            context.expect_confirmation();
            let folder = core.add_folder(absolute(path)?).await?;
            out.result(&folder, || {
                vec![Line::new(&format!("{} is on this computer's files as {}.", folder.path, folder.name))]
            });
            return Ok(());
        }
        FolderCommand::Remove { folder } => core.remove_folder(folder).await?,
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

/// Here, because the desktop app has another working folder.
pub(super) fn absolute(path: PathBuf) -> Reply<String> {
    let absolute = std::path::absolute(path).ok().and_then(|path| path.into_os_string().into_string().ok());
    absolute
        .ok_or_else(|| Problem::new(ErrorCode::Invalid, "That path is empty or not Unicode. Name another."))
}
