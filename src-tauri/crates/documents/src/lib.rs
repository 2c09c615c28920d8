//! Readers that turn documents into clean text. They run only in a process of their own, one for
//! each document, so a file that loops or swells its parser costs Skerry nothing but that process.

mod archive;
mod epub;
mod html;
mod pdf;
mod quotes;
mod subtitles;
mod table;

use std::{
    io::{self, BufWriter, Read, Write},
    panic,
    process::ExitCode,
};

use serde::Serialize;
use skerry_protocol::reading::{Extract, Format, Job, MAX_TEXT_BYTES, Mark, READER_ARGUMENT, Spot};

/// The error follows the file's name.
type Outcome<T> = Result<T, String>;

const DAMAGED: &str = "is damaged, or not what its name says. Open it in another program and save it again.";

/// Does the reader's whole job if this process was started as one. Call it first in `main`.
pub fn run_if_asked() -> Option<ExitCode> {
    let mut args = std::env::args_os().skip(1);
    args.next().filter(|first| first == READER_ARGUMENT)?;
    let job = serde_json::from_str(args.next()?.to_str()?).ok()?;
    let printed = limit_this_process().and_then(|()| match job {
        Job::Whole(format) => print(|| whole(format).and_then(within_limit)),
        Job::Article(name) => print(|| archive::article(&name).and_then(within_limit)),
        Job::Titles { from } => print(|| archive::titles(from)),
    });
    Some(if printed.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The time limit holds here too, for a reader whose parent was killed. A mapped archive does not count as data.
#[cfg(unix)]
fn limit_this_process() -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    use skerry_protocol::reading::{READER_MEMORY_BYTES, READER_TIME};

    let limits = [
        (Resource::Data, READER_MEMORY_BYTES),
        (Resource::Cpu, 2 * READER_TIME.as_secs()),
        (Resource::Core, 0),
    ];
    for (resource, most) in limits {
        let most = Some(getrlimit(resource).current.map_or(most, |inherited| inherited.min(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    Ok(())
}

#[cfg(not(unix))]
fn limit_this_process() -> io::Result<()> {
    Ok(())
}

fn print<T: Serialize>(read: impl FnOnce() -> Outcome<T> + panic::UnwindSafe) -> io::Result<()> {
    let outcome = panic::catch_unwind(read).map_err(damaged).flatten();
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, &outcome)?;
    out.flush()
}

fn whole(format: Format) -> Outcome<Extract> {
    let bytes = || {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map(|_| bytes).map_err(damaged)
    };
    // The parent has decoded these.
    let text = || io::read_to_string(io::stdin()).map_err(damaged);
    match format {
        Format::Text => Ok(unmarked(text()?)),
        Format::Table => table::read(&text()?),
        Format::Subtitles => subtitles::read(&text()?),
        Format::Html => html::read(&bytes()?).map(unmarked),
        Format::Pdf => pdf::read(&bytes()?),
        Format::Epub => epub::read(bytes()?),
        Format::Archive => archive::main_page(),
    }
}

fn within_limit(extract: Extract) -> Outcome<Extract> {
    if extract.text.len() > MAX_TEXT_BYTES {
        let limit = MAX_TEXT_BYTES >> 20;
        return Err(format!("holds more than {limit} MiB of text, the most that Skerry reads. Split it."));
    }
    Ok(extract)
}

/// A parser's own words are left out, as they may quote the file.
fn damaged<E>(_: E) -> String {
    DAMAGED.to_owned()
}

fn unmarked(text: String) -> Extract {
    Extract { text, ..Extract::default() }
}

/// The parts that hold text, in order, each marked at its first line.
fn joined(parts: impl IntoIterator<Item = (Spot, String)>, between: &str) -> Extract {
    let (mut extract, mut line) = (Extract::default(), 0);
    for (spot, part) in parts.into_iter().filter(|(_, part)| !part.trim().is_empty()) {
        let part = format!("{}\n{between}", part.trim());
        extract.marks.push(Mark { line, spot });
        line += part.matches('\n').count() as u32;
        extract.text += &part;
    }
    extract.text.truncate(extract.text.len().saturating_sub(between.len()));
    extract
}

/// A sentence such as "No text could be read from 2 of its 9 pages: 3, 7."
fn gaps(missing: &[u32], all: usize, parts: &str) -> Option<String> {
    const MOST_NAMED: usize = 12;
    let named: Vec<_> = missing.iter().take(MOST_NAMED).map(u32::to_string).collect();
    let (named, end) = (named.join(", "), if missing.len() > MOST_NAMED { " and more" } else { "" });
    let count = missing.len();
    (count > 0).then(|| format!("No text could be read from {count} of its {all} {parts}: {named}{end}."))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
