//! Playlists as the owner edits them by hand, which needs no confirmation because it can be undone.

use skerry_protocol::{ErrorCode, Playable, Playlist, PlaylistEdit, PlaylistId, Problem, Reply, Update};
use skerry_store::{Store, StoreError};

use crate::{Door, player::check_items};

const LONGEST_NAME: usize = 100;

impl Door {
    /// They span nodes, so they need `media` open on any one.
    pub(crate) fn read_playlists<T>(&self, read: impl FnOnce(&Store) -> Result<T, StoreError>) -> Reply<T> {
        self.music_nodes(None)?;
        Ok(read(&self.core.assistant.store)?)
    }

    pub(crate) fn change_playlists<T>(
        &self,
        change: impl FnOnce(&Store) -> Result<T, StoreError>,
    ) -> Reply<T> {
        let result = self.read_playlists(change)?;
        self.core.update(Update::Playlists);
        Ok(result)
    }

    pub(crate) async fn shown_playlist(&self, id: PlaylistId) -> Reply<Vec<Option<Playable>>> {
        let (_, items) = self.read_playlists(|store| store.playlist(id))?;
        self.core.assistant.shown_of(items, self.manages_folders()).await
    }

    pub(crate) fn new_playlist(&self, name: &str, items: &[Playable]) -> Reply<Playlist> {
        check_items(items.iter())?;
        let name = self.playlist_name(None, name)?;
        self.change_playlists(|store| store.put_playlist(None, &name, items))
    }

    pub(crate) fn apply_playlist_edit(&self, id: PlaylistId, mut edit: PlaylistEdit) -> Reply<i64> {
        match &mut edit {
            PlaylistEdit::Rename { name } => *name = self.playlist_name(Some(id), name)?,
            PlaylistEdit::Add { items } => check_items(items.iter())?,
            PlaylistEdit::Remove { .. } | PlaylistEdit::Move { .. } | PlaylistEdit::Delete => {}
        }
        self.change_playlists(|store| store.edit_playlist(id, edit))
    }

    pub(crate) fn playlist_name(&self, id: Option<PlaylistId>, typed: &str) -> Reply<String> {
        let name = typed.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
            let message = format!("A playlist's name has 1 to {LONGEST_NAME} characters. Choose another.");
            return Err(Problem::new(ErrorCode::Invalid, message));
        }
        let name = self.core.assistant.scrubber.secrets(&name).into_owned();
        let is_namesake = |other: &Playlist| Some(other.id) != id && other.is_named(&name);
        if self.read_playlists(Store::playlists)?.iter().any(is_namesake) {
            let message = format!("There is already a playlist called {name:?}. Choose another name.");
            return Err(Problem::new(ErrorCode::Invalid, message));
        }
        Ok(name)
    }
}
