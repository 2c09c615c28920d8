//! The good fields of a tag that lofty refused over a bad one.

use std::io::{self, Read, Seek, SeekFrom};

use lofty::{
    file::FileType,
    tag::{ItemKey, TagType},
};

use super::{Tags, id3};
use crate::folders::Reader;

const LARGEST_VALUE: u32 = 16 * 1024;
const MOST_FIELDS: usize = 256;

pub(super) fn tags(file: &mut Reader, kind: FileType) -> Tags {
    let mut tags = Tags::default();
    // Whatever was gathered before the damage still counts.
    let _ = match kind {
        FileType::Wav => chunks(file, u32::from_le_bytes, &mut tags),
        FileType::Aiff => chunks(file, u32::from_be_bytes, &mut tags),
        _ => ape_items(file, &mut tags),
    };
    tags
}

fn chunks(file: &mut Reader, size_of: fn([u8; 4]) -> u32, tags: &mut Tags) -> io::Result<()> {
    file.seek(SeekFrom::Start(12))?;
    for _ in 0..MOST_FIELDS {
        let (id, size) = (four(file)?, size_of(four(file)?));
        let next = file.stream_position()? + u64::from(size).next_multiple_of(2);
        let name = String::from_utf8_lossy(&id);
        let key = [TagType::RiffInfo, TagType::AiffText]
            .into_iter()
            .find_map(|kind| ItemKey::from_key(kind, &name));
        if name.eq_ignore_ascii_case("id3 ") {
            *tags = id3::read(file)?.unwrap_or_default().or(std::mem::take(tags));
        } else if &id == b"LIST" && &four(file)? == b"INFO" {
            continue;
        } else if let Some(key) = key {
            tags.take(key, &value(file, size)?);
        }
        file.seek(SeekFrom::Start(next))?;
    }
    Ok(())
}

fn ape_items(file: &mut Reader, tags: &mut Tags) -> io::Result<()> {
    let mut footer = [0; 32];
    // An ID3v1 tag may follow it.
    for from_end in [32, 160] {
        file.seek(SeekFrom::End(-from_end))?;
        file.read_exact(&mut footer)?;
        if footer.starts_with(b"APETAGEX") {
            let [_, _, _, size, count, ..] = footer.as_chunks().0 else { break };
            file.seek_relative(-i64::from(u32::from_le_bytes(*size)))?;
            for _ in 0..(u32::from_le_bytes(*count) as usize).min(MOST_FIELDS) {
                let (size, _flags) = (u32::from_le_bytes(four(file)?), four(file)?);
                let name = terminated(file)?;
                let item = Tags::from_named([(name.as_str(), value(file, size)?.as_str())].into_iter());
                *tags = std::mem::take(tags).or(item);
            }
            break;
        }
    }
    Ok(())
}

fn four(file: &mut Reader) -> io::Result<[u8; 4]> {
    let mut bytes = [0; 4];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn terminated(file: &mut Reader) -> io::Result<String> {
    let (mut name, mut byte) = (String::new(), [0]);
    while name.len() < 256 {
        file.read_exact(&mut byte)?;
        if byte == [0] {
            break;
        }
        name.push(byte[0].into());
    }
    Ok(name)
}

/// Empty if it is too large to be a name.
fn value(file: &mut Reader, size: u32) -> io::Result<String> {
    if size > LARGEST_VALUE {
        return file.seek_relative(size.into()).map(|()| String::new());
    }
    let mut bytes = vec![0; size as usize];
    file.read_exact(&mut bytes)?;
    Ok(id3::eight_bit(&bytes))
}
