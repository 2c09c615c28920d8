use skerry_nodes::CatalogApp;
use skerry_protocol::{AppState, Category, Change, Fact};

use super::{AppArgs, change};
use crate::{
    tools::{About, Context, Found, Group, Operation, Output, Plan, Serves, Tool, ToolError},
    words::quoted,
};

const ABOUT: About = About {
    name: "app_update",
    title: "Update",
    description: "Update an app.",
    categories: &[Category::Apps],
    groups: &[Group::Apps],
    serves: Serves::Archipelago,
    paged: false,
    example: "update APP",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::write(ABOUT, plan)
}

async fn plan(cx: Context, AppArgs { app: name }: AppArgs) -> Result<Output, ToolError> {
    use AppState::*;

    let reads = cx.reads(Category::Apps)?;
    let installed = cx.apps()?.list_fresh().await?;
    let app = cx.pick(&name, &installed)?;
    if !matches!(app.state, Running | Stopped | Exited | Paused | Unknown) {
        return Err(change::busy(&app));
    }
    let Some(newer) = &app.available_update else {
        let at = app
            .version
            .as_ref()
            .map(|version| format!(", which is at version {version}"))
            .unwrap_or_default();
        return Ok(Output::Found(Found::saying(format!(
            "No update is waiting for {} on {}{at}, so nothing was changed.",
            app.title,
            cx.place()
        ))));
    };
    let values = match reads.catalog_fresh().await {
        Ok(catalog) => changelog(
            catalog.iter().find(|entry| entry.id == app.id && entry.version.as_ref() == Some(newer)),
        ),
        Err(_) => vec![Fact::new("Changelog", "The node's catalog could not be read.")],
    };
    Ok(Output::Plan(Plan {
        verb: "Update",
        subject: app.title.clone(),
        changes: vec![Change {
            what: format!("Version of {}", change::named(&app)),
            from: app.version.as_deref().map_or("Unknown".to_owned(), quoted),
            to: quoted(newer),
        }],
        values,
        consequences: reads.update_consequences(&app, &installed.apps),
        if_not_done: change::ways_to_look(&cx, &app),
        undo: None,
        operation: Operation::Update(app),
    }))
}

fn changelog(entry: Option<&CatalogApp>) -> Vec<Fact> {
    match entry.map(|entry| entry.changelog.as_slice()).unwrap_or_default() {
        [] => vec![Fact::new("Changelog", "The catalog has none for this version.")],
        lines => (1..)
            .zip(lines)
            .map(|(number, line)| Fact::new(format!("Changelog {number}"), quoted(line)))
            .collect(),
    }
}

const PHRASINGS: &str = r"
offer: update APP
topic: <updates> [{_:words}] <known_app>|<known_app> [{_:words}] (<updates>|updated|upgraded)
hint: update|upgrade|updating|outdated|updated
hint: (update|upgrade) <known_app>
<to_latest> = to [its|it is] (latest|newest|new|next|current) [version|release|one]
(update|upgrade|patch) <app> [<to_latest>]
(bump|bring|get|move) <app> ([up] <to_latest>|up to date)
(install|apply|run|do|pull|grab) [latest|new|pending|available]
  (<named_app> (update|upgrade)|(update|upgrade) (for|of|on|to) <app>)
(install|get|pull|grab) (latest|newest|new) [version of] <named_app> [version]
(get|i want|i need|need) <app> (updated|upgraded)
<mind> (updating|upgrading) <app>
<app> needs (updating|upgrading|to be updated)
(go ahead with|go for|proceed with|kick off|start|get) <named_app> (update|upgrade)
(bump|bring|get|move|put) <app> (onto|on) (latest|newest|new) [version|release]
(there is (update|new version) (for|of) <app>|<app> (has (update|new version)|is (outdated|out of date)))
  [so] [go ahead and] (install|update|upgrade|apply) it
";
