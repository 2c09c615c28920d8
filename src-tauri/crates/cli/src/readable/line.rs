//! One line of output. Its text is made inert as it is added, so colour can only come from here.

use console::Style;
use skerry_protocol::Tone;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ink {
    Plain,
    Bold,
    Dim,
    Good,
    Busy,
    Warning,
    Bad,
    /// Whatever the terminal's own colours are.
    WhiteOnBlack,
}

#[derive(Debug, Clone, Default)]
pub struct Line(Vec<(String, Ink)>);

impl Line {
    pub fn new(text: &str) -> Self {
        Self::inked(text, Ink::Plain)
    }

    pub fn inked(text: &str, ink: Ink) -> Self {
        Self::default().ink(text, ink)
    }

    pub fn plain(self, text: &str) -> Self {
        self.ink(text, Ink::Plain)
    }

    pub fn ink(mut self, text: &str, ink: Ink) -> Self {
        self.0.extend((!text.is_empty()).then(|| (inert(text), ink)));
        self
    }

    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    pub fn indented(self) -> Self {
        Self::new("  ").then(self)
    }

    pub fn render_all(lines: &[Self], colour: bool) -> String {
        let mut all = String::new();
        for line in lines {
            let start = all.len();
            for (text, ink) in &line.0 {
                match (colour, ink) {
                    (false, _) | (true, Ink::Plain) => all.push_str(text),
                    (true, _) => all.push_str(&ink.style().force_styling(true).apply_to(text).to_string()),
                }
            }
            all.truncate(start + all[start..].trim_end().len());
            all.push('\n');
        }
        all
    }

    fn width(&self) -> usize {
        let of = |text: &str| if text.is_ascii() { text.len() } else { console::measure_text_width(text) };
        self.0.iter().map(|(text, _)| of(text)).sum()
    }
}

impl Ink {
    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Bold => Style::new().bold(),
            Self::Dim => Style::new().dim(),
            Self::Good => Style::new().green(),
            Self::Busy => Style::new().blue(),
            Self::Warning => Style::new().yellow(),
            Self::Bad => Style::new().red(),
            Self::WhiteOnBlack => Style::new().white().bright().on_black(),
        }
    }
}

impl From<Tone> for Ink {
    fn from(tone: Tone) -> Self {
        match tone {
            Tone::Neutral => Self::Plain,
            Tone::Good => Self::Good,
            Tone::Busy => Self::Busy,
            Tone::Warning => Self::Warning,
            Tone::Bad => Self::Bad,
        }
    }
}

/// Controls, line separators, and the marks that reorder text.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with nothing in it that a terminal would obey.
pub fn inert(text: &str) -> String {
    if !text.contains(is_unprintable) {
        return text.to_owned();
    }
    console::strip_ansi_codes(text).replace(['\n', '\t'], " ").replace(is_unprintable, "")
}

/// Aligns columns. One that is empty throughout takes no room.
pub fn table(rows: Vec<Vec<Line>>) -> Vec<Line> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(Line::width).max().unwrap_or(0);
    let widths: Vec<usize> = (0..columns).map(widest).collect();
    let align = |row: Vec<Line>| {
        row.into_iter().zip(&widths).filter(|(_, width)| **width > 0).fold(
            Line::default(),
            |line, (cell, width)| {
                let padding = " ".repeat(width - cell.width() + 2);
                line.then(cell).plain(&padding)
            },
        )
    };
    rows.into_iter().map(align).collect()
}

/// A table of labels and their values.
pub fn labelled<'a>(rows: impl IntoIterator<Item = (&'a str, impl AsRef<str>)>) -> Vec<Line> {
    table(
        rows.into_iter()
            .map(|(label, value)| vec![Line::inked(label, Ink::Dim), Line::new(value.as_ref())])
            .collect(),
    )
}

pub fn table_with_header(header: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<Line>>) -> Vec<Line> {
    let header = header.iter().map(|title| Line::inked(title.as_ref(), Ink::Dim)).collect();
    table([header].into_iter().chain(rows).collect())
}
