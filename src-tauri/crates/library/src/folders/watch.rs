//! Says that something changed below some folders. A rescan finds out what, because events get lost.

use std::path::{Path, PathBuf};

use notify::{
    Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _,
    event::{CreateKind, ModifyKind, RemoveKind},
};

use super::Tree;

/// Watches until it is dropped.
pub struct Watcher {
    _watcher: Option<RecommendedWatcher>,
    /// Those that are away, or past the system's limit on watches.
    pub unwatched: Vec<PathBuf>,
}

impl Watcher {
    /// Walks every folder, so it may take a while. Nothing below `ignored` counts as a change.
    pub fn start(
        folders: &[PathBuf],
        ignored: &Path,
        wanted: fn(&str) -> bool,
        changed: impl Fn() + Send + 'static,
    ) -> Self {
        let (tops, ignored) = (folders.to_vec(), ignored.to_owned());
        let hear = move |event: notify::Result<Event>| {
            let is_shown = |path: &Path| {
                let mut below = tops.iter().filter_map(|top| path.strip_prefix(top).ok());
                !path.starts_with(&ignored)
                    && below.any(|below| !below.iter().any(|name| Tree::hides(&name.to_string_lossy())))
            };
            let matters = |event: Event| {
                let counts = |path: &PathBuf| {
                    is_shown(path) && (may_be_of_folder(event.kind) || wanted(&path.to_string_lossy()))
                };
                event.need_rescan() || event.paths.iter().any(counts)
            };
            if event.map_or(true, matters) {
                changed();
            }
        };
        // Reads are left out, or each scan would set off the next.
        let config = Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(hear, config).ok();
        let mut fails = |folder: &&PathBuf| {
            watcher.as_mut().is_none_or(|watcher| watcher.watch(folder, RecursiveMode::Recursive).is_err())
        };
        let unwatched = folders.iter().filter(&mut fails).cloned().collect();
        Self { _watcher: watcher, unwatched }
    }
}

fn may_be_of_folder(kind: EventKind) -> bool {
    !matches!(
        kind,
        EventKind::Access(_)
            | EventKind::Create(CreateKind::File)
            | EventKind::Remove(RemoveKind::File)
            | EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Metadata(_))
    )
}
