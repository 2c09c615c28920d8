//! Reads one file through lofty, and asks for less each time that lofty refuses it.

use std::{
    io::{self, Read, Seek},
    panic::{AssertUnwindSafe, catch_unwind},
};

use lofty::{
    ape::{ApeFile, ApeTag},
    config::{GlobalOptions, ParseOptions, ParsingMode, apply_global_options},
    error::FileParseError,
    file::{AudioFile, FileType, TaggedFile, TaggedFileExt},
    flac::FlacFile,
    musepack::MpcFile,
    ogg::{OpusFile, VorbisFile, tag::VorbisComments},
    picture::PictureType,
    probe::Probe,
    wavpack::WavPackFile,
};

use super::{Tags, id3, salvage};
use crate::{
    folders::{ReadAt, Reader, extension},
    music::formats::is_unread,
};

/// An MP4's tags come in one piece with its cover.
const LARGEST_TAG: usize = 128 << 20;
const MOST_LEADING_TAGS: usize = 4;
/// Longer than this is a misread header.
const LONGEST_MILLIS: u32 = 7 * 24 * 3600 * 1000;

pub(crate) enum Unread {
    /// It will be no better until it changes.
    NotAudio,
    Failed(io::Error),
}

/// Without `timed` the length is left out, which for some formats saves reading the whole file.
pub(crate) fn read(file: &dyn ReadAt, size: u64, name: &str, timed: bool) -> Result<Tags, Unread> {
    if is_unread(name) {
        return Ok(Tags::default());
    }
    let mut reader = Reader::new(file, size);
    let tags = read_any(&mut reader, name, timed);
    match reader.into_failure() {
        Some(error) => Err(Unread::Failed(error)),
        None => tags.ok_or(Unread::NotAudio),
    }
}

/// The front cover, or else the first picture.
pub(crate) fn picture(file: &dyn ReadAt, size: u64, name: &str) -> io::Result<Option<Vec<u8>>> {
    let mut reader = Reader::new(file, size);
    let parsed = unless_it_panics(|| {
        let mut probe =
            Probe::new(&mut reader).options(options().read_cover_art(true).read_properties(false));
        if let Some(kind) = FileType::from_ext(extension(name)) {
            probe = probe.set_file_type(kind);
        }
        probe.guess_file_type()?.read()
    });
    let pictures = parsed.iter().flat_map(TaggedFileExt::tags).flat_map(|tag| tag.pictures());
    let best = pictures.min_by_key(|picture| picture.pic_type() != PictureType::CoverFront);
    reader.into_failure().map_or_else(|| Ok(best.map(|picture| picture.data().to_vec())), Err)
}

pub(super) fn options() -> ParseOptions {
    // These are per thread. Custom resolvers would take a lock for every file.
    let global = GlobalOptions::new().use_custom_resolvers(false).preserve_format_specific_items(false);
    apply_global_options({ global }.allocation_limit(LARGEST_TAG));
    ParseOptions::new().parsing_mode(ParsingMode::Relaxed).read_cover_art(false)
}

fn read_any(file: &mut Reader, name: &str, timed: bool) -> Option<Tags> {
    let mut leading = Tags::default();
    for _ in 0..MOST_LEADING_TAGS {
        let Some(tags) = unless_it_panics(|| id3::read(file))? else { break };
        leading = leading.or(tags);
        file.start_here();
    }
    let mut start = [0; 36];
    file.read_exact(&mut start).ok()?;
    if start.starts_with(b"OggS") && start[28..].starts_with(b"\x7fFLAC") {
        // lofty does not read FLAC in Ogg.
        return Some(leading);
    }
    let kind = FileType::from_buffer(&start).or_else(|| FileType::from_ext(extension(name)))?;
    let is_bare_stream = matches!(kind, FileType::Mpeg | FileType::Aac);
    let attempt = |file: &mut Reader, tagged, timed| {
        file.rewind().ok()?;
        unless_it_panics(|| parse(file, kind, options().read_tags(tagged).read_properties(timed)))
    };
    let tags = attempt(file, true, timed)
        .or_else(|| Some(attempt(file, false, timed)?.or(salvage::tags(file, kind))))
        // Anything passes for a bare stream until its frames are looked at.
        .or_else(|| attempt(file, true, false).filter(|tags| !is_bare_stream && tags.title.is_some()))
        .or_else(|| attempt(file, false, false).filter(|_| kind == FileType::Wav && file.size() > 1024))?;
    // lofty drops a WAV's fields that are not UTF-8, which is how Windows writes them.
    let tags = if kind == FileType::Wav { tags.or(salvage::tags(file, kind)) } else { tags };
    Some(if is_bare_stream { leading.or(tags) } else { tags.or(leading) })
}

fn parse(file: &mut Reader, kind: FileType, options: ParseOptions) -> Result<Tags, FileParseError> {
    let comments = |tag: &VorbisComments| Tags::from_named(tag.items());
    let ape = |tag: &ApeTag| {
        Tags::from_named(tag.into_iter().filter_map(|item| Some((item.key(), item.value().text()?))))
    };
    match kind {
        FileType::Flac => parse_as(file, options, |file: &FlacFile| file.vorbis_comments().map(comments)),
        FileType::Vorbis => {
            parse_as(file, options, |file: &VorbisFile| Some(comments(file.vorbis_comments())))
        }
        FileType::Opus => parse_as(file, options, |file: &OpusFile| Some(comments(file.vorbis_comments()))),
        FileType::Ape => parse_as(file, options, |file: &ApeFile| file.ape().map(ape)),
        FileType::WavPack => parse_as(file, options, |file: &WavPackFile| file.ape().map(ape)),
        FileType::Mpc => parse_as(file, options, |file: &MpcFile| file.ape().map(ape)),
        _ => Ok(from_file(&Probe::with_file_type(file, kind).options(options).read()?)),
    }
}

/// For formats whose free-form keys would be lost on the way to lofty's generic tag.
fn parse_as<F>(
    file: &mut Reader,
    options: ParseOptions,
    free_form: impl Fn(&F) -> Option<Tags>,
) -> Result<Tags, FileParseError>
where
    F: AudioFile<Properties: Clone + Into<lofty::properties::FileProperties>> + Into<TaggedFile>,
{
    let parsed = F::read_from(file, options)?;
    Ok(match free_form(&parsed) {
        Some(tags) => Tags { millis: millis(&parsed.properties().clone().into()), ..tags },
        None => from_file(&parsed.into()),
    })
}

fn from_file(file: &TaggedFile) -> Tags {
    let mut tags: Vec<_> = file.tags().iter().collect();
    // ID3v1 cuts names short, so it comes last.
    tags.sort_by_key(|tag| {
        (tag.tag_type() != file.primary_tag_type(), tag.tag_type() == lofty::tag::TagType::Id3v1)
    });
    let timed = Tags { millis: millis(file.properties()), ..Tags::default() };
    tags.into_iter().map(Tags::from_tag).fold(timed, Tags::or)
}

fn millis(properties: &lofty::properties::FileProperties) -> Option<u32> {
    u32::try_from(properties.duration().as_millis())
        .ok()
        .filter(|millis| (1..LONGEST_MILLIS).contains(millis))
}

/// lofty asserts things about its input, and one file must not end a scan.
fn unless_it_panics<T, E>(work: impl FnOnce() -> Result<T, E>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()?.ok()
}
