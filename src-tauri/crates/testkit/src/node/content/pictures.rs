//! Made-up pictures: a sky, a sun and ridges, different for every name.

use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use sha2::{Digest, Sha256};

type Colour = [f32; 3];

/// The top of the sky, the horizon, and the nearest ridge.
const PALETTES: [[Colour; 3]; 8] = [
    [[38., 32., 84.], [255., 150., 92.], [24., 14., 40.]],
    [[12., 52., 86.], [150., 220., 214.], [6., 28., 40.]],
    [[190., 74., 70.], [255., 214., 150.], [58., 22., 34.]],
    [[8., 12., 36.], [84., 110., 190.], [4., 6., 18.]],
    [[96., 156., 200.], [240., 236., 214.], [28., 66., 58.]],
    [[70., 30., 96.], [244., 126., 160.], [26., 10., 44.]],
    [[20., 70., 66.], [226., 214., 130.], [10., 32., 28.]],
    [[112., 124., 140.], [232., 226., 220.], [34., 40., 52.]],
];
const SUN: Colour = [255., 246., 224.];
const RIDGES: usize = 4;

/// A PNG.
pub fn landscape(name: &str, width: u32, height: u32) -> Vec<u8> {
    let seed = Sha256::digest(name);
    let chance = |index: usize| f32::from(seed[index]) / 255.0;
    let [sky, horizon, ground] = PALETTES[usize::from(seed[0]) % PALETTES.len()];
    let (wide, high) = (width as f32, height as f32);
    let (sun_x, sun_y) = (wide * (0.2 + 0.6 * chance(1)), high * (0.24 + 0.22 * chance(2)));
    let radius = wide.min(high) * (0.07 + 0.1 * chance(3));

    let mut pixels = vec![0; (width * height * 3) as usize];
    for x in 0..width {
        let crests: [f32; RIDGES] = std::array::from_fn(|ridge| {
            let wave = |pace: f32, index| (x as f32 / high * pace + chance(index + ridge * 4) * 7.0).sin();
            let swell =
                0.045 * wave(5.0 + 4.0 * chance(4), 8) + 0.018 * wave(17.0, 9) + 0.006 * wave(47.0, 10);
            high * (0.54 + 0.11 * ridge as f32 + swell)
        });
        for y in 0..height {
            let down = y as f32;
            let from_sun = (x as f32 - sun_x).hypot(down - sun_y);
            let glow = (radius + 0.5 - from_sun).max(0.4 * radius / from_sun.max(radius));
            let mut colour = mix(mix(sky, horizon, down / high / 0.6), SUN, glow);
            for (ridge, crest) in crests.iter().enumerate().filter(|(_, crest)| down > **crest) {
                let land = mix(mix(horizon, sky, 0.45), ground, (ridge + 1) as f32 / RIDGES as f32);
                colour = mix(colour, land, down - crest);
            }
            let at = ((y * width + x) * 3) as usize;
            [pixels[at], pixels[at + 1], pixels[at + 2]] =
                [colour[0] as u8, colour[1] as u8, colour[2] as u8];
        }
    }
    let mut png = Vec::new();
    PngEncoder::new(&mut png)
        .write_image(&pixels, width, height, ExtendedColorType::Rgb8)
        .expect("it is in memory");
    png
}

fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let share = share.clamp(0.0, 1.0);
    let channel = |index: usize| from[index] + (to[index] - from[index]) * share;
    [channel(0), channel(1), channel(2)]
}
