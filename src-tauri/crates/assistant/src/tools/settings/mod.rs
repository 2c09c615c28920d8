//! The node's settings. Each belongs to a category of its own, and is not even named to a caller
//! for whom that is closed.

register! {
    get,
    set,
}

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use skerry_nodes::{SETTINGS, Setting, SettingValue};
use skerry_protocol::Category;

use super::{Context, ToolError};
use crate::words::{capitalised, clipped, quoted};

const CATEGORIES: &[Category] = &[Category::System, Category::Network, Category::Bitcoin];

#[derive(serde::Deserialize)]
struct SettingName(String);

impl JsonSchema for SettingName {
    fn schema_name() -> Cow<'static, str> {
        "SettingName".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let (names, categories): (Vec<_>, Vec<_>) =
            SETTINGS.iter().map(|setting| (setting.name, setting.category)).unzip();
        json_schema!({ "type": "string", "enum": names, "categories": categories })
    }
}

impl SettingName {
    fn find(&self, cx: &Context) -> Result<&'static Setting, ToolError> {
        if let Some(setting) = Setting::named(&self.0) {
            return cx.open(setting.category).map(|()| setting);
        }
        let names: Vec<_> = open_settings(cx)?.iter().map(|setting| setting.name).collect();
        let asked = quoted(&clipped(&self.0, 64));
        Err(ToolError::Invalid(format!("There is no setting {asked}. Choose from {}.", names.join(", "))))
    }
}

/// Never empty: with every category closed, the first is refused.
fn open_settings(cx: &Context) -> Result<Vec<&'static Setting>, ToolError> {
    let open: Vec<_> = SETTINGS.iter().filter(|setting| cx.open(setting.category).is_ok()).collect();
    if open.is_empty() {
        cx.open(SETTINGS[0].category)?;
    }
    Ok(open)
}

/// Follows "is".
fn in_words(setting: &Setting, value: &SettingValue) -> String {
    match value {
        SettingValue::Held(held) if setting.is_name() || held.again.is_none() => quoted(&held.shown),
        SettingValue::Held(held) => held.shown.clone(),
        SettingValue::Unset => "not set".to_owned(),
        SettingValue::Unreported => "unknown (the node does not report it)".to_owned(),
        SettingValue::NoKiosk => "not in use (the node has no kiosk)".to_owned(),
    }
}

/// The title for the start of a row: "Update schedule".
fn label(setting: &Setting) -> String {
    capitalised(setting.title.trim_start_matches("the "))
}
