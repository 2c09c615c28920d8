//! A file as clean text, whatever its format, and scrubbed whole.

use std::{
    fs::File,
    io::{Seek, Write},
};

use skerry_protocol::{
    ErrorCode, Millis,
    reading::{Article, Content, Extract, Format, Job, MAX_TEXT_BYTES, Reading, Titles},
};
use skerry_scrub::Scrubber;

use super::{
    Entry, FileKind, FilePath, Files, FoundFile, ShownPath, decode, invalid, names, place::Place, reader,
};
use crate::{NodeError, text};

/// Of a file that holds more than its text. It does not bind an archive on this computer.
const MAX_FILE_BYTES: usize = 64 << 20;

/// A file that was there a moment ago, or an article of one.
pub struct Document {
    pub path: ShownPath,
    place: Place,
    article: Option<String>,
}

#[derive(Debug)]
pub(super) enum Unread {
    /// It lies in the file itself. The words follow the file's name.
    Because(ErrorCode, String),
    Failed(NodeError),
}

impl Document {
    /// A file of an unknown kind is tried as text.
    pub fn format(&self) -> Format {
        Format::of(&self.place.entry.name).unwrap_or(Format::Text)
    }

    pub fn is_article(&self) -> bool {
        self.article.is_some()
    }

    pub fn size_and_time(&self) -> Option<(u64, Millis)> {
        self.place.entry.size_bytes.zip(self.place.entry.modified)
    }
}

impl Files<'_> {
    /// An article is named as if its archive were a folder.
    pub async fn document(&self, path: &str) -> Result<Document, NodeError> {
        if let Some(end) = path.to_ascii_lowercase().find(".zim/").map(|at| at + ".zim".len()) {
            let (archive, article) = (self.located(&path[..end]).await?, &path[end + 1..]);
            if archive.place.entry.kind == FileKind::File {
                let text = format!("{}/{}", archive.path.text, names::shown(&self.scrubber, article));
                let path = ShownPath { text, ..archive.path };
                return Ok(Document { path, article: Some(article.to_owned()), ..archive });
            }
        }
        let document = self.located(path).await?;
        let refuse = |why: &str| invalid(format!("{:?} {why}", document.path.text));
        match document.place.entry.kind {
            FileKind::File => Ok(document),
            FileKind::Folder => Err(refuse("is a folder, not a file. List it instead.")),
            FileKind::Special => Err(refuse("is not an ordinary file. Choose another.")),
        }
    }

    /// Its lines end in `\n`.
    pub async fn read(&self, document: &Document) -> Result<Extract, NodeError> {
        self.extract(&document.place, document.article.clone()).await.map_err(|unread| match unread {
            Unread::Because(code, why) => {
                NodeError::Particular(code, format!("{:?} {why}", document.path.text))
            }
            Unread::Failed(error) => error,
        })
    }

    /// For the index, which has just listed the file, so that no folder is listed again. An archive
    /// gives its titles, starting `from` there. `None` for a file that is gone or private, and an error
    /// only if the node is.
    pub async fn read_listed(&self, path: &str, size: u64, from: u32) -> Result<Option<Reading>, NodeError> {
        let read = async {
            let entry = Entry { size_bytes: Some(size), ..Entry::named(path, FileKind::File) };
            let place = Place { path: FilePath::parse(path)?, entry };
            Ok::<_, Unread>(match Format::of(path) {
                Some(Format::Archive) => Content::Titles(self.titles(&place, from).await?),
                _ => Content::Text(self.extract(&place, None).await?),
            })
        };
        let content = match read.await {
            Ok(content) => content,
            Err(Unread::Because(_, why)) => {
                Content::Unreadable { reason: format!("It {why}"), lasting: true }
            }
            Err(Unread::Failed(error)) if error.code() == ErrorCode::Offline => return Err(error),
            Err(Unread::Failed(error)) => match self.located(path).await {
                Err(missing) if missing.code() == ErrorCode::NotFound => return Ok(None),
                _ => Content::Unreadable { reason: error.to_string(), lasting: false },
            },
        };
        Ok(Some(Reading { path: names::shown_path(&self.scrubber, path), content }))
    }

    async fn located(&self, path: &str) -> Result<Document, NodeError> {
        let place = self.locate(&FilePath::parse(path)?).await?;
        Ok(Document { path: self.show(&place.path).await?, place, article: None })
    }

    async fn extract(&self, place: &Place, article: Option<String>) -> Result<Extract, Unread> {
        let format = Format::of(&place.entry.name).unwrap_or(Format::Text);
        let job = article.map_or(Job::Whole(format), Job::Article);
        let extract = match format {
            Format::Archive => reader::parse(&job, self.archive(place).await?).await?,
            Format::Html | Format::Pdf | Format::Epub => {
                reader::parse(&job, unnamed_file(&self.bytes(place, MAX_FILE_BYTES).await?)?).await?
            }
            Format::Text | Format::Table | Format::Subtitles => {
                let bytes = self.bytes(place, MAX_TEXT_BYTES).await?;
                let text = decode::text(&bytes).map_err(|why| Unread::invalid(why.to_string()))?;
                if format == Format::Text || text.is_empty() {
                    Extract { text, ..Extract::default() }
                } else {
                    reader::parse(&job, unnamed_file(text.as_bytes())?).await?
                }
            }
        };
        Ok(self
            .scrubbing(move |scrubber| Extract { text: text::document(scrubber, &extract.text), ..extract })
            .await)
    }

    async fn titles(&self, place: &Place, from: u32) -> Result<Titles, Unread> {
        let Titles { articles, next } =
            reader::parse(&Job::Titles { from }, self.archive(place).await?).await?;
        let scrub = move |scrubber: &Scrubber| {
            let shown = |Article { title, name }| Article {
                title: names::shown(scrubber, &title),
                name: names::shown(scrubber, &name),
            };
            articles.into_iter().map(shown).collect()
        };
        Ok(Titles { articles: self.scrubbing(scrub).await, next })
    }

    async fn archive(&self, place: &Place) -> Result<File, Unread> {
        match self.source.open(&place.path).await? {
            FoundFile::Here(file) => Ok(file),
            FoundFile::OnNode(_) => Ok(unnamed_file(&self.bytes(place, MAX_FILE_BYTES).await?)?),
        }
    }

    async fn bytes(&self, Place { path, entry }: &Place, limit: usize) -> Result<Vec<u8>, Unread> {
        let too_large = || {
            let advice = match Format::of(&entry.name) {
                Some(Format::Archive) => {
                    "Copy it to a folder of this computer, where an archive can be of any size."
                }
                _ => "Open it in another program.",
            };
            Unread::past_limit(format!(
                "is larger than {} MiB, the most that Skerry reads. {advice}",
                limit >> 20
            ))
        };
        if entry.size_bytes.is_some_and(|size| size > limit as u64) {
            return Err(too_large());
        }
        self.source.read(path, entry, limit).await?.ok_or_else(too_large)
    }
}

/// It is gone with its last handle, however Skerry ends.
fn unnamed_file(bytes: &[u8]) -> Result<File, NodeError> {
    let written = tempfile::tempfile().and_then(|mut file| {
        file.write_all(bytes)?;
        file.rewind().map(|()| file)
    });
    written.map_err(|error| {
        let message =
            format!("A scratch file could not be written ({}). Check that the disk has room.", error.kind());
        NodeError::Particular(ErrorCode::Storage, message)
    })
}

impl Unread {
    pub fn invalid(why: String) -> Self {
        Self::Because(ErrorCode::Invalid, why)
    }

    pub fn past_limit(why: String) -> Self {
        Self::Because(ErrorCode::Limit, why)
    }
}

impl From<NodeError> for Unread {
    fn from(error: NodeError) -> Self {
        Self::Failed(error)
    }
}
