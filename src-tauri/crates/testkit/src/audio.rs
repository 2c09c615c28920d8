//! Silent audio files, made byte by byte, so that no tag is written by the library that reads it.

/// One MPEG-1 layer 3 frame at 128 kbit/s and 44.1 kHz.
const MP3_HEADER: [u8; 4] = [0xff, 0xfb, 0x90, 0x00];
const MP3_FRAME_BYTES: usize = 417;
const SAMPLE_RATE: u64 = 44_100;

#[derive(Clone, Default)]
pub struct Audio {
    tags: Vec<(String, String)>,
    seconds: u64,
    picture: Option<Vec<u8>>,
    frames: Vec<u8>,
}

impl Audio {
    /// From `title=Tide|artist=A|artist=B`, with the keys of Vorbis comments. It lasts a second.
    pub fn tagged(tags: &str) -> Self {
        let tags = tags.split('|').filter_map(|tag| tag.split_once('='));
        Self {
            tags: tags.map(|(key, value)| (key.into(), value.into())).collect(),
            seconds: 1,
            ..Self::default()
        }
    }

    pub fn lasting(self, seconds: u64) -> Self {
        Self { seconds, ..self }
    }

    pub fn with_picture(self, picture: &[u8]) -> Self {
        Self { picture: Some(picture.to_vec()), ..self }
    }

    /// An ID3 frame with exactly this content, ahead of the others.
    pub fn with_frame(mut self, id: &str, content: &[u8]) -> Self {
        self.frames.extend(frame(id, content));
        self
    }

    /// FLAC or MP3, as the name ends.
    pub fn named(&self, name: &str) -> Vec<u8> {
        if name.to_lowercase().ends_with(".flac") { self.flac() } else { self.mp3() }
    }

    pub fn mp3(&self) -> Vec<u8> {
        let mut silence = MP3_HEADER.to_vec();
        silence.resize(MP3_FRAME_BYTES, 0);
        [self.id3(), silence.repeat((self.seconds * SAMPLE_RATE / 1152) as usize)].concat()
    }

    /// Version 2.3 in UTF-16, with the picture ahead of the text.
    pub fn id3(&self) -> Vec<u8> {
        let mut frames = self.frames.clone();
        if let Some(picture) = &self.picture {
            frames.extend(frame("APIC", &[b"\0image/png\0\x03\0", &picture[..]].concat()));
        }
        for (key, value) in &self.tags {
            let (id, texts) = match key.as_str() {
                "title" => ("TIT2", vec![value]),
                "artist" => ("TPE1", vec![value]),
                "album" => ("TALB", vec![value]),
                "albumartist" => ("TPE2", vec![value]),
                "tracknumber" => ("TRCK", vec![value]),
                "discnumber" => ("TPOS", vec![value]),
                "date" => ("TYER", vec![value]),
                "genre" => ("TCON", vec![value]),
                "compilation" => ("TCMP", vec![value]),
                "artistsort" => ("TSOP", vec![value]),
                _ => ("TXXX", vec![key, value]),
            };
            let text = texts.iter().map(|text| format!("\u{feff}{text}")).collect::<Vec<_>>().join("\0");
            let units = text.encode_utf16().flat_map(u16::to_le_bytes);
            frames.extend(frame(id, &[1].into_iter().chain(units).collect::<Vec<_>>()));
        }
        let size = [21, 14, 7, 0].map(|shift| (frames.len() >> shift) as u8 & 0x7f);
        [b"ID3\x03\0\0", &size[..], &frames].concat()
    }

    pub fn flac(&self) -> Vec<u8> {
        let block = |kind: u8, content: &[u8]| {
            [&[kind], &(content.len() as u32).to_be_bytes()[1..], content].concat()
        };
        let stereo_16_bit = SAMPLE_RATE << 44 | 1 << 41 | 15 << 36 | (self.seconds * SAMPLE_RATE);
        let stream =
            [&[0x10, 0, 0x10, 0, 0, 0, 0, 0, 0, 0][..], &stereo_16_bit.to_be_bytes(), &[0; 16]].concat();
        let mut comments = [[0; 4], (self.tags.len() as u32).to_le_bytes()].concat();
        for comment in self.tags.iter().map(|(key, value)| format!("{key}={value}")) {
            comments.extend([&(comment.len() as u32).to_le_bytes(), comment.as_bytes()].concat());
        }
        let picture = self.picture.as_ref().map(|picture| {
            let length = (picture.len() as u32).to_be_bytes();
            block(6, &[&b"\0\0\0\x03\0\0\0\x09image/png"[..], &[0; 20], &length, picture].concat())
        });
        let audio = vec![0; self.seconds as usize * 4000];
        [b"fLaC".to_vec(), block(0, &stream), picture.unwrap_or_default(), block(0x84, &comments), audio]
            .concat()
    }
}

/// A PNG of one grey pixel.
pub const TINY_PNG: &[u8] = &[
    137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, 13, 73, 72, 68, 82, 0, 0, 0, 1, 0, 0, 0, 1, 8, 0, 0, 0, 0, 58,
    126, 155, 85, 0, 0, 0, 10, 73, 68, 65, 84, 120, 156, 99, 104, 0, 0, 0, 130, 0, 129, 119, 205, 114, 182,
    0, 0, 0, 0, 73, 69, 78, 68, 174, 66, 96, 130,
];

fn frame(id: &str, content: &[u8]) -> Vec<u8> {
    [id.as_bytes(), &(content.len() as u32).to_be_bytes(), &[0, 0], content].concat()
}
