//! The app's icon with a mark for the nodes' health. Trouble has a shape as well as a colour.

use skerry_protocol::Tone;
use tauri::{AppHandle, image::Image};

/// As shares of the icon's side.
const MARK_CENTRE: f32 = 0.75;
const MARK_RADIUS: f32 = 0.24;
const GAP: f32 = 0.05;

pub fn marked(app: &AppHandle, tone: Tone) -> tauri::Result<Image<'static>> {
    let plain = app.default_window_icon().ok_or_else(|| tauri::Error::AssetNotFound("icon".to_owned()))?;
    let (mut pixels, side) = (plain.rgba().to_vec(), plain.width() as usize);
    let (colour, radius) = match tone {
        Tone::Neutral | Tone::Busy => return Ok(plain.clone().to_owned()),
        Tone::Good => ([0x10, 0xb9, 0x81, 0xff], MARK_RADIUS * 0.7),
        Tone::Warning => ([0xf5, 0x9e, 0x0b, 0xff], MARK_RADIUS),
        Tone::Bad => ([0xef, 0x44, 0x44, 0xff], MARK_RADIUS),
    };
    for (index, pixel) in pixels.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let [x, y] = [index % side, index / side].map(|at| (at as f32 + 0.5) / side as f32 - MARK_CENTRE);
        let is_exclamation = x.abs() < 0.035 && ((-0.15..0.04).contains(&y) || (0.085..0.155).contains(&y));
        match x.hypot(y) {
            _ if is_exclamation && tone != Tone::Good => *pixel = [0xff; 4],
            distance if distance < radius => *pixel = colour,
            distance if distance < radius + GAP => *pixel = [0; 4],
            _ => {}
        }
    }
    Ok(Image::new_owned(pixels, plain.width(), plain.height()))
}
