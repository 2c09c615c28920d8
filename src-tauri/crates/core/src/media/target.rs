//! What a reference means, and whether the grants allow it. No node is contacted for that.

use std::{path::Path, sync::Arc};

use skerry_assistant::{Nodes, place};
use skerry_nodes::{FoundFile, Node, PickedFolders, RemoteFile, kind_of};
use skerry_protocol::{
    Category, ErrorCode, MediaKind, MediaRef, MusicOrigin, Problem, Reply, TrackSource, reading::Format,
};
use skerry_store::{NodeId, NodeRecord, Preference};

use super::source::{Source, archipelago};
use crate::Core;

/// Those that a window's own decoders take as nothing but pixels.
const IMAGES: [&str; 6] = ["avif", "bmp", "gif", "jpeg", "png", "webp"];

/// The categories that must all stay open.
#[derive(Clone, Default)]
pub(crate) struct Needs(Vec<(NodeId, Category)>);

#[derive(Clone)]
pub(crate) struct Target {
    pub needs: Needs,
    pub file_name: String,
    /// `None` for a purchase whose node has been removed.
    node: Option<NodeRecord>,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Track(TrackSource),
    File(String),
    Shared(String),
    Peer { peer: String, id: String },
    Owned(i64),
}

impl Needs {
    pub fn all_open_media(nodes: &Nodes) -> Self {
        let open = nodes.all().iter().filter(|node| node.is_open(Category::Media));
        Self(open.map(|node| (node.id.clone(), Category::Media)).collect())
    }

    pub fn are_met(&self, nodes: &Nodes) -> bool {
        self.0.iter().all(|(id, category)| nodes.get(id).is_some_and(|node| node.is_open(*category)))
    }

    pub fn node<'a>(&self, nodes: &'a Nodes) -> Option<&'a NodeRecord> {
        nodes.get(&self.0.first()?.0)
    }

    /// The first of `any` that is open.
    fn one_of(node: &NodeRecord, any: &[Category]) -> Reply<Self> {
        let open = any.iter().find(|&&category| node.is_open(category)).ok_or_else(|| {
            let message = format!("{} is closed on {}. Open it to carry on.", any[0].title(), place(node));
            Problem::new(ErrorCode::Closed, message)
        })?;
        Ok(Self(vec![(node.id.clone(), *open)]))
    }
}

/// By the name alone: what a node or peer calls its file's type is never passed on.
pub(super) fn media_type(file_name: &str) -> Option<&'static str> {
    let guessed = mime_guess::from_path(file_name).first_raw()?;
    let is_safe = guessed.strip_prefix("image/").is_none_or(|format| IMAGES.contains(&format));
    (is_safe && kind_of(file_name, "") != MediaKind::File).then_some(guessed)
}

impl Core {
    pub(crate) async fn target(&self, media: &MediaRef) -> Reply<Target> {
        let nodes = self.assistant.fleet.nodes()?;
        let in_media = |node: &NodeRecord| Needs::one_of(node, &[Category::Media]);
        let (node, needs, name, place) = match media {
            MediaRef::Track { id } => {
                let id = *id;
                let track =
                    self.assistant.music().read(nodes.all(), move |catalog| catalog.track(id)).await?;
                let mut track = track.ok_or_else(unlisted)?;
                let (node, source) = (nodes.choose(Some(&track.node))?, track.sources.swap_remove(0));
                (Some(node), in_media(node)?, track.path, Place::Track(source))
            }
            MediaRef::File { node, path } => {
                let node = nodes.choose(Some(node))?;
                let is_media =
                    kind_of(path, "") != MediaKind::File || Format::of(path) == Some(Format::Subtitles);
                let any: &[_] =
                    if is_media { &[Category::Media, Category::Files] } else { &[Category::Files] };
                (Some(node), Needs::one_of(node, any)?, path.clone(), Place::File(path.clone()))
            }
            MediaRef::Shared { node, id } | MediaRef::Peer { node, id, .. } => {
                let node = nodes.choose(Some(node))?;
                let needs = in_media(node)?;
                let item = self.assistant.content().item(media)?.ok_or_else(unlisted)?.item;
                let place = match media {
                    MediaRef::Peer { peer, .. } => Place::Peer { peer: peer.clone(), id: id.clone() },
                    _ => Place::Shared(id.clone()),
                };
                (Some(node), needs, item.file_name, place)
            }
            MediaRef::Owned { id } => {
                let purchase =
                    self.assistant.store.purchase(*id)?.filter(|one| one.owned).ok_or_else(unlisted)?;
                let node = nodes.get(&purchase.node);
                let needs = node.map(in_media).transpose()?.unwrap_or_default();
                (node, needs, purchase.offer.file_name, Place::Owned(*id))
            }
        };
        let file_name = name.rsplit('/').next().unwrap_or_default().to_owned();
        Ok(Target { needs, file_name, node: node.cloned(), place })
    }

    pub(super) async fn open_target(&self, target: &Target) -> Reply<Source> {
        if let Place::Owned(id) = target.place {
            return Source::at(&self.home().owned_file(id)).await;
        }
        let client = self.client_of(target)?;
        let reads = || archipelago(&client).map(|node| node.reads());
        let file = match &target.place {
            Place::Track(TrackSource { origin: MusicOrigin::Node, path, .. }) => RemoteFile::at(path)?,
            Place::Track(TrackSource { origin: MusicOrigin::Purchase, .. }) => {
                reads()?.purchases().await?.remove(&target.file_name).ok_or_else(unlisted)?.id.into()
            }
            Place::Track(TrackSource { origin: MusicOrigin::Folder, path, .. }) => {
                return self.open_file(&client, &self.in_picked_folder(Path::new(path))?).await;
            }
            Place::File(path) => return self.open_file(&client, path).await,
            Place::Shared(id) => RemoteFile::shared(id)?,
            Place::Peer { peer, id } => reads()?.peer_file(peer, id).await?,
            Place::Owned(_) => unreachable!("it is on this computer"),
        };
        Source::on_node(client, file).await
    }

    pub(super) fn client_of(&self, target: &Target) -> Reply<Arc<Node>> {
        self.assistant.fleet.client(target.node.as_ref().ok_or_else(unlisted)?)
    }

    async fn open_file(&self, client: &Arc<Node>, path: &str) -> Reply<Source> {
        let files = match &**client {
            Node::Archipelago(node) => node.reads().files(),
            Node::ThisComputer(_) => {
                let folders = self.assistant.store.preference(Preference::FOLDERS)?;
                PickedFolders::files(folders, self.home(), &self.assistant.scrubber)
            }
        };
        match files.open(path).await {
            Ok(FoundFile::Here(file)) => Source::on_disk(file.into()).await,
            Ok(FoundFile::OnNode(file)) => Source::on_node(client.clone(), file).await,
            // Such an error names the files nearby, which Media alone may not show.
            Err(error) if matches!(error.code(), ErrorCode::NotFound | ErrorCode::Invalid) => Err(unlisted()),
            Err(error) => Err(error.into()),
        }
    }

    /// An absolute path, as the files tools would give it.
    fn in_picked_folder(&self, path: &Path) -> Reply<String> {
        let folders = self.assistant.store.preference(Preference::FOLDERS)?;
        let within = folders.iter().find_map(|folder| {
            let names = path.strip_prefix(&folder.path).ok()?.iter().map(|name| name.to_string_lossy());
            Some(names.fold(folder.name.clone(), |joined, name| format!("{joined}/{name}")))
        });
        within.ok_or_else(unlisted)
    }
}

pub(super) fn unlisted() -> Problem {
    Problem::new(ErrorCode::NotFound, "That is no longer there. Find it again in its grid.")
}

#[cfg(test)]
mod tests {
    use super::media_type;

    #[test]
    fn only_audio_video_and_plain_images_have_a_type() {
        for name in
            ["a.FLAC", "a.mp3", "a.m4a", "a.m4b", "a.aac", "a.opus", "a.wma", "a.mkv", "a.webm", "a.png"]
        {
            assert!(media_type(name).is_some(), "{name}");
        }
        for name in
            ["a.html", "a.svg", "a.svgz", "a.xml", "a.pdf", "a.m3u", "a.m3u8", "a.pls", "a.mp3.js", "mp3"]
        {
            assert_eq!(media_type(name), None, "{name}");
        }
    }
}
