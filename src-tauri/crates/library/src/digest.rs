//! FNV-1a. Digests are stored, and the standard library's hashers may change between releases.

#[derive(Clone, Copy)]
pub(crate) struct Digest(u64);

impl Digest {
    pub const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    pub fn text(self, text: &str) -> Self {
        // No UTF-8 holds this byte, so "ab", "c" differs from "a", "bc".
        self.bytes(text.as_bytes()).bytes(&[0xff])
    }

    pub fn number(self, number: i64) -> Self {
        self.bytes(&number.to_le_bytes())
    }

    pub fn finish(self) -> i64 {
        self.0.cast_signed()
    }

    fn bytes(self, bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
    }
}
