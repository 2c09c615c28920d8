//! A QR code in half-block characters, two modules to a character.

use skerry_protocol::QrCode;

use super::{Ink, Line};

const QUIET_ZONE: i64 = 4;

pub fn qr_lines(code: &QrCode) -> Vec<Line> {
    let inside = 0..i64::from(code.size);
    let is_dark =
        |x, y| inside.contains(&x) && inside.contains(&y) && code.dark[(y * inside.end + x) as usize];
    let side = || -QUIET_ZONE..inside.end + QUIET_ZONE;
    let row = |y| {
        let cell = |x| match (is_dark(x, y), is_dark(x, y + 1)) {
            (false, false) => '█',
            (false, true) => '▀',
            (true, false) => '▄',
            (true, true) => ' ',
        };
        Line::inked(&side().map(cell).collect::<String>(), Ink::WhiteOnBlack)
    };
    side().step_by(2).map(row).collect()
}
