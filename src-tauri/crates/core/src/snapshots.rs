//! Copies what a change is about to touch, and puts it back from the activity log.

use serde::{Deserialize, Serialize};
use skerry_assistant::{HarmlessPreferences, quoted};
use skerry_protocol::{
    ActivityId, Category, Fact, Limits, NoteId, Playable, PlaylistEdit, PlaylistId, Reply, Stake, Theme,
    Update, WatchSettings, Wording,
};
use skerry_store::{NodeId, Preference, Sources, StoreError, Subject};

use crate::{Core, Door};

/// Something that a skill may change. One that does not exist yet is removed by a restore.
#[derive(Clone)]
pub(crate) enum Saved {
    Note(NodeId, NoteId),
    /// By its checked name.
    Skill(String),
    /// By name, since a new one has no id yet.
    Playlist(String),
    Theme,
    Watch,
    Limits,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kept {
    Note { node: NodeId, id: NoteId, title: String, text: String },
    Skill { name: String, file: Option<Vec<u8>> },
    Playlist { name: String, was: Option<(PlaylistId, Vec<Playable>)> },
    Theme(Theme),
    Watch(WatchSettings),
    Limits(Limits),
}

impl Door {
    /// Call it before the change. `label` is the core's own words, such as "Changed the theme".
    pub(crate) fn snapshot(&self, label: &str, what: &[Saved]) -> Reply<ActivityId> {
        let core = &self.core;
        let kept: Vec<_> = what.iter().map(|saved| core.copy(saved.clone())).collect::<Reply<_>>()?;
        let wording = self.question(Stake::Write, label.to_owned(), "Apply");
        let (sources, subject) = (core.sources_of(what)?, what.iter().find_map(Saved::quoted));
        let entry = core.assistant.store.add_snapshot(core.home(), &wording, &sources, subject, &kept)?;
        core.update(Update::Activity);
        Ok(entry)
    }

    pub(crate) async fn restore(&self, entry: ActivityId) -> Reply<()> {
        let core = &self.core;
        let restorable = || {
            let found = core.activity(Some(entry.saturating_add(1)), 1)?.pop();
            let wording =
                found.filter(|found| found.id == entry && found.restorable).and_then(|found| found.wording);
            Reply::Ok(wording.ok_or(StoreError::NoSnapshot)?.title)
        };
        let (title, kept) = (restorable()?, core.config.home.snapshot::<Vec<Kept>>(entry)?);
        let values: Vec<_> = kept.iter().filter_map(Kept::skill_to_confirm).collect();
        let now = HarmlessPreferences::read(&core.assistant.store)?;
        let then = kept.iter().fold(now, |preferences, kept| kept.laid_over(preferences));
        if !values.is_empty() || now.needs_confirmation_for(then) {
            let question = self.question(Stake::Write, "Restore this snapshot?".to_owned(), "Restore");
            let consequences = vec!["What is there now goes into a snapshot of its own.".to_owned()];
            let changes = now.changes_to(then);
            self.confirm_unless_trusted(Wording { changes, values, consequences, ..question }).await?;
            now.check_unchanged(&core.assistant.store)?;
            restorable()?;
        }
        let label = format!("Restored: {}", title.trim_start_matches("Restored: "));
        self.snapshot(&label, &kept.iter().map(Kept::subject).collect::<Vec<_>>())?;
        let restored = kept.into_iter().try_for_each(|kept| core.put_back(kept));
        core.update(Update::Refresh);
        restored
    }
}

impl Core {
    fn copy(&self, saved: Saved) -> Reply<Kept> {
        let store = &self.assistant.store;
        Ok(match saved {
            Saved::Note(node, id) => {
                let note = store.note(&node, id)?;
                Kept::Note { node, id, title: note.title, text: note.text }
            }
            Saved::Skill(name) => Kept::Skill { file: self.assistant.skills().bytes(&name)?, name },
            Saved::Playlist(name) => {
                let was =
                    self.playlist_called(&name)?.map(|id| store.playlist(id).map(|(_, items)| (id, items)));
                Kept::Playlist { name, was: was.transpose()? }
            }
            Saved::Theme => Kept::Theme(store.preference(Preference::THEME)?),
            Saved::Watch => Kept::Watch(store.preference(Preference::WATCH)?),
            Saved::Limits => Kept::Limits(store.preference(Preference::LIMITS)?),
        })
    }

    fn put_back(&self, kept: Kept) -> Reply<()> {
        let store = &self.assistant.store;
        match kept {
            Kept::Note { node, id, title, text } => drop(store.save_note(&node, Some(id), &title, &text)?),
            Kept::Skill { name, file } => self.assistant.skills().put(&name, file.as_deref())?,
            Kept::Playlist { name, was: Some((id, items)) } => {
                drop(store.put_playlist(Some(id), &name, &items)?)
            }
            Kept::Playlist { name, was: None } => {
                self.playlist_called(&name)?
                    .map(|id| store.edit_playlist(id, PlaylistEdit::Delete))
                    .transpose()?;
            }
            Kept::Theme(theme) => self.assistant.set_theme(theme)?,
            Kept::Watch(settings) => self.set_watch(settings)?,
            Kept::Limits(limits) => store.set_preference(Preference::LIMITS, limits)?,
        }
        Ok(())
    }

    /// The entry's label may name them, so it hides while they do.
    fn sources_of(&self, what: &[Saved]) -> Reply<Sources> {
        let (nodes, mut sources) = (self.assistant.fleet.nodes()?, Sources::default());
        for saved in what {
            match saved {
                Saved::Note(node, _) => sources.add(&Sources::of(node, Category::Notes)),
                Saved::Playlist(_) => sources.add(&nodes.sources_in(Category::Media)),
                Saved::Skill(_) | Saved::Theme | Saved::Watch | Saved::Limits => {}
            }
        }
        Ok(sources)
    }

    fn playlist_called(&self, name: &str) -> Reply<Option<PlaylistId>> {
        let playlists = self.assistant.store.playlists()?;
        Ok(playlists.into_iter().rfind(|playlist| playlist.name == name).map(|playlist| playlist.id))
    }
}

impl Saved {
    /// What its snapshot must not outlast.
    fn quoted(&self) -> Option<Subject<'_>> {
        match self {
            Self::Note(_, id) => Some(Subject::Note(*id)),
            Self::Playlist(name) => Some(Subject::Playlist(name)),
            Self::Skill(_) | Self::Theme | Self::Watch | Self::Limits => None,
        }
    }
}

impl Kept {
    fn subject(&self) -> Saved {
        match self {
            Self::Note { node, id, .. } => Saved::Note(node.clone(), *id),
            Self::Skill { name, .. } => Saved::Skill(name.clone()),
            Self::Playlist { name, .. } => Saved::Playlist(name.clone()),
            Self::Theme(_) => Saved::Theme,
            Self::Watch(_) => Saved::Watch,
            Self::Limits(_) => Saved::Limits,
        }
    }

    fn laid_over(&self, preferences: HarmlessPreferences) -> HarmlessPreferences {
        match *self {
            Self::Theme(theme) => HarmlessPreferences { theme, ..preferences },
            Self::Watch(watch) => HarmlessPreferences { watch, ..preferences },
            Self::Limits(limits) => HarmlessPreferences { limits, ..preferences },
            Self::Note { .. } | Self::Skill { .. } | Self::Playlist { .. } => preferences,
        }
    }

    fn skill_to_confirm(&self) -> Option<Fact> {
        let Self::Skill { name, file } = self else { return None };
        Some(match file {
            None => Fact::new("The skill to remove", quoted(name)),
            Some(file) => Fact::new(format!("The skill {name}"), quoted(&String::from_utf8_lossy(file))),
        })
    }
}
