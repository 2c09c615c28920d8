use serde_json::json;
use skerry_nodes::CatalogApp;
use skerry_protocol::{AppState, Category, Change, ErrorCode, Fact, Problem};

use super::{AppArgs, catalog::not_listed, change, condition};
use crate::{
    tools::{About, Context, Found, Group, Operation, Output, Plan, Serves, Tool, ToolError},
    words::quoted,
};

const ABOUT: About = About {
    name: "app_install",
    title: "Install",
    description: "Install an app from the catalog.",
    categories: &[Category::Apps],
    groups: &[Group::Apps],
    serves: Serves::Archipelago,
    paged: false,
    example: "install gitea",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::write(ABOUT, plan)
}

async fn plan(cx: Context, AppArgs { app: name }: AppArgs) -> Result<Output, ToolError> {
    let (reads, place) = (cx.reads(Category::Apps)?, cx.place());
    let (catalog, installed) = tokio::try_join!(reads.catalog_fresh(), cx.apps()?.list_fresh())?;
    if !installed.complete {
        let message = format!(
            "The node is still finding its apps, so Skerry cannot tell what {place} has. Try again in a minute."
        );
        return Err(Problem::new(ErrorCode::Busy, message).into());
    }
    let installed = installed.apps;
    let listed: Vec<_> = catalog.iter().map(CatalogApp::as_app).collect();
    let is_installed = |id: &str| installed.iter().any(|app| app.id == id);
    let known: Vec<_> =
        installed.iter().chain(listed.iter().filter(|app| !is_installed(&app.id))).cloned().collect();
    let app =
        cx.pick(&name, &skerry_nodes::AppList { apps: known, complete: true }).map_err(
            |error| match error {
                ToolError::Invalid(_) => not_listed(&name, place, &listed),
                several => several,
            },
        )?;

    let is_retry = app.state == AppState::Stopped && reads.install_failed(&app).await?;
    if matches!(app.state, AppState::Installing | AppState::Removing) {
        return Err(change::busy(&app));
    }
    if is_installed(&app.id) && !is_retry {
        return Ok(Output::Found(Found::saying(format!(
            "{} is already installed on {place} and is {}, so nothing was changed.",
            app.title,
            condition(&app)
        ))));
    }
    let entry = catalog
        .into_iter()
        .find(|entry| entry.id == app.id)
        .ok_or_else(|| not_listed(&name, place, &listed))?;
    let values = [("Version", entry.version.as_deref()), ("Image", entry.image())];
    Ok(Output::Plan(Plan {
        verb: "Install",
        subject: app.title.clone(),
        changes: vec![Change {
            what: change::named(&app),
            from: if is_retry { "An earlier install failed" } else { "Not installed" }.to_owned(),
            to: "Installed and running".to_owned(),
        }],
        values: values
            .map(|(label, value)| Fact::new(label, value.map_or("Not given".to_owned(), quoted)))
            .to_vec(),
        consequences: reads.install_consequences(&entry, &installed)?,
        if_not_done: vec![
            cx.action("Apps", "apps_list", json!({})),
            cx.action("Disk space", "disk_status", json!({})),
        ],
        undo: None,
        operation: Operation::Install(entry),
    }))
}

const PHRASINGS: &str = r"
offer: install APP
topic: install|installing|deploy
hint: add|set up|setup
<from_catalog> = (from|in|off) (catalog|catalogue|[app] store|marketplace)
<onto> = (to|onto|on) (<machine>|here|<apps>)
(install|set up|setup|deploy|download and install) <app> [<from_catalog>] [<onto>]
(add|put|throw|load|get|stick) <named_app> <onto>
(add|download) <named_app> [<from_catalog>]
(get|grab) <named_app> <from_catalog>
(get|i want|i need|i would like|need|want) <named_app> (installed|set up|added)
set <app> up
(hook|set) [us] up with <named_app>
(i want|i would like) to (run|have|get|host) <named_app> <onto>
<mind> (installing|adding|setting up) <app>
(i want|i would like|can i (get|have)|get) <named_app> <onto>
give <named_app> (try|go|spin) , install it
";
