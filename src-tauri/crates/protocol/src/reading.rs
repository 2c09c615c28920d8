//! What passes between the process that parses a document, the node that holds it and the index.
//! No door sees these.

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};

/// `skerry ARGUMENT JOB` reads the file on its standard input, and prints a `Result` whose error follows the file's name.
pub const READER_ARGUMENT: &str = "read-document";
pub const READER_TIME: Duration = Duration::from_secs(30);
pub const READER_MEMORY_BYTES: u64 = 1 << 30;
/// A text is scrubbed whole for every page of it, which is what keeps this small.
pub const MAX_TEXT_BYTES: usize = 16 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Text,
    Html,
    Pdf,
    Epub,
    Table,
    Subtitles,
    Archive,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Job {
    /// Gives an [`Extract`]: of an archive, that of its main page.
    Whole(Format),
    /// Gives an [`Extract`].
    Article(String),
    /// Gives [`Titles`].
    Titles { from: u32 },
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extract {
    pub text: String,
    pub marks: Vec<Mark>,
    /// A sentence on what the text lacks.
    pub gaps: Option<String>,
}

/// Goes by lines, which the scrubber keeps in their places.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub line: u32,
    pub spot: Spot,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Spot {
    Page(u32),
    /// One of the files that an EPUB is made of.
    Section(u32),
    Second(u32),
    /// A table's first line. A rule follows it, and then a row a line.
    Header,
    Row(u32),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Titles {
    pub articles: Vec<Article>,
    /// The `from` of the next part.
    pub next: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Article {
    pub title: String,
    pub name: String,
}

/// One file for the index, scrubbed.
pub struct Reading {
    /// As the file tools show it.
    pub path: String,
    pub content: Content,
}

pub enum Content {
    Text(Extract),
    Titles(Titles),
    /// A reason that is not `lasting` has the file tried again by the next scan.
    Unreadable {
        reason: String,
        lasting: bool,
    },
}

impl Format {
    /// `None` for a file that is not searched inside.
    pub fn of(name: &str) -> Option<Self> {
        Some(match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "txt" | "text" | "md" | "markdown" | "rst" | "org" | "adoc" => Self::Text,
            "html" | "htm" | "xhtml" => Self::Html,
            "pdf" => Self::Pdf,
            "epub" => Self::Epub,
            "csv" | "tsv" => Self::Table,
            "srt" | "vtt" | "ass" | "ssa" => Self::Subtitles,
            "zim" => Self::Archive,
            _ => return None,
        })
    }
}

impl Spot {
    pub fn of_line(marks: &[Mark], line: u32) -> Option<Self> {
        let mark = marks[..marks.partition_point(|mark| mark.line <= line)].last()?;
        match mark.spot {
            Self::Header => (line - mark.line).checked_sub(1).filter(|&row| row > 0).map(Self::Row),
            spot => Some(spot),
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Page(number) => write!(f, "page {number}"),
            Self::Section(number) => write!(f, "section {number}"),
            Self::Header => f.write_str("header"),
            Self::Row(number) => write!(f, "row {number}"),
            Self::Second(at @ ..3600) => write!(f, "{}:{:02}", at / 60, at % 60),
            Self::Second(at) => write!(f, "{}:{:02}:{:02}", at / 3600, at / 60 % 60, at % 60),
        }
    }
}
