//! Shows on standard error that something is under way. It is first drawn on a tick, so a quick
//! answer comes with no flicker.

use std::{cell::RefCell, convert::Infallible, io, time::Duration};

use indicatif::{ProgressBar, ProgressStyle};

use crate::{output::is_capable_terminal, readable::inert};

const TICK: Duration = Duration::from_millis(120);

pub struct Spinner {
    pub is_visible: bool,
    text: RefCell<Option<String>>,
    bar: RefCell<Option<ProgressBar>>,
}

impl Spinner {
    pub fn new(wanted: bool) -> Self {
        Self {
            is_visible: wanted && is_capable_terminal(&io::stderr()),
            text: RefCell::default(),
            bar: RefCell::default(),
        }
    }

    pub fn show(&self, text: &str) {
        self.text.replace(Some(inert(text)));
    }

    pub fn clear(&self) {
        self.text.take();
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Poll this beside the work.
    pub async fn spin(&self) -> Infallible {
        if !self.is_visible {
            return std::future::pending().await;
        }
        loop {
            tokio::time::sleep(TICK).await;
            if let Some(text) = self.text.borrow().clone() {
                self.bar.borrow_mut().get_or_insert_with(new_bar).set_message(text);
                self.bar.borrow().iter().for_each(ProgressBar::tick);
            }
        }
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is well formed");
    ProgressBar::new_spinner().with_style(style.tick_chars("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏ "))
}
