//! One row of the health check.

use skerry_diagnose::Root;
use skerry_protocol::{Action, Badge, Icon, Item};

use crate::words::listed;

pub struct Finding {
    pub subject: Subject,
    pub title: String,
    pub badge: Badge,
    pub detail: String,
    pub actions: Vec<Action>,
    /// The titles of the apps whose only trouble is this one.
    pub holds_up: Vec<String>,
}

#[derive(PartialEq)]
pub enum Subject {
    App(String),
    /// The disk or the memory, at which an app's diagnosis can point.
    Machine(Root),
    Other,
}

impl Finding {
    pub fn new(title: impl Into<String>, badge: Badge, detail: impl Into<String>, action: Action) -> Self {
        let (title, detail) = (title.into(), detail.into());
        Self { subject: Subject::Other, title, badge, detail, actions: vec![action], holds_up: Vec::new() }
    }

    pub fn headline(&self) -> String {
        format!("{} ({})", self.title, self.badge.text.to_lowercase())
    }

    pub fn record(&self) -> String {
        format!("{}: {}", self.headline(), self.whole_detail())
    }

    pub fn into_item(self) -> Item {
        Item {
            icon: Some(if matches!(self.subject, Subject::App(_)) { Icon::App } else { Icon::Node }),
            detail: Some(self.whole_detail()),
            title: self.title,
            badge: Some(self.badge),
            actions: self.actions,
            ..Item::default()
        }
    }

    fn whole_detail(&self) -> String {
        match self.holds_up.is_empty() {
            true => self.detail.clone(),
            false => format!("{} This holds up {}.", self.detail, listed(&self.holds_up, 6)),
        }
    }
}
