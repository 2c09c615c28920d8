//! Applies a run's result. Whatever the chat window could not do by itself is confirmed, even when
//! Settings applies it, since any window can start or steer a run.

use skerry_assistant::{HarmlessPreferences, Proposed, counted, quoted};
use skerry_protocol::{
    Applied, Ask, ChatId, ErrorCode, Event, FieldValues, Input, Outcome, Place, Problem, Reply, SkillOrigin,
    SkillRun, Stake, ToolCall, Track, Update, Wording,
};
use skerry_store::SkillResult;

use crate::{Door, snapshots::Saved};

impl Door {
    pub(crate) async fn apply_result(&self, id: &ChatId, rows: Vec<FieldValues>) -> Reply<Applied> {
        let assistant = &self.core.assistant;
        let proposed = assistant.propose(id, &rows).await?;
        let run = assistant.skill_run(id)?.run;
        let mut applied = Applied { outcome: Outcome::Ok, receipts: Vec::new(), filled: FieldValues::new() };
        let mut tell = |receipt: String| {
            applied.receipts.push(receipt + ". The activity log can restore what was there.")
        };
        match proposed {
            Proposed::Copy => {}
            Proposed::Fill(values) => {
                self.snapshot_note(&run.origin)?;
                applied.filled = values;
            }
            Proposed::Calls(calls) => self.make_calls(&run, calls, rows, &mut applied).await?,
            Proposed::Preferences(new) => tell(self.set_preferences(new).await?),
            Proposed::Playlist { name, tracks } => tell(self.make_playlist(&name, tracks)?),
            Proposed::Skill(skill) => tell(self.keep_skill(&skill, true).await?),
        }
        if applied.outcome == Outcome::Ok {
            assistant.store.remove_skill_run(id)?;
        }
        self.core.update(Update::SkillRuns);
        Ok(applied)
    }

    fn snapshot_note(&self, origin: &SkillOrigin) -> Reply<()> {
        let Some(note) = origin.note else { return Ok(()) };
        let node = self.core.record(origin.node.as_deref())?.id;
        self.snapshot("Filled in a note", &[Saved::Note(node, note)]).map(drop)
    }

    /// It stops at the first that does not end well.
    async fn make_calls(
        &self,
        run: &SkillRun,
        calls: Vec<ToolCall>,
        rows: Vec<FieldValues>,
        applied: &mut Applied,
    ) -> Reply<()> {
        let store = &self.core.assistant.store;
        let node = store.chat(&run.id)?.node;
        for (index, call) in calls.into_iter().enumerate() {
            let ask = Ask { node: node.clone(), ..Ask::new(Place::Nowhere, Input::Call { call }) };
            let mut turn = self.ask(ask).await?;
            let (mut outcome, mut receipt) = (Outcome::Failed, String::new());
            while let Some(event) = turn.next().await {
                match event {
                    Event::ToolResult { outcome: how, text, .. } => (outcome, receipt) = (how, text),
                    Event::Error { message, .. } => receipt = message,
                    _ => {}
                }
            }
            applied.outcome = outcome;
            applied.receipts.push(receipt);
            // A write whose fate is unknown is never offered again.
            let sent = index + usize::from(matches!(outcome, Outcome::Ok | Outcome::Unverified));
            if let Some(result) = store.skill_run(&run.id)?.and_then(|record| record.result) {
                let rows =
                    rows[sent..].iter().map(|row| self.core.assistant.scrubbed_values(row.clone())).collect();
                store.set_skill_result(&run.id, &SkillResult { rows, ..result })?;
            }
            if outcome != Outcome::Ok {
                break;
            }
        }
        Ok(())
    }

    async fn set_preferences(&self, new: HarmlessPreferences) -> Reply<String> {
        let assistant = &self.core.assistant;
        let old = HarmlessPreferences::read(&assistant.store)?;
        let changes = old.changes_to(new);
        if changes.is_empty() {
            return Err(Problem::new(ErrorCode::Invalid, "The preferences are like that already."));
        }
        let receipt = format!("Changed {}", counted(changes.len() as u64, "preference"));
        if old.needs_confirmation_for(new) {
            let question = self.question(Stake::Write, "Change Skerry's preferences?".to_owned(), "Change");
            self.confirm(Wording { changes, ..question }).await?;
            old.check_unchanged(&assistant.store)?;
        }
        let touched = [
            (old.theme != new.theme).then_some(Saved::Theme),
            (old.watch != new.watch).then_some(Saved::Watch),
            (old.limits != new.limits).then_some(Saved::Limits),
        ];
        self.snapshot(&receipt, &Vec::from_iter(touched.into_iter().flatten()))?;
        assistant.set_theme(new.theme)?;
        self.core.set_watch(new.watch)?;
        self.change_limits(Some(new.limits.context_tokens), Some(new.limits.rounds))?;
        Ok(receipt)
    }

    fn make_playlist(&self, name: &str, tracks: Vec<Track>) -> Reply<String> {
        let name = self.playlist_name(None, name)?;
        let receipt =
            format!("Made the playlist {} of {}", quoted(&name), counted(tracks.len() as u64, "song"));
        self.snapshot(&receipt, &[Saved::Playlist(name.clone())])?;
        self.new_playlist(&name, &Vec::from_iter(tracks.into_iter().map(Track::playable)))?;
        Ok(receipt)
    }
}
