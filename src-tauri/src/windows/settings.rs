//! The settings window, made on demand.

use skerry_protocol::{ErrorCode, Problem, Reply, SettingsPage};
use tauri::{AppHandle, Manager};
use tokio::sync::watch;

use super::{Kind, on_main_thread, problem, raise};

/// Opens the window or raises it. Without a page, an open window stays where it is.
pub async fn open(app: &AppHandle, page: Option<SettingsPage>) -> Reply<()> {
    on_main_thread(app, move |app| {
        let inbox = app.state::<Inbox>();
        if let Some(window) = Kind::Settings.window(app) {
            inbox.post(page);
            return raise(&window);
        }
        inbox.clear();
        let page = serde_json::to_value(page)?;
        let fragment = page.as_str().map(|name| format!("#{name}")).unwrap_or_default();
        Kind::Settings.build(app, &fragment, |window| {
            window
                .title("Skerry: settings")
                .inner_size(880.0, 660.0)
                .min_inner_size(720.0, 520.0)
                .prevent_overflow()
                .center()
        })?;
        Ok(())
    })
    .await
    .map_err(problem)
}

/// News for the window, which polls for it. What arrives between two polls is kept for the next.
#[derive(Default)]
pub struct Inbox(watch::Sender<News>);

#[derive(Default)]
struct News {
    unread: bool,
    page: Option<SettingsPage>,
    /// Only the latest poll is served: an earlier one belongs to a page that is gone.
    latest_poll: u64,
}

impl Inbox {
    /// `None` says that what the window shows has changed.
    pub fn post(&self, page: Option<SettingsPage>) {
        self.0.send_modify(|news| (news.unread, news.page) = (true, page.or(news.page)));
    }

    pub async fn next(&self) -> Reply<Option<SettingsPage>> {
        let mut poll = 0;
        self.0.send_modify(|news| {
            news.latest_poll += 1;
            poll = news.latest_poll;
        });
        let _ = self.0.subscribe().wait_for(|news| news.unread || news.latest_poll != poll).await;

        let mut reply = Err(Problem::new(ErrorCode::Cancelled, "A newer poll took this one's place."));
        self.0.send_modify(|news| {
            if news.latest_poll == poll {
                news.unread = false;
                reply = Ok(news.page.take());
            }
        });
        reply
    }

    fn clear(&self) {
        self.0.send_modify(|news| *news = News { latest_poll: news.latest_poll + 1, ..News::default() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_page_asked_for_between_polls_outlasts_other_news() {
        let inbox = Inbox::default();
        inbox.post(Some(SettingsPage::Access));
        inbox.post(None);

        assert_eq!(inbox.next().await, Ok(Some(SettingsPage::Access)));
    }

    #[tokio::test]
    async fn the_poll_of_a_page_that_is_gone_takes_no_news() {
        let inbox = Inbox::default();
        let (earlier, latest, ()) =
            tokio::join!(biased; inbox.next(), inbox.next(), async { inbox.post(Some(SettingsPage::Model)) });

        assert_eq!(earlier.unwrap_err().code, ErrorCode::Cancelled);
        assert_eq!(latest, Ok(Some(SettingsPage::Model)));
    }
}
