//! The subtitle files beside a film. The window gets their cues as plain text, and never the files.

use futures::future::join_all;
use skerry_library::subtitles::{cues, label_for};
use skerry_nodes::scrubbed_text;
use skerry_protocol::{Cue, ErrorCode, MediaRef, Problem, Reply, Subtitles};

use crate::Core;

const MOST_FILES: usize = 16;
const MOST_FILE_BYTES: usize = 2 << 20;

impl Core {
    pub(crate) async fn subtitles(&self, film: &MediaRef) -> Reply<Vec<Subtitles>> {
        let film_name = self.target(film).await?.file_name;
        let beside = self.assistant.content().beside(film).await?.into_iter();
        let files = beside.filter_map(|(name, media)| Some((label_for(&film_name, &name)?, name, media)));
        let read = files.take(MOST_FILES).map(|(label, name, media)| async move {
            match self.cues_of(name, &media).await {
                Ok(cues) => Subtitles { label, cues, problem: None },
                Err(problem) => Subtitles { label, cues: Vec::new(), problem: Some(problem.message) },
            }
        });
        let all = join_all(read).await;
        // A slow read must not outlive its grant.
        self.target(film).await.map(|_| all)
    }

    async fn cues_of(&self, name: String, file: &MediaRef) -> Reply<Vec<Cue>> {
        let (bytes, scrubber) =
            (self.media_bytes(file, MOST_FILE_BYTES).await?, self.assistant.scrubber.clone());
        let read =
            tokio::task::spawn_blocking(move || scrubbed_text(&scrubber, &bytes).map(|text| cues(&text)));
        let why = match read.await {
            Ok(Ok(cues)) if !cues.is_empty() => return Ok(cues),
            Ok(Err(why)) => why,
            _ => "has no subtitles with times that can be read. Save it again from a subtitle editor."
                .to_owned(),
        };
        Err(Problem::new(ErrorCode::Invalid, format!("{name:?} {why}")))
    }
}
