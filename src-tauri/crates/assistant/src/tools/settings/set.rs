use serde_json::json;
use skerry_nodes::SettingValue;
use skerry_protocol::{Change, ToolCall};

use super::{CATEGORIES, SettingName, in_words, label};
use crate::{
    tools::{About, Context, Found, Operation, Output, Plan, Serves, Tool, ToolError},
    words::quoted,
};

const ABOUT: About = About {
    name: "settings_set",
    title: "Set",
    description: "Change one of the node's settings.",
    categories: CATEGORIES,
    serves: Serves::Archipelago,
    paged: false,
    example: "set dns to quad9",
    phrasings: include_str!("set.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    setting: SettingName,
    /// A switch takes on or off.
    #[schemars(extend("booleans" = true))]
    value: String,
}

pub fn tool() -> Tool {
    Tool::write(ABOUT, plan)
}

async fn plan(cx: Context, Args { setting, value }: Args) -> Result<Output, ToolError> {
    let setting = setting.find(&cx)?;
    let refusal =
        || ToolError::Invalid(format!("The setting {} takes {}.", setting.name, setting.describe()));
    let new = setting.accept(&value).ok_or_else(refusal)?;
    if value.contains(skerry_scrub::REDACTED) {
        return Err(ToolError::Invalid(
            "That name looks like a secret, and peers would see it. Choose another.".to_owned(),
        ));
    }
    let old = cx.reads(setting.category)?.setting(setting).await?;
    let from = in_words(setting, &old);
    if old.is(&new) || matches!(old, SettingValue::NoKiosk) {
        let already = if old.is(&new) { "already " } else { "" };
        let sentence =
            format!("On {}, {} is {already}{from}, so nothing was changed.", cx.place(), setting.title);
        return Ok(Output::Found(Found::saying(sentence)));
    }

    let mut consequences = new.consequences();
    let mut undo = None;
    if let SettingValue::Held(held) = &old {
        undo = held
            .again
            .as_ref()
            .map(|old| ToolCall::new(ABOUT.name, json!({ "setting": setting.name, "value": old.text() })));
        if undo.is_none() {
            consequences.push(
                "Skerry cannot set the present value again: that takes the node's dashboard.".to_owned(),
            );
        }
    }
    Ok(Output::Plan(Plan {
        verb: "Change",
        subject: setting.title.to_owned(),
        changes: vec![Change { what: label(setting), from, to: new.shown(quoted) }],
        values: Vec::new(),
        consequences,
        if_not_done: Vec::from_iter(
            setting
                .can_be_read()
                .then(|| cx.action("Read it again", "settings_get", json!({ "setting": setting.name }))),
        ),
        undo,
        operation: Operation::Setting(new),
    }))
}
