//! Shows the core's notices as the desktop's notifications.

#[cfg(target_os = "linux")]
mod freedesktop;
#[cfg(target_os = "linux")]
pub use freedesktop::{Notifier, until_available};

#[cfg(not(target_os = "linux"))]
mod native;
#[cfg(not(target_os = "linux"))]
pub use native::{Notifier, until_available};

use skerry_core::Notice;
use skerry_protocol::Tone;

use crate::errand::Errand;

/// Plain text.
pub struct Notification {
    pub title: String,
    pub body: String,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub tone: Tone,
    /// What a click on it does.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub errand: Errand,
}

impl From<Notice> for Notification {
    fn from(Notice { title, body, tone, diagnosis }: Notice) -> Self {
        Self { title, body, tone, errand: Errand::Diagnose(diagnosis) }
    }
}
