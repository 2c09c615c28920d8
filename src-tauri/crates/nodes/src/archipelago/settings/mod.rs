//! The node's settings. It has no general store for them: each has a read and a write of its own.

mod read;
mod table;
mod write;

use serde_json::{Value, json};
use skerry_protocol::Category;

pub use self::{
    read::{Held, SettingValue},
    table::SETTINGS,
    write::SentSetting,
};
use super::method::Method;

const LONGEST_NAME_BYTES: usize = 64;
const ON: &str = "on";
const OFF: &str = "off";

/// Only [`SETTINGS`] holds any.
#[derive(Debug)]
pub struct Setting {
    pub name: &'static str,
    /// Fits the middle of a sentence: "the update schedule".
    pub title: &'static str,
    pub category: Category,
    takes: Takes,
    /// The method, and a JSON pointer into its reply.
    read: Option<(Method, &'static str)>,
    write: (Method, Parameter),
    /// The new values that each sentence is true of. An empty list means any.
    effects: &'static [(&'static [&'static str], &'static str)],
}

/// A value that the node is known to take. It stores some unknown ones as another value.
#[derive(Debug, Clone)]
pub struct NewValue {
    setting: &'static Setting,
    text: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Takes {
    Name,
    Switch,
    OneOf(&'static [&'static str]),
}

#[derive(Debug, Clone, Copy)]
enum Parameter {
    Key(&'static str),
    /// The transport preference of this service.
    Service(&'static str),
}

impl Setting {
    pub fn named(name: &str) -> Option<&'static Self> {
        SETTINGS.iter().find(|setting| setting.name == as_key(name))
    }

    /// The one setting that takes free text, and that moves the node's address and certificate.
    pub fn is_name(&self) -> bool {
        self.takes == Takes::Name
    }

    pub fn can_be_read(&self) -> bool {
        self.read.is_some()
    }

    /// Empty for the name.
    pub fn choices(&self) -> &'static [&'static str] {
        match self.takes {
            Takes::Name => &[],
            Takes::Switch => &[ON, OFF],
            Takes::OneOf(choices) => choices,
        }
    }

    /// Follows "takes".
    pub fn describe(&self) -> String {
        match self.takes {
            Takes::Name => format!("1 to {LONGEST_NAME_BYTES} bytes of text with no control characters"),
            Takes::Switch => format!("{ON} or {OFF}"),
            Takes::OneOf(choices) => format!("one of {}", choices.join(", ")),
        }
    }

    /// Repairs letter case, spaces for underscores, and true or false for a switch.
    pub fn accept(&'static self, value: &str) -> Option<NewValue> {
        let text = match (self.takes, as_key(value).as_str()) {
            (Takes::Name, _) => Some(value.trim()).filter(|name| {
                (1..=LONGEST_NAME_BYTES).contains(&name.len()) && !value.contains(char::is_control)
            })?,
            (Takes::Switch, "true") => ON,
            (Takes::Switch, "false") => OFF,
            (_, key) => self.choices().iter().find(|choice| **choice == key)?,
        };
        Some(NewValue { setting: self, text: text.to_owned() })
    }
}

impl NewValue {
    pub fn setting(&self) -> &'static Setting {
        self.setting
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Free text is `quote`d.
    pub fn shown(&self, quote: fn(&str) -> String) -> String {
        if self.setting.is_name() { quote(&self.text) } else { self.text.clone() }
    }

    /// What else the change does, as sentences for the confirmation.
    pub fn consequences(&self) -> Vec<String> {
        let applies = |values: &[&str]| values.is_empty() || values.contains(&self.text());
        self.setting
            .effects
            .iter()
            .filter(|(values, _)| applies(values))
            .map(|(_, text)| (*text).to_owned())
            .collect()
    }

    fn params(&self) -> Value {
        let value =
            if self.setting.takes == Takes::Switch { json!(self.text == ON) } else { json!(self.text) };
        match self.setting.write.1 {
            Parameter::Key(key) => json!({ key: value }),
            Parameter::Service(service) => json!({ "service": service, "pref": value }),
        }
    }
}

fn as_key(text: &str) -> String {
    text.trim().to_ascii_lowercase().replace([' ', '-'], "_")
}
