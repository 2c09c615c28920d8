//! The table of handles. A handle's name is random, so it says nothing and cannot be guessed.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use skerry_protocol::{MediaUse, Millis};
use tokio_util::sync::CancellationToken;

use super::{source::Remote, target::Needs};

/// Since its last use.
const LIFE: Millis = 6 * 3600 * 1000;
const MOST_HANDLES: usize = 20_000;

pub(super) struct Handle {
    pub wanted: MediaUse,
    pub needs: Needs,
    pub media_type: &'static str,
    pub death: CancellationToken,
    /// Finding a node's file and its size takes several requests, which each seek would repeat.
    pub found: Mutex<Option<Remote>>,
}

#[derive(Default)]
pub(super) struct Handles {
    /// Each with its last use.
    by_name: HashMap<String, (Arc<Handle>, Millis)>,
    names: HashMap<MediaUse, String>,
}

impl Handles {
    /// The same name for the same use, for as long as it lives.
    pub fn issue(&mut self, wanted: MediaUse, needs: Needs, media_type: &'static str, now: Millis) -> String {
        if let Some(name) = self.names.get(&wanted).cloned()
            && self.get(&name, now).is_some()
        {
            return name;
        }
        if self.by_name.len() >= MOST_HANDLES {
            self.drop_the_stalest();
        }
        let name = uuid::Uuid::new_v4().simple().to_string();
        self.names.insert(wanted.clone(), name.clone());
        let handle =
            Handle { wanted, needs, media_type, death: CancellationToken::new(), found: Mutex::default() };
        self.by_name.insert(name.clone(), (Arc::new(handle), now));
        name
    }

    pub fn get(&mut self, name: &str, now: Millis) -> Option<Arc<Handle>> {
        let (handle, used) = self.by_name.get_mut(name).filter(|(_, used)| now - *used < LIFE)?;
        *used = now;
        Some(handle.clone())
    }

    pub fn keep(&mut self, may_live: impl Fn(&Handle) -> bool) {
        self.remove(|handle, _| !may_live(handle));
    }

    /// Half of them, but none that is being read, and thumbnails first: a paused song outlasts any scrolling.
    fn drop_the_stalest(&mut self) {
        let rank = |handle: &Arc<Handle>, used| {
            (Arc::strong_count(handle) > 1, matches!(handle.wanted, MediaUse::Play { .. }), used)
        };
        let mut ranks: Vec<_> = self.by_name.values().map(|(handle, used)| rank(handle, *used)).collect();
        let middle = *ranks.select_nth_unstable(MOST_HANDLES / 2).1;
        self.remove(|handle, used| rank(handle, used) <= middle);
    }

    fn remove(&mut self, is_meant: impl Fn(&Arc<Handle>, Millis) -> bool) {
        for (_, (handle, _)) in self.by_name.extract_if(|_, (handle, used)| is_meant(handle, *used)) {
            handle.death.cancel();
        }
        self.names.retain(|_, name| self.by_name.contains_key(name));
    }
}

#[cfg(test)]
mod tests {
    use skerry_protocol::{AlbumId, MediaRef};

    use super::*;

    fn song(handles: &mut Handles, now: Millis) -> String {
        handles.issue(
            MediaUse::Play { media: MediaRef::Owned { id: 1 } },
            Needs::default(),
            "audio/flac",
            now,
        )
    }

    #[test]
    fn a_handle_lapses_only_once_it_has_gone_unused() {
        let mut handles = Handles::default();
        let name = song(&mut handles, 0);

        assert!(handles.get(&name, LIFE - 1).is_some());
        assert_eq!(song(&mut handles, LIFE + 1), name);
        assert!(handles.get(&name, 2 * LIFE + 1).is_none());
        assert_ne!(song(&mut handles, 2 * LIFE + 1), name);
    }

    #[test]
    fn endless_thumbnails_neither_grow_the_table_nor_push_out_a_song() {
        let mut handles = Handles::default();
        let name = song(&mut handles, 0);

        for number in 0..2 * MOST_HANDLES as i64 {
            handles.issue(MediaUse::Cover { album: AlbumId(number) }, Needs::default(), "image/jpeg", number);
        }

        assert!(handles.by_name.len().max(handles.names.len()) <= MOST_HANDLES);
        assert!(handles.get(&name, 0).is_some());
    }
}
