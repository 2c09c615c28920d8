//! The cues of a subtitle file, without their styling.

use aspasia::{
    AssSubtitle, SsaSubtitle, SubRipSubtitle, Subtitle, TextEvent, TimedEvent, TimedEventInterface,
    WebVttSubtitle,
};
use skerry_protocol::{Cue, reading::Format};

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
    // The parsers know a cue's end only by a line that is wholly empty.
    let text = text.trim().lines().flat_map(|line| [line.trim(), "\n"]).collect::<String>() + "\n";
    let mut cues = if text.starts_with("WEBVTT") {
        parsed::<WebVttSubtitle>(&text)
    } else if text.contains("[V4 Styles]") {
        parsed::<SsaSubtitle>(&text)
    } else if text.contains("[Script Info]") {
        parsed::<AssSubtitle>(&text)
    } else {
        // Many editors write its milliseconds after a full stop.
        let mend = |line: &str| if line.contains("-->") { line.replace('.', ",") } else { line.to_owned() };
        parsed::<SubRipSubtitle>(&text.split_inclusive('\n').map(mend).collect::<String>())
    };
    cues.sort_by_key(|cue| cue.start_ms);
    cues
}

fn parsed<S: Subtitle<Event: TextEvent + TimedEvent>>(text: &str) -> Vec<Cue> {
    let cue = |event: &S::Event| Cue {
        start_ms: event.start().into(),
        end_ms: event.end().into(),
        text: event.as_plaintext().trim().to_owned(),
    };
    text.parse::<S>().map(|file| file.events().iter().map(cue).collect()).unwrap_or_default()
}
