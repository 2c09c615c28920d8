//! The terminal modes that were set in output which is no longer kept. A program switches on
//! bracketed paste or the mouse once, at its start, and a screen that attaches later must know.

use std::collections::BTreeMap;

const INTRODUCER: &[u8] = b"\x1b[?";
const LONGEST_SEQUENCE: usize = 64;
/// Cursor keys, wrapping, the cursor, the mouse, focus reports, the other screen, bracketed paste.
const LASTING: [u16; 13] = [1, 7, 25, 47, 66, 1000, 1002, 1003, 1004, 1006, 1047, 1049, 2004];

#[derive(Default)]
pub(crate) struct Modes {
    /// `h` for set, `l` for reset.
    switched: BTreeMap<u16, char>,
    unfinished: Vec<u8>,
}

impl Modes {
    pub fn follow(&mut self, byte: u8) {
        if byte == INTRODUCER[0] {
            self.unfinished.clear();
        } else if self.unfinished.is_empty() {
            return;
        }
        match (self.unfinished.strip_prefix(INTRODUCER), byte) {
            (None, _) if INTRODUCER[self.unfinished.len()] == byte => return self.unfinished.push(byte),
            (Some(numbers), b'0'..=b'9' | b';') if numbers.len() < LONGEST_SEQUENCE => {
                return self.unfinished.push(byte);
            }
            (Some(numbers), b'h' | b'l') => {
                let numbers = String::from_utf8_lossy(numbers);
                let modes = numbers.split(';').filter_map(|number| number.parse::<u16>().ok());
                self.switched
                    .extend(modes.filter(|mode| LASTING.contains(mode)).map(|mode| (mode, byte.into())));
            }
            _ => {}
        }
        self.unfinished.clear();
    }

    /// Brings a fresh screen to the point where the kept output begins.
    pub fn preamble(&self) -> Vec<u8> {
        let switches = self.switched.iter().flat_map(|(mode, to)| format!("\x1b[?{mode}{to}").into_bytes());
        switches.chain(self.unfinished.iter().copied()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn preamble_after(output: &[u8]) -> Vec<u8> {
        let mut modes = Modes::default();
        output.iter().for_each(|&byte| modes.follow(byte));
        modes.preamble()
    }

    #[test]
    fn a_preamble_stands_in_for_fuzzed_output_wherever_that_is_cut() {
        for mut mutator in skerry_testkit::fuzz(2000) {
            let output = mutator.bytes(b"\x1b[?1049;2004hone\x1b[?25l\x1b[1mtwo\x1b[?1000;9h\x1b[?2004l");
            let (dropped, kept) = output.split_at(mutator.random.usize(..=output.len()));
            let replayed = [&preamble_after(dropped), kept].concat();
            assert_eq!(preamble_after(&replayed), preamble_after(&output));
        }
    }
}
