//! Waits for a terminal chat's program, and records how it ended.

use std::{sync::Arc, time::Instant};

use skerry_protocol::{ChatId, Reply, Update};
use skerry_store::LocalOnly;
use skerry_terminal::{Agent, KEPT_BYTES, Launch, Output, Pty};

use crate::{Core, LentToken};

pub(super) struct Session {
    pub chat: ChatId,
    pub agent: String,
    pub pty: Arc<Pty>,
    pub output: Arc<Output>,
    pub token: Option<LentToken>,
    pub keep_transcript: bool,
}

impl Session {
    pub async fn run(mut self, core: Core, launch: Launch) {
        let started = Instant::now();
        let ran = self.pty.run(launch, self.output.clone()).await;
        self.output.close();
        drop(self.token.take());

        let lasted = jiff::SignedDuration::from_secs(started.elapsed().as_secs().cast_signed());
        let (exit_code, sentence) = match ran {
            Ok(Some(code)) => (Some(code), format!("It ended with exit code {code} after {lasted:#}.")),
            Ok(None) => (None, format!("It was ended after {lasted:#}.")),
            Err(error) => (None, format!("It could not be run: {error}. Check its command in Settings.")),
        };
        let chat = self.chat.clone();
        let assistant = core.assistant.clone();
        // Scrubbing a mebibyte is too long for a task.
        let recording = tokio::task::spawn_blocking(move || self.record(&core, exit_code, &sentence));
        if let Ok(Err(problem)) = recording.await {
            tracing::error!(%problem, "could not store how a terminal chat ended");
        } else if let Err(problem) = assistant.summarise(&chat).await {
            tracing::info!(%problem, "a terminal chat has no summary");
        }
    }

    fn record(self, core: &Core, exit_code: Option<i32>, sentence: &str) -> Reply<()> {
        let (store, printed) = (&core.assistant.store, self.output.kept());
        let kept = LocalOnly {
            session_id: Agent::run_by(&self.agent).and_then(|agent| agent.session_in(&printed)),
            transcript: self.keep_transcript.then(|| transcript(core, &printed)),
        };
        let message = store.end_terminal(&self.chat, exit_code, &kept, sentence);
        let resume = store.local_only(&self.chat).ok().and_then(|kept| resume_command(&self.agent, &kept));
        core.terminals.tabs.send_modify(|tabs| {
            if let Some(tab) = tabs.all.iter_mut().find(|tab| tab.chat == self.chat) {
                (tab.pty, tab.resume) = (None, resume);
            }
        });
        core.update(Update::Message { chat: self.chat.clone(), message: message? });
        core.assistant.announce(&self.chat);
        Ok(())
    }
}

pub(super) fn resume_command(agent: &str, kept: &LocalOnly) -> Option<String> {
    Some(Agent::run_by(agent)?.resume_command(kept.session_id.as_ref()?))
}

fn transcript(core: &Core, printed: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(printed);
    // Both decoding and scrubbing can lengthen it.
    let text = core.assistant.scrubber.secrets(&text);
    text[text.ceil_char_boundary(text.len().saturating_sub(KEPT_BYTES))..].into()
}
