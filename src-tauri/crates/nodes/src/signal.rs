//! What a followed node tells the core.

use skerry_protocol::Link;

use crate::AppList;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    Link(Link),
    AppsChanged,
}

/// Passes on only real changes.
pub(crate) struct Changes<'a> {
    signal: &'a (dyn Fn(Signal) + Send + Sync),
    link: Link,
    apps: Option<AppList>,
}

impl<'a> Changes<'a> {
    pub fn new(signal: &'a (dyn Fn(Signal) + Send + Sync)) -> Self {
        Self { signal, link: Link::Unknown, apps: None }
    }

    pub fn link(&mut self, link: Link) {
        if std::mem::replace(&mut self.link, link) != link {
            (self.signal)(Signal::Link(link));
        }
    }

    /// `None` when the list can no longer be read.
    pub fn apps(&mut self, apps: Option<&AppList>) {
        if self.apps.as_ref() != apps {
            self.apps = apps.cloned();
            (self.signal)(Signal::AppsChanged);
        }
    }
}
