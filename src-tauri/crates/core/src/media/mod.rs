//! Media for the windows, by handles that each stand for one resource. The listener is a door: it
//! is started at the first use, and asks here for every request.

mod download;
mod handles;
mod saving;
mod source;
mod target;

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

pub(crate) use download::{BETWEEN_REPORTS, append, ensure_room, unwritable};
use futures::{StreamExt, stream::BoxStream};
use parking_lot::Mutex;
use skerry_library::{Focus, Thumbnail};
use skerry_net::Bytes;
use skerry_protocol::{ErrorCode, MAX_MEDIA_ADDRESSES, MediaAddress, MediaRef, MediaUse, Problem, Reply};
use skerry_store::now;
pub(crate) use source::{Source, archipelago};

use self::{
    handles::{Handle, Handles},
    target::{Needs, unlisted},
};
use crate::{Caller, Core};

const THUMBNAIL: &str = "image/jpeg";
const MOST_PREVIEW_BYTES: usize = 16 << 20;

/// Starts the listener, and gives its origin.
type Listen = Box<dyn FnOnce(Core) -> Reply<String> + Send>;

#[derive(Default)]
pub(crate) struct Media {
    listen: Mutex<Option<Listen>>,
    origin: OnceLock<Reply<String>>,
    handles: Mutex<Handles>,
    /// The latest, since a player asks for it several times.
    preview: Mutex<Option<(MediaRef, Bytes)>>,
    saves: saving::Saves,
}

/// What a handle leads to, ready to be read once.
pub struct OpenMedia {
    handle: Arc<Handle>,
    source: Source,
}

impl OpenMedia {
    pub fn media_type(&self) -> &'static str {
        self.handle.media_type
    }

    pub fn size(&self) -> u64 {
        self.source.size()
    }

    /// The stream ends early if the handle dies.
    pub async fn read(self, range: Range<u64>) -> Reply<BoxStream<'static, Reply<Bytes>>> {
        let Self { handle, source } = self;
        let chunks = source.read(range).await.inspect_err(|_| *handle.found.lock() = None)?;
        Ok(chunks.take_until(async move { handle.death.cancelled().await }).boxed())
    }
}

impl Core {
    pub fn host_media(&self, listen: impl FnOnce(Core) -> Reply<String> + Send + 'static) {
        *self.media.listen.lock() = Some(Box::new(listen));
    }

    /// `name` is the last part of an address.
    pub async fn open_media(&self, name: &str) -> Reply<OpenMedia> {
        let nodes = self.assistant.fleet.nodes()?;
        let handle = self.media.handles.lock().get(name, now()).filter(|handle| handle.needs.are_met(&nodes));
        let handle = handle.ok_or_else(unlisted)?;
        // A node gets a new client when its addresses, its certificate or the proxy change.
        let client = handle.needs.node(&nodes).map(|node| self.assistant.fleet.client(node)).transpose()?;
        let found = handle.found.lock().clone().filter(|remote| client.is_some_and(|now| remote.is_on(&now)));
        let source = match found {
            Some(remote) => Source::Node(remote),
            None => self.source_for(&handle.wanted, handle.media_type).await?,
        };
        if let Source::Node(remote) = &source {
            *handle.found.lock() = Some(remote.clone());
        }
        Ok(OpenMedia { handle, source })
    }

    /// A whole file of at most `limit` bytes, if its category is open.
    pub(crate) async fn media_bytes(&self, media: &MediaRef, limit: usize) -> Reply<Vec<u8>> {
        let source = self.open_target(&self.target(media).await?).await?;
        let size = source.size();
        if size > limit as u64 {
            let message = format!(
                "That file is over {} MiB, the most that Skerry reads of one. Save it instead.",
                limit >> 20
            );
            return Err(Problem::new(ErrorCode::Limit, message));
        }
        source.bytes(0..size).await
    }

    /// An image comes sharp, so no window may get it as it is.
    pub(crate) async fn preview_bytes(&self, media: &MediaRef) -> Reply<Bytes> {
        let (target, MediaRef::Peer { peer, id, .. }) = (self.target(media).await?, media) else {
            return Err(Problem::new(ErrorCode::Invalid, "Only a peer's item has a preview. Play this one."));
        };
        if let Some((_, bytes)) = self.media.preview.lock().as_ref().filter(|(kept, _)| kept == media) {
            return Ok(bytes.clone());
        }
        let client = self.client_of(&target)?;
        let preview = archipelago(&client)?.reads().peer_preview(peer, id, MOST_PREVIEW_BYTES).await?;
        Ok(self.media.preview.lock().insert((media.clone(), preview.into())).1.clone())
    }

    /// Ends the handles, and their streams, that the grants no longer allow. Opening again revives none.
    pub(crate) fn end_closed_media(&self) {
        if self.media.origin.get().is_some() {
            let nodes = self.assistant.fleet.nodes().ok();
            self.media
                .handles
                .lock()
                .keep(|handle| nodes.as_ref().is_some_and(|nodes| handle.needs.are_met(nodes)));
        }
    }

    pub(crate) async fn media_addresses(&self, wanted: Vec<MediaUse>) -> Reply<Vec<MediaAddress>> {
        if wanted.len() > MAX_MEDIA_ADDRESSES {
            let message = format!("Ask for {MAX_MEDIA_ADDRESSES} media addresses at a time, at most.");
            return Err(Problem::new(ErrorCode::Limit, message));
        }
        let origin = self.media.origin.get_or_init(|| {
            let no_desktop =
                || Problem::new(ErrorCode::Desktop, "Only the desktop app plays media. Start it.");
            self.media.listen.lock().take().ok_or_else(no_desktop)?(self.clone())
        });
        let (origin, mut addresses) = (origin.clone()?, Vec::new());
        let any_media = Needs::all_open_media(&self.assistant.fleet.nodes()?);
        for wanted in wanted {
            addresses.push(match self.terms_of(&wanted, &any_media).await {
                Ok((needs, media_type)) => {
                    let name = self.media.handles.lock().issue(wanted, needs, media_type, now());
                    MediaAddress::Ready { url: format!("{origin}/{name}") }
                }
                Err(problem) => MediaAddress::Refused { problem },
            });
        }
        Ok(addresses)
    }

    /// Fails as a request for it would now.
    pub(crate) async fn check_media(&self, wanted: &MediaUse) -> Reply<()> {
        let any_media = Needs::all_open_media(&self.assistant.fleet.nodes()?);
        let (_, media_type) = self.terms_of(wanted, &any_media).await?;
        self.source_for(wanted, media_type).await.map(drop)
    }

    /// A grid asks for hundreds of thumbnails, so whose each one is gets checked only as it is fetched.
    async fn terms_of(&self, wanted: &MediaUse, any_media: &Needs) -> Reply<(Needs, &'static str)> {
        let (MediaUse::Play { media } | MediaUse::Preview { media }) = wanted else {
            return Ok((any_media.clone(), THUMBNAIL));
        };
        let target = self.target(media).await?;
        let media_type = target::media_type(&target.file_name).ok_or_else(|| {
            Problem::new(ErrorCode::Invalid, "Skerry cannot play or show this kind of file. Save it instead.")
        })?;
        let is_blurred = matches!(wanted, MediaUse::Preview { .. }) && media_type.starts_with("image/");
        Ok((target.needs, if is_blurred { THUMBNAIL } else { media_type }))
    }

    async fn source_for(&self, wanted: &MediaUse, media_type: &str) -> Reply<Source> {
        let window = self.door(Caller::ChatWindow);
        Ok(match wanted {
            MediaUse::Play { media } => self.open_target(&self.target(media).await?).await?,
            MediaUse::Preview { media } if media_type == THUMBNAIL => {
                let sharp = self.preview_bytes(media).await?;
                let blurred = tokio::task::spawn_blocking(move || Thumbnail::encode(&sharp, Focus::Blurred));
                let none = || {
                    Problem::new(
                        ErrorCode::Invalid,
                        "Skerry cannot preview this kind of image. Buy it to see it.",
                    )
                };
                Source::Memory(blurred.await.ok().flatten().ok_or_else(none)?.into())
            }
            MediaUse::Preview { media } => Source::Memory(self.preview_bytes(media).await?),
            MediaUse::Artwork { artwork } => Source::at(&self.artwork_file(artwork).await?).await?,
            MediaUse::Cover { album } => {
                let none = || Problem::new(ErrorCode::NotFound, "This album has no cover.");
                Source::at(&window.cover_file(*album).await?.ok_or_else(none)?).await?
            }
        })
    }
}
