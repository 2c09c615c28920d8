//! Hands lofty a clean copy of an ID3v2 tag's text frames. Given the tag itself, lofty refuses the
//! whole file over one bad frame, and reads through every picture, which from a node is a download.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use lofty::{
    file::{AudioFile, TaggedFile, TaggedFileExt},
    id3::v2::{upgrade_v2, upgrade_v3, util::synchsafe::UnsynchronizedStream},
    mpeg::MpegFile,
};

use super::{Tags, read::options, year_in};

const TEXTS: [&str; 12] =
    ["TIT2", "TPE1", "TPE2", "TALB", "TRCK", "TPOS", "TCON", "TCMP", "TSOT", "TSOP", "TSOA", "TSO2"];
const DATES: [&str; 3] = ["TDRC", "TDRL", "TDOR"];
const LARGEST_FRAME: u64 = 16 * 1024;
const MOST_FRAMES: usize = 256;
const UTF8: u8 = 3;

#[derive(Clone, Copy)]
struct Header {
    version: u8,
    flags: u8,
}

#[derive(Default)]
struct Frames(Vec<(&'static str, Vec<u8>)>);

/// Reads the tag at the current position and moves past it. With none there, it stays put.
pub(super) fn read(file: &mut (impl Read + Seek)) -> io::Result<Option<Tags>> {
    let (start, mut bytes) = (file.stream_position()?, [0; 10]);
    if file.read_exact(&mut bytes).is_err() || !bytes.starts_with(b"ID3") {
        file.seek(SeekFrom::Start(start))?;
        return Ok(None);
    }
    let (header, size) = (Header { version: bytes[3], flags: bytes[5] }, synchsafe(&bytes[6..]));
    let mut frames = Frames::default();
    // A frame that cannot be found ends the tag, and those before it still count.
    let _ = if header.is_unsynchronised() && header.version < 4 {
        let body = synchronised(file.by_ref().take(size))?;
        frames.gather(&mut Cursor::new(&body), header, body.len() as u64)
    } else {
        frames.gather(file, header, start + 10 + size)
    };
    let footer = if header.version == 4 && header.flags & 0x10 != 0 { 10 } else { 0 };
    file.seek(SeekFrom::Start(start + 10 + size + footer))?;
    Ok(Some(frames.parse()))
}

impl Header {
    fn is_unsynchronised(self) -> bool {
        self.flags & 0x80 != 0
    }

    /// A frame's content without what its flags add, or `None` if it is compressed or encrypted.
    fn content(self, flags: u8, mut body: Vec<u8>) -> Option<Vec<u8>> {
        let (opaque, added) = match self.version {
            4 => (flags & 0x0c != 0, usize::from(flags & 0x40 != 0) + 4 * usize::from(flags & 1)),
            _ => (flags & 0xc0 != 0, usize::from(flags & 0x20 != 0)),
        };
        if self.version == 4 && (self.is_unsynchronised() || flags & 2 != 0) {
            body = synchronised(body.as_slice()).ok()?;
        }
        body.drain(..added.min(body.len()));
        (!opaque).then_some(body)
    }
}

impl Frames {
    fn gather(&mut self, file: &mut (impl Read + Seek), header: Header, end: u64) -> io::Result<()> {
        if header.version > 2 && header.flags & 0x40 != 0 {
            let mut size = [0; 4];
            file.read_exact(&mut size)?;
            let rest = if header.version == 4 { synchsafe(&size).saturating_sub(4) } else { plain(&size) };
            file.seek_relative(rest as i64)?;
        }
        let (width, length) = if header.version == 2 { (3, 6) } else { (4, 10) };
        while self.0.len() < MOST_FRAMES {
            let mut bytes = [0; 10];
            file.read_exact(&mut bytes[..length])?;
            let (id, size) = (&bytes[..width], &bytes[width..2 * width]);
            // Some taggers write version 4 with the plain sizes of version 3.
            let size = if header.version == 4 && size.is_ascii() { synchsafe(size) } else { plain(size) };
            if id[0] == 0 || file.stream_position()? + size > end {
                break;
            }
            let Some(id) = wanted(id).filter(|_| size <= LARGEST_FRAME) else {
                file.seek_relative(size as i64)?;
                continue;
            };
            let mut body = vec![0; size as usize];
            file.read_exact(&mut body)?;
            if let Some(content) = header.content(bytes[9], body) {
                self.add(id, content);
            }
        }
        Ok(())
    }

    fn add(&mut self, id: &'static str, content: Vec<u8>) -> Option<()> {
        if id == "UFID" {
            return content.starts_with(b"http://musicbrainz.org\0").then(|| self.0.push((id, content)));
        }
        let (&encoding, bytes) = content.split_first()?;
        let mut text = if matches!(encoding, 1 | 2) { utf16(bytes, encoding == 2) } else { eight_bit(bytes) };
        if DATES.contains(&id) {
            text = year_in(&text)?.to_string();
        }
        let text = Some(text.trim_end_matches('\0')).filter(|text| !text.is_empty())?;
        match self.0.iter_mut().find(|(known, _)| *known == id && id != "TXXX") {
            // lofty keeps only the last of repeated frames.
            Some((_, values)) if matches!(id, "TPE1" | "TPE2" | "TCON") => {
                values.extend([0].iter().chain(text.as_bytes()))
            }
            Some(_) => {}
            None => self.0.push((id, [&[UTF8], text.as_bytes()].concat())),
        }
        Some(())
    }

    fn parse(self) -> Tags {
        let mut tag = Vec::with_capacity(1024);
        tag.extend(b"ID3\x04\0\0");
        tag.extend(to_synchsafe(self.0.iter().map(|(_, content)| 10 + content.len()).sum()));
        for (id, content) in self.0.iter() {
            for part in [id.as_bytes(), &to_synchsafe(content.len()), &[0, 0], content] {
                tag.extend_from_slice(part);
            }
        }
        // lofty reads a tag only as part of a file, and looks at a file's last 128 bytes.
        tag.resize(tag.len() + 128, 0);
        let file = MpegFile::read_from(&mut Cursor::new(tag), options().read_properties(false));
        let tags = file.ok().and_then(|file| TaggedFile::from(file).first_tag().map(Tags::from_tag));
        let user_texts = self.0.iter().filter(|(id, _)| *id == "TXXX");
        let named =
            user_texts.filter_map(|(_, content)| str::from_utf8(&content[1..]).ok()?.split_once('\0'));
        tags.unwrap_or_default().or(Tags::from_named(named))
    }
}

fn wanted(id: &[u8]) -> Option<&'static str> {
    let id = str::from_utf8(id).ok()?.trim_end_matches(['\0', ' ']);
    let id = if id.len() == 3 { upgrade_v2(id)? } else { id };
    let id = upgrade_v3(id).unwrap_or(id);
    TEXTS.into_iter().chain(DATES).chain(["TXXX", "UFID"]).find(|known| *known == id)
}

/// UTF-8 and Latin-1 are each often labelled as the other, and text that is valid UTF-8 is seldom Latin-1.
pub(super) fn eight_bit(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned)
}

/// Each of a frame's values may have a byte-order mark of its own, or none.
fn utf16(bytes: &[u8], mut big_endian: bool) -> String {
    let units = bytes.as_chunks().0.iter().filter_map(|&pair| match pair {
        [0xfe, 0xff] | [0xff, 0xfe] => {
            big_endian = pair[0] == 0xfe;
            None
        }
        _ => Some(if big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) }),
    });
    char::decode_utf16(units).filter_map(Result::ok).collect()
}

fn synchronised(bytes: impl Read) -> io::Result<Vec<u8>> {
    let mut plain = Vec::new();
    UnsynchronizedStream::new(bytes).read_to_end(&mut plain)?;
    Ok(plain)
}

fn plain(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |size, &byte| size << 8 | u64::from(byte))
}

fn synchsafe(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |size, &byte| size << 7 | u64::from(byte & 0x7f))
}

fn to_synchsafe(size: usize) -> [u8; 4] {
    [21, 14, 7, 0].map(|shift| (size >> shift) as u8 & 0x7f)
}
