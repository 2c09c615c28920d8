//! Opens addresses in the owner's browser. A link that the core built needs no confirmation, so a
//! limit keeps a compromised chat window from burying the screen in tabs.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use tauri::Url;

const MOST_LINKS: usize = 5;
const PERIOD: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Links {
    opened: VecDeque<Instant>,
}

impl Links {
    pub fn open(&mut self, url: &Url) {
        if !self.admit(Instant::now()) {
            tracing::warn!("a link was not opened: the limit is {MOST_LINKS} in {PERIOD:?}");
        } else if let Err(error) = tauri_plugin_opener::open_url(url, None::<&str>) {
            // The launcher's own message repeats the address, which does not belong in the log.
            let reason = error.to_string().replace(url.as_str(), "the link");
            tracing::warn!("the browser could not be started: {reason}");
        }
    }

    fn admit(&mut self, now: Instant) -> bool {
        self.opened.retain(|&at| now - at < PERIOD);
        let admitted = self.opened.len() < MOST_LINKS;
        if admitted {
            self.opened.push_back(now);
        }
        admitted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_cut_off_and_does_not_delay_later_links() {
        let (mut links, start) = (Links::default(), Instant::now());
        let admitted = (0..100).filter(|step| links.admit(start + PERIOD / 100 * *step)).count();

        assert_eq!(admitted, MOST_LINKS);
        assert!(links.admit(start + PERIOD));
    }
}
