//! Seeded damage to good inputs. A test with `fuzz` in its name tries more of them under `make soak`.

use std::{env, ops::Range, thread};

use fastrand::Rng;
use serde_json::{Value, json};

/// What parsers split on, and characters whose length changes with their case or that have no width.
const AWKWARD_TEXT: [&str; 40] = [
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    "\t",
    " ",
    "\0",
    "\"",
    "'",
    "\\",
    ",",
    ";",
    ":",
    ".",
    "|",
    "=",
    "-",
    "/",
    "*",
    "<",
    ">",
    "{",
    "}",
    "[",
    "]",
    "&",
    "%",
    "@",
    "é",
    "İ",
    "ß",
    "比",
    "🦉",
    "\u{a0}",
    "\u{200b}",
    "\u{202e}",
    "\x1b[",
    "0",
    "4294967296",
    "99999999999999999999",
];
const AWKWARD_BYTES: [&[u8]; 6] = [&[0], &[1], &[0x80], &[0xff], &[0; 4], &[0xff; 4]];
const MOST_EDITS: usize = 6;
const LONGEST_SPAN: usize = 24;

/// If the test fails meanwhile, it prints its seed and the last text that it made.
pub struct Mutator {
    pub seed: u64,
    pub random: Rng,
    last_text: Option<String>,
}

/// One for each case, `SKERRY_FUZZ_TIMES` times over.
pub fn fuzz(cases: u64) -> impl Iterator<Item = Mutator> {
    let times = env::var("SKERRY_FUZZ_TIMES").map_or(1, |times| times.parse().expect("it is a whole number"));
    (0..cases * times).map(Mutator::new)
}

impl Mutator {
    pub fn new(seed: u64) -> Self {
        Self { seed, random: Rng::with_seed(seed), last_text: None }
    }

    pub fn pick<'a, T>(&mut self, samples: &'a [T]) -> &'a T {
        &samples[self.random.usize(..samples.len())]
    }

    /// One of `samples`, damaged.
    pub fn text(&mut self, samples: &[impl AsRef<str>]) -> String {
        let characters = self.pick(samples).as_ref().chars().collect();
        let text: String =
            self.edited(characters, |it| it.pick(&AWKWARD_TEXT).chars().collect()).iter().collect();
        self.last_text.insert(text).clone()
    }

    pub fn bytes(&mut self, sample: &[u8]) -> Vec<u8> {
        self.edited(sample.to_vec(), |it| it.pick(&AWKWARD_BYTES).to_vec())
    }

    /// Mostly leaves JSON well-formed, so that the damage reaches what reads its fields.
    pub fn json(&mut self, sample: &[u8]) -> Vec<u8> {
        match serde_json::from_slice(sample) {
            Ok(mut value) if self.random.u8(..10) > 0 => {
                let one_in = self.random.u32(3..40);
                self.replace_values(&mut value, one_in);
                value.to_string().into_bytes()
            }
            _ => self.bytes(sample),
        }
    }

    fn edited<T: Copy>(&mut self, mut units: Vec<T>, awkward: impl Fn(&mut Self) -> Vec<T>) -> Vec<T> {
        for _ in 0..self.random.usize(1..=MOST_EDITS) {
            let Range { start, end } = self.span(units.len());
            let (replaced, by) = match self.random.u8(..16) {
                0 => (start..units.len(), Vec::new()),
                1..4 => (start..end, Vec::new()),
                4..6 => (start..end, units[start..end].repeat(self.random.usize(2..20))),
                6..8 => (start..start, units[self.span(units.len())].to_vec()),
                8..12 => (start..start, awkward(self)),
                _ => {
                    let by = awkward(self);
                    (start..units.len().min(start + by.len()), by)
                }
            };
            units.splice(replaced, by);
        }
        units
    }

    fn span(&mut self, length: usize) -> Range<usize> {
        let start = self.random.usize(..=length);
        start..length.min(start + self.random.usize(1..=LONGEST_SPAN))
    }

    fn replace_values(&mut self, value: &mut Value, one_in: u32) {
        let inner: Vec<_> = match value {
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            _ => Vec::new(),
        };
        for value in inner {
            // A figure is replaced more readily, and by another figure, since sums are what overflow.
            if value.is_number() && self.random.u32(..one_in) < 3 {
                let figures =
                    json!([0, -1, 0.5, 1e-300, 1e308, -1e308, u32::MAX, i64::MIN, i64::MAX, u64::MAX]);
                *value = self.item_of(figures);
            } else if self.random.u32(..one_in) == 0 {
                let text = self.pick(&AWKWARD_TEXT).repeat(self.random.usize(..400));
                let dates = ["9999-12-30T00:00:00Z", "0001-01-01T00:00:00Z"];
                *value =
                    self.item_of(json!([null, true, -1, "", text, dates[0], dates[1], [], {}, [null], [{}]]));
            } else {
                self.replace_values(value, one_in);
            }
        }
    }

    fn item_of(&mut self, list: Value) -> Value {
        self.pick(list.as_array().expect("it is a list")).clone()
    }
}

impl Drop for Mutator {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("fuzz case {}, last text: {:?}", self.seed, self.last_text);
        }
    }
}
