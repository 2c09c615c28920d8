//! Thumbnails of images and posters. Each is fetched through its item's own node, and encoded anew.

use std::{path::PathBuf, time::Duration};

use skerry_library::{Focus, LibraryError, Thumbnail};
use skerry_protocol::{ArtworkRef, ErrorCode, MediaRef, Price, Problem, Reply};
use tokio::{sync::Semaphore, time::timeout};

use crate::{Caller, Core, media::archipelago};

const LARGEST_PICTURE_BYTES: usize = 32 << 20;
const DEADLINE: Duration = Duration::from_secs(60);

/// Bounds the memory that a grid full of photographs takes.
static AT_ONCE: Semaphore = Semaphore::const_new(4);

impl Core {
    /// A JPEG in the data folder. Once made, it needs no node, but still needs the grant.
    pub async fn artwork_file(&self, artwork: &ArtworkRef) -> Reply<PathBuf> {
        let made = async {
            match artwork {
                ArtworkRef::Picture { media } => self.picture_file(media).await,
                ArtworkRef::Indeehub { node, id } => self.poster_file(node, id).await,
            }
        };
        let late = |_| Problem::new(ErrorCode::Offline, "The picture took too long to come. Try again.");
        timeout(DEADLINE, made).await.map_err(late)??.ok_or_else(no_picture)
    }

    pub(crate) fn forget_owned_thumbnail(&self, id: i64, sellers_name: &str) -> Reply<()> {
        let file_name = sellers_name.rsplit('/').next().unwrap_or_default();
        let key = picture_key(&MediaRef::Owned { id }, file_name, None::<()>);
        Ok(Thumbnail::of(self.home().path(), &key).remove().map_err(LibraryError::from)?)
    }

    async fn picture_file(&self, media: &MediaRef) -> Reply<Option<PathBuf>> {
        let target = self.target(media).await?;
        let version = match (self.assistant.content().item(media)?, media) {
            (Some(kept), _) => Some((kept.item.size_bytes, kept.item.added, kept.item.price)),
            (None, MediaRef::Owned { .. }) => None,
            (None, _) => return Ok(None),
        };
        let key = picture_key(media, &target.file_name, version);
        match version {
            Some((Some(size), ..)) if size > LARGEST_PICTURE_BYTES as u64 => Ok(None),
            Some((.., Price::Locked { .. })) => {
                let sharp = async { Ok(Some(self.preview_bytes(media).await?.into())) };
                self.thumbnail(&key, Focus::Blurred, sharp).await
            }
            _ => {
                let whole = async { self.media_bytes(media, LARGEST_PICTURE_BYTES).await.map(Some) };
                self.thumbnail(&key, Focus::Sharp, whole).await
            }
        }
    }

    async fn poster_file(&self, node: &str, id: &str) -> Reply<Option<PathBuf>> {
        let node = self.door(Caller::ChatWindow).music_nodes(Some(node))?.remove(0);
        let film = self.assistant.content().indeehub_film(&node, id)?;
        let Some(poster) = film.and_then(|film| film.picture) else { return Ok(None) };
        let client = self.assistant.fleet.client(&node)?;
        let whole = async {
            Ok(archipelago(&client)?.reads().indeehub_poster(&poster, LARGEST_PICTURE_BYTES).await?)
        };
        self.thumbnail(&format!("{id}/{poster}"), Focus::Sharp, whole).await
    }

    /// `fetch` runs only if nothing is kept under `key`. A failure of it is not remembered.
    async fn thumbnail(
        &self,
        key: &str,
        focus: Focus,
        fetch: impl Future<Output = Reply<Option<Vec<u8>>>>,
    ) -> Reply<Option<PathBuf>> {
        let kept = Thumbnail::of(self.home().path(), key);
        if kept.is_made() {
            return Ok(kept.file().map_err(LibraryError::from)?);
        }
        let turn = AT_ONCE.acquire().await.expect("it is never closed");
        let picture = fetch.await?;
        let make = move || {
            let _turn = turn;
            kept.keep(picture.and_then(|picture| Thumbnail::encode(&picture, focus)).as_deref())?;
            kept.file()
        };
        Ok(tokio::task::spawn_blocking(make).await.map_err(|_| no_picture())?.map_err(LibraryError::from)?)
    }
}

fn picture_key(media: &MediaRef, file_name: &str, version: Option<impl serde::Serialize>) -> String {
    serde_json::json!([media, file_name, version]).to_string()
}

fn no_picture() -> Problem {
    Problem::new(ErrorCode::NotFound, "This item has no picture that Skerry can show.")
}
