//! `Read` and `Seek` over a [`ReadAt`]. A parser hops between a file's start and end, so several
//! blocks are kept, and a seek costs nothing.

use std::io::{self, Read, Seek, SeekFrom};

use super::ReadAt;

const BLOCKS_KEPT: usize = 4;
const LARGEST_BLOCK: usize = 512 * 1024;

pub(crate) struct Reader<'a> {
    file: &'a dyn ReadAt,
    /// The file's offset at which this reader's zero lies.
    start: u64,
    end: u64,
    offset: u64,
    /// Each with its offset, oldest first.
    blocks: Vec<(u64, Vec<u8>)>,
    failure: Option<io::Error>,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a dyn ReadAt, size: u64) -> Self {
        Self { file, start: 0, end: size, offset: 0, blocks: Vec::with_capacity(BLOCKS_KEPT), failure: None }
    }

    pub fn size(&self) -> u64 {
        self.end.saturating_sub(self.start)
    }

    /// Hides all that comes before the current position.
    pub fn start_here(&mut self) {
        self.start = self.offset;
    }

    /// The disk's or the network's own error, which a parser may have taken for a malformed file.
    pub fn into_failure(self) -> Option<io::Error> {
        self.failure
    }

    fn load(&mut self, wanted: usize) -> io::Result<()> {
        let least = match self.blocks.last() {
            Some((at, last)) if at + last.len() as u64 == self.offset => last.len() * 4,
            _ => 0,
        };
        let length = least.max(wanted).clamp(self.file.block_bytes(), LARGEST_BLOCK) as u64;
        let at = self.offset.min(self.end.saturating_sub(length));
        let mut block = vec![0; length.min(self.end - at) as usize];
        fill(self.file, &mut block, at)?;
        if self.blocks.len() == BLOCKS_KEPT {
            self.blocks.remove(0);
        }
        self.blocks.push((at, block));
        Ok(())
    }
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.offset < self.end && !buffer.is_empty() {
            let held = self.blocks.iter().rev().find_map(|(at, block)| {
                block
                    .get(usize::try_from(self.offset.checked_sub(*at)?).ok()?..)
                    .filter(|rest| !rest.is_empty())
            });
            if let Some(mut held) = held {
                let count = held.read(buffer)?;
                self.offset += count as u64;
                return Ok(count);
            }
            if self.failure.is_none() && buffer.len() >= 4 * self.file.block_bytes() {
                let length = (buffer.len() as u64).min(self.end - self.offset) as usize;
                self.failure = fill(self.file, &mut buffer[..length], self.offset).err();
                if self.failure.is_none() {
                    self.offset += length as u64;
                    return Ok(length);
                }
            } else if self.failure.is_none() {
                self.failure = self.load(buffer.len()).err();
            }
            if self.failure.is_some() {
                return Err(io::ErrorKind::Other.into());
            }
        }
        Ok(0)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let offset = match to {
            SeekFrom::Start(position) => self.start.checked_add(position),
            SeekFrom::End(change) => self.end.checked_add_signed(change),
            SeekFrom::Current(change) => self.offset.checked_add_signed(change),
        };
        self.offset = offset.filter(|&offset| offset >= self.start).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.offset - self.start)
    }
}

fn fill(file: &dyn ReadAt, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    let mut filled = 0;
    while filled < buffer.len() {
        match file.read_at(&mut buffer[filled..], offset + filled as u64)? {
            0 => return Err(io::Error::other("it shrank while it was read")),
            count => filled += count,
        }
    }
    Ok(())
}
