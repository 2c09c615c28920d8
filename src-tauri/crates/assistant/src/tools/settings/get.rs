use futures::future::join_all;
use serde_json::json;
use skerry_nodes::{NodeError, Setting, SettingValue};
use skerry_protocol::{Action, Badge, CardBody, Icon, Item, Tone};

use super::{CATEGORIES, SettingName, in_words, label, open_settings};
use crate::{
    tools::{About, Context, Found, Serves, Tool, ToolError},
    words::counted,
};

const ABOUT: About = About {
    name: "settings_get",
    title: "Show the setting",
    description: "Read the node's settings.",
    categories: CATEGORIES,
    serves: Serves::Archipelago,
    paged: false,
    example: "show the node settings",
    phrasings: include_str!("get.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    setting: Option<SettingName>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

type Row = (&'static Setting, Result<SettingValue, NodeError>);

async fn run(cx: Context, Args { setting }: Args) -> Result<Found, ToolError> {
    let wanted = match setting {
        Some(name) => vec![name.find(&cx)?],
        None => open_settings(&cx)?,
    };
    let rows = read(&cx, &wanted).await?;
    let errors: Vec<_> = rows.iter().filter_map(|(_, value)| value.as_ref().err()).collect();
    let heard_nothing = rows.iter().all(|(_, value)| matches!(value, Err(_) | Ok(SettingValue::Unreported)));
    if let Some(&error) = errors.first().filter(|_| heard_nothing) {
        return Err(error.clone().into());
    }

    let place = cx.place();
    let (sentence, actions) = match rows.as_slice() {
        [(setting, Ok(value))] => (
            format!("On {place}, {} is {}.", setting.title, in_words(setting, value)),
            other_choices(&cx, setting, value),
        ),
        _ => {
            let unread = if errors.is_empty() {
                String::new()
            } else {
                format!("; {} could not be read", errors.len())
            };
            (format!("Here are {} of {place}{unread}.", counted(rows.len() as u64, "setting")), Vec::new())
        }
    };
    let body = CardBody::List { items: rows.iter().map(item).collect(), more: 0 };
    Ok(Found {
        sentence,
        card: Some(cx.card("Settings", body, actions)),
        records: rows.iter().map(record).collect(),
        show: None,
    })
}

async fn read(cx: &Context, wanted: &[&'static Setting]) -> Result<Vec<Row>, ToolError> {
    let mut readings = Vec::new();
    for settings in wanted.chunk_by(|a, b| a.category == b.category) {
        readings.push(cx.reads(settings[0].category)?.settings(settings));
    }
    Ok(wanted.iter().copied().zip(join_all(readings).await.into_iter().flatten()).collect())
}

fn other_choices(cx: &Context, setting: &'static Setting, now: &SettingValue) -> Vec<Action> {
    let choices = setting.choices().iter().filter_map(|choice| setting.accept(choice));
    choices
        .filter(|choice| !now.is(choice) && !matches!(now, SettingValue::NoKiosk))
        .map(|choice| {
            let args = json!({ "setting": setting.name, "value": choice.text() });
            cx.action(&format!("Set to {}", choice.text()), "settings_set", args)
        })
        .collect()
}

fn item((setting, value): &Row) -> Item {
    let row = Item { icon: Some(Icon::Setting), title: label(setting), ..Item::default() };
    match value {
        Ok(held @ SettingValue::Held(_)) => Item { value: Some(in_words(setting, held)), ..row },
        Ok(other) => Item { detail: Some(format!("It is {}.", in_words(setting, other))), ..row },
        Err(error) => {
            Item { detail: Some(error.to_string()), badge: Some(Badge::new("Unknown", Tone::Warning)), ..row }
        }
    }
}

fn record((setting, value): &Row) -> String {
    let now = value.as_ref().map_or("could not be read".to_owned(), |value| in_words(setting, value));
    format!("{}: {now}; takes {}", setting.name, setting.describe())
}
