//! The folders that make up this computer's files. Adding one widens access, so it may need the owner's yes.

use std::path::Path;

use skerry_assistant::quoted;
use skerry_nodes::{pickable, unused_name};
use skerry_protocol::{ErrorCode, Fact, Folder, Problem, Reply, Stake, Update, Wording};
use skerry_store::Preference;

use crate::Door;

pub(crate) const MOST_FOLDERS: usize = 50;

impl Door {
    pub(crate) fn list_folders(&self) -> Reply<Vec<Folder>> {
        Ok(self.core.assistant.store.preference(Preference::FOLDERS)?)
    }

    pub(crate) async fn share_folder(&self, path: &str) -> Reply<Folder> {
        let path = pickable(path, self.core.home()).await?;
        if let Some(known) = known_or_room(&self.list_folders()?, &path)? {
            return Ok(known);
        }
        self.confirm_unless_trusted(Wording {
            values: vec![Fact::new("Folder", quoted(&path))],
            consequences: vec![
                "While Files is open on this computer, the names and the text of everything in this folder and \
                 below it can be read, by models too."
                    .to_owned(),
                "Its documents are indexed. So is its music, which can be searched while Media is open.".to_owned(),
            ],
            ..self.question(Stake::Access, "Add this folder?".to_owned(), "Add")
        })
        .await?;

        self.change_folders(|folders| {
            if let Some(known) = known_or_room(folders, &path)? {
                return Ok(known);
            }
            let wanted = Path::new(&path).file_name().unwrap_or_default().to_string_lossy();
            let taken: Vec<_> = folders.iter().map(|folder| folder.name.as_str()).collect();
            let name = unused_name(&self.core.assistant.scrubber, &wanted, &taken);
            let folder = Folder { name, path: path.clone() };
            folders.push(folder.clone());
            Ok(folder)
        })
    }

    /// The disk is not asked, so a folder that is gone can be removed too.
    pub(crate) fn unshare_folder(&self, name_or_path: &str) -> Reply<()> {
        let is_meant = |folder: &Folder| {
            folder.name.to_lowercase() == name_or_path.to_lowercase()
                || Path::new(&folder.path) == name_or_path
        };
        self.change_folders(|folders| {
            let index = folders.iter().position(is_meant).ok_or_else(|| no_such_folder(folders))?;
            folders.remove(index);
            Ok(())
        })
    }

    fn change_folders<T>(&self, change: impl FnOnce(&mut Vec<Folder>) -> Reply<T>) -> Reply<T> {
        let changed = self.core.assistant.store.edit_preference(Preference::FOLDERS, change)??;
        self.core.update(Update::Refresh);
        Ok(changed)
    }
}

/// The folder if it is picked already, or `None` if there is room for it.
fn known_or_room(folders: &[Folder], path: &str) -> Reply<Option<Folder>> {
    let known = folders.iter().find(|folder| folder.path == path).cloned();
    if known.is_none() && folders.len() >= MOST_FOLDERS {
        let message =
            format!("Skerry keeps {MOST_FOLDERS} folders at most. Remove one, then add this again.");
        return Err(Problem::new(ErrorCode::Limit, message));
    }
    Ok(known)
}

fn no_such_folder(folders: &[Folder]) -> Problem {
    let names: Vec<_> = folders.iter().map(|folder| quoted(&folder.name)).collect();
    let choices = if names.is_empty() {
        "None has been added".to_owned()
    } else {
        format!("Choose from {}", names.join(", "))
    };
    Problem::new(ErrorCode::NotFound, format!("No folder has that name or path. {choices}."))
}
