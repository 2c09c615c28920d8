//! A file's bytes, wherever they are, as a stream that holds one chunk at a time.

use std::{
    io::{self, SeekFrom},
    ops::Range,
    path::Path,
    sync::Arc,
};

use futures::{
    StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
use skerry_net::Bytes;
use skerry_nodes::{Archipelago, Node, Part, RemoteFile};
use skerry_protocol::{ErrorCode, Problem, Reply};
use tokio::{
    fs::File,
    io::{AsyncReadExt, AsyncSeekExt},
};
use tokio_util::io::ReaderStream;

use crate::nodes::not_remote;

const DISK_CHUNK_BYTES: usize = 256 << 10;

pub(crate) enum Source {
    Disk { file: File, size: u64 },
    Node(Remote),
    Memory(Bytes),
}

#[derive(Clone)]
pub(crate) struct Remote {
    node: Arc<Node>,
    file: RemoteFile,
    size: u64,
}

struct Reading {
    remote: Remote,
    left: Range<u64>,
    part: Part,
    /// Where `part` began.
    asked_from: u64,
}

impl Source {
    pub async fn at(path: &Path) -> Reply<Self> {
        Self::on_disk(File::open(path).await.map_err(unreadable)?).await
    }

    pub async fn on_disk(file: File) -> Reply<Self> {
        Ok(Self::Disk { size: file.metadata().await.map_err(unreadable)?.len(), file })
    }

    pub async fn on_node(node: Arc<Node>, file: RemoteFile) -> Reply<Self> {
        let size = archipelago(&node)?.reads().size_of(&file).await?;
        Ok(Self::Node(Remote { node, file, size }))
    }

    pub fn size(&self) -> u64 {
        match self {
            Self::Disk { size, .. } | Self::Node(Remote { size, .. }) => *size,
            Self::Memory(bytes) => bytes.len() as u64,
        }
    }

    /// On disk the two share a position, so they are read one after the other.
    pub async fn try_clone(&self) -> Reply<Self> {
        Ok(match self {
            Self::Disk { file, size } => {
                Self::Disk { file: file.try_clone().await.map_err(unreadable)?, size: *size }
            }
            Self::Node(remote) => Self::Node(remote.clone()),
            Self::Memory(bytes) => Self::Memory(bytes.clone()),
        })
    }

    /// `range` is within the size, and small enough for memory.
    pub async fn bytes(self, range: Range<u64>) -> Reply<Vec<u8>> {
        self.read(range).await?.map_ok(Vec::from).try_concat().await
    }

    /// `range` is within the size.
    pub async fn read(self, range: Range<u64>) -> Reply<BoxStream<'static, Reply<Bytes>>> {
        Ok(match self {
            _ if range.is_empty() => stream::empty().boxed(),
            Self::Memory(bytes) => {
                stream::iter([Ok(bytes.slice(range.start as usize..range.end as usize))]).boxed()
            }
            Self::Disk { mut file, .. } => {
                file.seek(SeekFrom::Start(range.start)).await.map_err(unreadable)?;
                let part = file.take(range.end - range.start);
                ReaderStream::with_capacity(part, DISK_CHUNK_BYTES).map_err(unreadable).boxed()
            }
            Self::Node(remote) => {
                let part = remote.part(range.clone()).await?;
                stream::try_unfold(
                    Reading { remote, asked_from: range.start, left: range, part },
                    Reading::next,
                )
                .boxed()
            }
        })
    }
}

impl Remote {
    pub fn is_on(&self, node: &Arc<Node>) -> bool {
        Arc::ptr_eq(&self.node, node)
    }

    async fn part(&self, range: Range<u64>) -> Reply<Part> {
        Ok(archipelago(&self.node)?.reads().part_of(&self.file, range, self.size).await?)
    }
}

impl Reading {
    /// A node cuts a peer's stream after 15 minutes, and a paused one sooner. So a broken part is
    /// asked for again, for as long as each try gets further.
    async fn next(mut self) -> Reply<Option<(Bytes, Self)>> {
        loop {
            match self.part.next().await {
                Ok(None) => return Ok(None),
                Ok(Some(chunk)) => {
                    self.left.start += chunk.len() as u64;
                    return Ok(Some((chunk, self)));
                }
                Err(error) if self.left.start == self.asked_from => return Err(error.into()),
                Err(_) => {
                    (self.part, self.asked_from) =
                        (self.remote.part(self.left.clone()).await?, self.left.start)
                }
            }
        }
    }
}

pub(crate) fn archipelago(node: &Node) -> Reply<&Archipelago> {
    match node {
        Node::Archipelago(node) => Ok(node),
        Node::ThisComputer(_) => Err(not_remote()),
    }
}

fn unreadable(error: io::Error) -> Problem {
    let message = format!("The file could not be read ({}). Check the disk, then try again.", error.kind());
    Problem::new(ErrorCode::Storage, message)
}
