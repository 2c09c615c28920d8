//! Carries out an import, whole or not at all.

use std::{collections::HashMap, path::Path};

use skerry_assistant::{AWAITED_SONG, Skill, counted, quoted};
use skerry_protocol::{
    BackupCounts, ErrorCode, Fact, ImportChoices, ImportPlan, ImportReport, MediaRef, NodeMatch, Playable,
    Problem, Reply, Stake, Update, Wording,
};
use skerry_store::{Incoming, Preference, PurchaseRecord};

use super::{
    Stop,
    entry::Entry,
    file::Reader,
    on_disk,
    plan::Planned,
    vetting::{self, Vetting},
};
use crate::{Core, Door};

impl Door {
    pub(crate) async fn import_plan(&self, path: &str, choices: ImportChoices) -> Reply<ImportPlan> {
        Ok(self.core.planned(path, choices).await?.shown)
    }

    pub(crate) async fn import_from(&self, path: String, choices: ImportChoices) -> Reply<ImportReport> {
        let (core, assistant) = (self.core.clone(), &self.core.assistant);
        let planned = core.planned(&path, choices).await?;
        self.confirm_unless_trusted(self.import_question(&path, &planned)).await?;
        planned.settings.0.check_unchanged(&assistant.store)?;
        let nodes = assistant.fleet.nodes()?;
        if planned.nodes.values().any(|shown| nodes.get(&shown.id) != Some(shown)) {
            let message = "A node or its access changed meanwhile, so nothing was imported. Try again.";
            return Err(Problem::new(ErrorCode::Declined, message));
        }

        let mut plan = planned.shown.clone();
        let added = on_disk(move |stop| core.merge(Path::new(&path), &planned, stop)).await?;
        // The import is done by now, and the next scan looks for the songs again.
        if let Err(problem) = assistant.music().find_awaited().await {
            plan.remarks.push(format!("The playlists' songs could not be looked for. {problem}"));
        }
        let awaited = assistant.store.playlist_items_of(&AWAITED_SONG)?.len();
        if awaited > 0 {
            plan.remarks.push(format!(
                "Playlists lack {} that Skerry has not found here. Add the music, and each takes its place.",
                counted(awaited as u64, "song")
            ));
        }
        [Update::Overview, Update::Model, Update::Refresh].into_iter().for_each(|it| self.core.update(it));
        Ok(ImportReport { plan, added })
    }

    fn import_question(&self, path: &str, Planned { shown, skills, .. }: &Planned) -> Wording {
        let mut values =
            vec![Fact::new("File", quoted(path)), Fact::new("It holds", shown.holds.to_string())];
        values.extend(
            skills.iter().map(|it| Fact::new(format!("The skill {}", it.info.name), quoted(&it.text))),
        );
        let fate = |NodeMatch { name, here }: &NodeMatch| match here {
            Some(here) => {
                format!("What came from {} falls under the access of {}.", quoted(name), quoted(here))
            }
            None => format!("Chats from {} show on the screen, and go to no model.", quoted(name)),
        };
        let mut consequences: Vec<_> = shown.nodes.iter().map(fate).collect();
        consequences.extend(skills.first().map(|_| "A model follows a skill whenever it is run.".to_owned()));
        let question = self.question(Stake::Write, "Import this backup?".to_owned(), "Import");
        Wording { values, changes: shown.settings.clone(), consequences, ..question }
    }
}

impl Core {
    async fn planned(&self, path: &str, choices: ImportChoices) -> Reply<Planned> {
        let (core, path) = (self.clone(), Path::new(path).to_owned());
        on_disk(move |stop| core.plan(&path, &choices, stop)).await
    }

    /// The file is read again, so that only one chat is in memory at a time. Skills, settings and
    /// nodes come from the plan that was agreed to, whatever the file says by now.
    fn merge(&self, path: &Path, planned: &Planned, stop: &Stop) -> Reply<BackupCounts> {
        let (store, scrubber) = (&self.assistant.store, &self.assistant.scrubber);
        let nodes = || planned.nodes.iter();
        let ids: HashMap<_, _> = nodes().map(|(key, node)| (key.clone(), node.id.clone())).collect();
        let names = nodes().map(|(key, node)| (key.clone(), node.name.clone())).collect();
        let (vetting, purchases) = (Vetting { scrubber, node_names: &names }, store.purchases()?);
        let (mut reader, mut shelved) = (Reader::open(path)?, Vec::new());
        let merged = store.take_in(&ids, |incoming| {
            let mut added = BackupCounts { skills: planned.skills.len() as u32, ..BackupCounts::default() };
            while let Some(mut entry) = reader.next()? {
                stop.check()?;
                let vetted = vetting::check(&entry).and_then(|()| vetting.clean(&mut entry));
                vetted.map_err(|reason| reader.faulty(&reason))?;
                if add(incoming, &mut entry, &purchases)? {
                    entry.count_in(&mut added);
                }
            }
            let (before, settings) = planned.settings;
            if before != settings {
                incoming.set_preference(Preference::THEME, settings.theme)?;
                incoming.set_preference(Preference::WATCH, settings.watch)?;
                incoming.set_preference(Preference::LIMITS, settings.limits)?;
            }
            // Last, because files are no part of the transaction.
            for skill in &planned.skills {
                self.shelve_new(skill)?;
                shelved.push(&skill.info.name);
            }
            Ok(added)
        });
        if merged.is_err() {
            shelved.iter().try_for_each(|name| self.assistant.skills().put(name, None))?;
        }
        merged
    }

    fn shelve_new(&self, skill: &Skill) -> Reply<()> {
        let (shelf, name) = (self.assistant.skills(), &skill.info.name);
        if shelf.has_own(name)? {
            let message = "The skills changed meanwhile, so nothing was imported. Try again.";
            return Err(Problem::new(ErrorCode::Declined, message));
        }
        shelf.check(&skill.text)?;
        shelf.put(name, Some(skill.text.as_bytes()))
    }
}

fn add(incoming: &Incoming, entry: &mut Entry, purchases: &[PurchaseRecord]) -> Reply<bool> {
    Ok(match entry {
        Entry::Chat(chat) => incoming.chat(chat)?,
        Entry::Note(note) => incoming.note(note)?,
        Entry::Playlist(playlist) => {
            playlist.items.iter_mut().for_each(|item| find_purchase(item, purchases));
            incoming.playlist(playlist)?
        }
        Entry::Settings(_) | Entry::SetUp(_) | Entry::Skill { .. } | Entry::End {} => false,
    })
}

fn find_purchase(item: &mut Playable, purchases: &[PurchaseRecord]) {
    if let MediaRef::Owned { id } = &mut item.media
        && let Some(purchase) = purchases.iter().find(|it| it.owned && it.offer.file_name == item.file_name)
    {
        *id = purchase.id;
    }
}
