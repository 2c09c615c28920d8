//! The cues of a subtitle file, without their styling.

use skerry_protocol::{Cue, reading::Format};

/// The ampersand comes last, so that nothing is decoded twice.
const ENTITIES: [(&str, &str); 6] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&nbsp;", " "),
    ("&lrm;", "\u{200e}"),
    ("&rlm;", "\u{200f}"),
    ("&amp;", "&"),
];

/// If `file` is named as subtitles for `film`, what its name adds: "en" for `Salt Road.en.srt`, or else its extension.
pub fn label_for(film: &str, file: &str) -> Option<String> {
    let film = film.rsplit_once('.').map_or(film, |(stem, _)| stem).to_lowercase();
    let file = file.to_lowercase();
    let (stem, extension) = file.rsplit_once('.').filter(|_| Format::of(&file) == Some(Format::Subtitles))?;
    match stem.strip_prefix(&film)? {
        "" => Some(extension.to_uppercase()),
        rest => rest.strip_prefix(['.', '_']).map(str::to_owned),
    }
}

/// In the order of their starts, and empty if none can be read. The text says which format it is
/// in, since a name often does not.
pub fn cues(text: &str) -> Vec<Cue> {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let mut cues = timed_blocks(&lines);
    if cues.is_empty()
        && let Some(events) = lines.iter().position(|line| line.eq_ignore_ascii_case("[Events]"))
    {
        cues = dialogue(&lines[events..]);
    }
    cues.retain(|cue| !cue.text.is_empty());
    cues.sort_by_key(|cue| cue.start_ms);
    cues
}

/// SubRip and WebVTT. Only a line of times begins a cue: real files lack or add numbers and empty lines.
fn timed_blocks(lines: &[&str]) -> Vec<Cue> {
    let mut blocks = lines.chunk_by(|_, next| times(next).is_none()).peekable();
    let mut cues = Vec::new();
    while let Some([first, rest @ ..]) = blocks.next() {
        let Some((start_ms, end_ms)) = times(first) else { continue };
        // The next cue's number or name.
        let is_label = |line: &str, above: &[&str]| above.last() == Some(&"") || line.parse::<u32>().is_ok();
        let body = match rest {
            [above @ .., last] if blocks.peek().is_some() && is_label(last, above) => above,
            _ => rest,
        };
        let paragraphs = body.split(|line| line.is_empty()).enumerate();
        let said = paragraphs.filter(|(index, lines)| *index == 0 || !is_comment(lines));
        let text = said.flat_map(|(_, lines)| lines).map(|line| without_markup(line)).collect::<Vec<_>>();
        cues.push(Cue { start_ms, end_ms, text: text.join("\n").trim().to_owned() });
    }
    cues
}

fn is_comment(paragraph: &[&str]) -> bool {
    paragraph.first().is_some_and(|line| line.split(' ').next() == Some("NOTE"))
}

/// SubStation's events. Their text is the last field, and may hold commas.
fn dialogue(lines: &[&str]) -> Vec<Cue> {
    const USUAL_FIELDS: usize = 10;
    let format = lines.iter().find_map(|line| line.strip_prefix("Format:"));
    let count = format.map_or(USUAL_FIELDS, |names| names.split(',').count());
    let cue = |line: &&str| {
        let fields: Vec<_> = line.strip_prefix("Dialogue:")?.splitn(count, ',').collect();
        let [_, start, end, .., text] = fields[..] else { return None };
        let text =
            without(text, ['{', '}'], |style, after| Some(if begins_drawing(style) { "" } else { after }));
        let text = text.replace("\\N", "\n").replace("\\n", " ").replace("\\h", " ");
        Some(Cue { start_ms: millis(start)?, end_ms: millis(end)?, text: text.trim().to_owned() })
    };
    lines.iter().filter_map(cue).collect()
}

fn begins_drawing(style: &str) -> bool {
    style.split("\\p").skip(1).any(|scale| scale.starts_with(|digit| matches!(digit, '1'..='9')))
}

/// A place on the screen may follow them.
fn times(line: &str) -> Option<(i64, i64)> {
    let (start, rest) = line.split_once("-->")?;
    Some((millis(start)?, millis(rest.split_whitespace().next()?)?))
}

/// As in `1:02:03.5`, with or without the hours and the fraction.
fn millis(time: &str) -> Option<i64> {
    let number = |digits: &str| digits.parse::<u16>().ok().map(i64::from);
    let (whole, fraction) = time.trim().split_once([',', '.']).unwrap_or((time.trim(), ""));
    let (hours, minutes, seconds) = match whole.split(':').collect::<Vec<_>>()[..] {
        [hours, minutes, seconds] => (hours, minutes, seconds),
        [minutes, seconds] => ("0", minutes, seconds),
        _ => return None,
    };
    let seconds = (number(hours)? * 60 + number(minutes)?) * 60 + number(seconds)?;
    Some(seconds * 1000 + number(&format!("{fraction:0<3.3}"))?)
}

fn without_markup(line: &str) -> String {
    let is_tag =
        |tag: &str| tag.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic()) || millis(tag).is_some();
    let line = without(line, ['<', '>'], |tag, after| is_tag(tag).then_some(after));
    let line = without(&line, ['{', '}'], |style, after| style.starts_with('\\').then_some(after));
    ENTITIES.iter().fold(line, |line, (entity, meaning)| line.replace(entity, meaning))
}

/// `kept` gets what a pair of brackets holds and what follows it, and gives `None` if they are only text.
fn without<'a>(
    text: &'a str,
    [open, close]: [char; 2],
    kept: impl Fn(&str, &'a str) -> Option<&'a str>,
) -> String {
    let mut pieces = text.split(open);
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(close).and_then(|(inside, after)| kept(inside, after)) {
            Some(after) => plain += after,
            None => plain += &format!("{open}{piece}"),
        }
    }
    plain
}
