//! A cue a line, marked with its time.

use skerry_library::subtitles::cues;
use skerry_protocol::reading::{Extract, Spot};

use crate::{Outcome, joined, one_line};

pub fn read(text: &str) -> Outcome<Extract> {
    let cues = cues(text);
    if cues.is_empty() {
        return Err(
            "has no subtitles with times that can be read. Save it again from a subtitle editor.".into()
        );
    }
    let lines =
        cues.iter().map(|cue| (Spot::Second((cue.start_ms.max(0) / 1000) as u32), one_line(&cue.text)));
    Ok(joined(lines, ""))
}
