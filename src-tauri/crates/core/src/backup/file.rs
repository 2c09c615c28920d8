//! A backup on disk: JSON Lines, packed with gzip. The packing gives it a checksum, and keeps the
//! files tools from reading closed categories out of a backup in a shared folder.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use serde::{Serialize, de::DeserializeOwned};
use skerry_assistant::visible;
use skerry_protocol::{ErrorCode, Millis, Problem, Reply};

use super::{
    entry::{Entry, FORMAT, Header, VERSION},
    vetting::malformed,
};

const MIB: u64 = 1024 * 1024;
const LONGEST_HEADER: u64 = 4096;
const LONGEST_LINE: u64 = 128 * MIB;
const MOST_BYTES: u64 = 4096 * MIB;
const MOST_LINES: u64 = 1_000_000;
const LONGEST_REASON: usize = 200;

/// The file appears whole or not at all, and only its owner can read it.
pub struct Writer {
    packer: GzEncoder<File>,
    path: PathBuf,
    size: Size,
}

pub struct Reader {
    lines: BufReader<MultiGzDecoder<File>>,
    size: Size,
    pub made_at: Millis,
}

/// Unpacked. Writer and reader share it, so that no backup is made that cannot be read.
#[derive(Default)]
struct Size {
    lines: u64,
    bytes: u64,
}

impl Writer {
    pub fn create(path: &Path, made_at: Millis) -> Reply<Self> {
        // With no name, so that a process that is stopped or killed meanwhile leaves nothing behind.
        let file = tempfile::tempfile_in(folder_of(path)).map_err(|error| unwritable(path, &error))?;
        let packer = GzEncoder::new(file, Compression::fast());
        let mut writer = Self { packer, path: path.to_owned(), size: Size::default() };
        writer.write(&Header { format: FORMAT.to_owned(), version: VERSION, made_at })?;
        Ok(writer)
    }

    pub fn write(&mut self, entry: &impl Serialize) -> Reply<()> {
        let mut line = serde_json::to_vec(entry).expect("entries have string keys");
        line.push(b'\n');
        self.size.add(line.len())?;
        self.packer.write_all(&line).map_err(|error| unwritable(&self.path, &error))
    }

    /// Returns the file's size. It never takes another file's place.
    pub fn finish(mut self) -> Reply<u64> {
        self.write(&Entry::End {})?;
        let keep = || {
            let mut packed = self.packer.finish()?;
            let mut file = tempfile::Builder::new().prefix(".skerry-").tempfile_in(folder_of(&self.path))?;
            packed.rewind()?;
            io::copy(&mut packed, file.as_file_mut())?;
            file.as_file().sync_all()?;
            io::Result::Ok(file.persist_noclobber(&self.path)?.metadata()?.len())
        };
        keep().map_err(|error| unwritable(&self.path, &error))
    }
}

impl Reader {
    pub fn open(path: &Path) -> Reply<Self> {
        let invalid = |message: &str| Problem::new(ErrorCode::Invalid, message);
        // Opening a pipe would wait for ever.
        if !path.is_absolute() || !path.is_file() {
            let message = format!("There is no file {}. Give a backup's whole path.", path.display());
            return Err(Problem::new(ErrorCode::NotFound, message));
        }
        let file = File::open(path).map_err(|error| {
            invalid(&format!("{} cannot be read ({error}). Check that it is yours.", path.display()))
        })?;
        let unpacker = MultiGzDecoder::new(file);
        if unpacker.header().is_none() {
            return Err(invalid(
                "That is no Skerry backup, since it is not packed with gzip. Choose a .jsonl.gz file. If \
                 this one was unpacked, pack it again with `gzip`.",
            ));
        }
        let mut reader = Self { lines: BufReader::new(unpacker), size: Size::default(), made_at: 0 };
        let first = reader.line(LONGEST_HEADER)?.unwrap_or_default();
        if !String::from_utf8_lossy(&first).contains(FORMAT) {
            return Err(invalid(
                "That is no Skerry backup: its first line is not a backup's header, as JSON in UTF-8. \
                 Choose a file as Skerry exported it.",
            ));
        }
        let header: Header = reader.parse(&first)?;
        if header.version > VERSION {
            return Err(invalid("A newer Skerry made this backup. Update Skerry to import it."));
        }
        Ok(Self { made_at: header.made_at, ..reader })
    }

    /// `None` only once the whole file has proved sound.
    pub fn next(&mut self) -> Reply<Option<Entry>> {
        match self.line(LONGEST_LINE)?.map(|line| self.parse(&line)).transpose()? {
            None => Err(damaged("it has no last line, so it was cut short")),
            Some(Entry::End {}) => match self.line(LONGEST_HEADER)? {
                None => Ok(None),
                Some(_) => Err(self.faulty("It follows the backup's last line.")),
            },
            entry => Ok(entry),
        }
    }

    /// Blames the line that was read last. `reason` is a sentence.
    pub fn faulty(&self, reason: &str) -> Problem {
        let reason = visible(&reason.chars().take(LONGEST_REASON).collect::<String>());
        let line = self.size.lines;
        let message = format!(
            "Line {line} of the backup cannot be used. {reason} Import another copy, or mend the line."
        );
        Problem::new(ErrorCode::Invalid, message)
    }

    fn parse<T: DeserializeOwned>(&self, line: &[u8]) -> Reply<T> {
        serde_json::from_slice(line).map_err(|error| self.faulty(&malformed(&error)))
    }

    /// The next that is not blank, without a byte-order mark.
    fn line(&mut self, longest: u64) -> Reply<Option<Vec<u8>>> {
        loop {
            let mut line = Vec::new();
            let read = (&mut self.lines).take(longest + 1).read_until(b'\n', &mut line);
            if read.map_err(|error| damaged(&error.to_string()))? == 0 {
                return Ok(None);
            }
            self.size.add(line.len())?;
            if line.starts_with("\u{feff}".as_bytes()) {
                line.drain(.."\u{feff}".len());
            }
            if !line.trim_ascii().is_empty() {
                return Ok(Some(line));
            }
        }
    }
}

impl Size {
    fn add(&mut self, line: usize) -> Reply<()> {
        (self.lines, self.bytes) = (self.lines + 1, self.bytes + line as u64);
        if line as u64 <= LONGEST_LINE && self.lines <= MOST_LINES && self.bytes <= MOST_BYTES {
            return Ok(());
        }
        let message = format!(
            "A backup holds at most {} MiB in one chat, {} MiB in all and {MOST_LINES} lines, and line {} \
             passes that. Delete the largest chats where it is made, then export again.",
            LONGEST_LINE / MIB,
            MOST_BYTES / MIB,
            self.lines
        );
        Err(Problem::new(ErrorCode::Limit, message))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Only the error's kind is told, since its message would name the unfinished file.
fn unwritable(path: &Path, error: &io::Error) -> Problem {
    let error = error.kind();
    let message = format!(
        "{} could not be written ({error}). Check that its folder is there and yours, and has room.",
        path.display()
    );
    Problem::new(ErrorCode::Storage, message)
}

fn damaged(how: &str) -> Problem {
    Problem::new(ErrorCode::Invalid, format!("The backup is damaged ({how}). Copy it again, or use another."))
}
