use serde_json::json;
use skerry_nodes::{App, CatalogApp};
use skerry_protocol::{Badge, CardBody, Category, Icon, Item, Tone};
use skerry_store::name_key;

use crate::{
    app_names,
    tools::{About, Context, Found, Group, Serves, Tool, ToolError},
    words::{clipped, counted, echoed, listed, quoted},
};

const MOST_SHOWN: usize = 200;
const MOST_SUGGESTED: usize = 5;
/// Said in a search, but true of every entry.
const IDLE_WORDS: &[&str] = &["a", "all", "an", "and", "app", "apps", "for", "my", "the", "to"];

const ABOUT: About = About {
    name: "app_catalog",
    title: "Search the catalog for",
    description: "Search the apps that can be installed.",
    categories: &[Category::Apps],
    groups: &[Group::Apps],
    serves: Serves::Archipelago,
    paged: true,
    example: "show the app catalog",
    phrasings: PHRASINGS,
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    query: Option<String>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { query }: Args) -> Result<Found, ToolError> {
    let (catalog, installed) = tokio::try_join!(cx.reads(Category::Apps)?.catalog(), cx.apps()?.list())?;
    let catalog: Vec<_> = catalog.iter().map(CatalogApp::as_app).collect();
    let found = search(query.as_deref().unwrap_or_default(), &catalog);
    let place = cx.place();
    let fitting = query.map(|query| format!(" for {}", echoed(&query))).unwrap_or_default();
    if found.is_empty() {
        return Ok(Found::saying(format!(
            "The catalog on {place} has nothing{fitting}. It lists {} in all.",
            counted(catalog.len() as u64, "app")
        )));
    }

    let is_installed = |app: &App| installed.apps.iter().any(|other| other.id == app.id);
    let item = |app: &&App| Item {
        icon: Some(Icon::App),
        title: app.title.clone(),
        detail: Some(app.description.clone()).filter(|text| !text.is_empty()),
        value: app.version.clone(),
        badge: is_installed(app).then(|| Badge::new("Installed", Tone::Good)),
        actions: Vec::from_iter(
            (!is_installed(app)).then(|| cx.action("Install", "app_install", json!({ "app": app.id }))),
        ),
        ..Item::default()
    };
    let record = |app: &&App| {
        let state = if is_installed(app) { "installed" } else { "not installed" };
        let version = app.version.as_deref().unwrap_or("unknown");
        format!("{}: {}, version {version}, {state}. {}", app.id, app.title, app.description)
    };
    let (new, owned): (Vec<&App>, Vec<&App>) = found.iter().partition(|app| !is_installed(app));
    let ordered = || new.iter().chain(&owned);
    let body = CardBody::List {
        items: ordered().take(MOST_SHOWN).map(item).collect(),
        more: found.len().saturating_sub(MOST_SHOWN) as u32,
    };
    Ok(Found {
        sentence: format!(
            "The catalog on {place} has {}{fitting}: {} installed, {} not.",
            counted(found.len() as u64, "app"),
            owned.len(),
            new.len()
        ),
        card: Some(cx.card("App catalog", body, Vec::new())),
        records: ordered().map(record).collect(),
        show: None,
    })
}

/// Those that hold the most of the query's words, or else those whose name it misspells.
fn search<'a>(query: &str, catalog: &'a [App]) -> Vec<&'a App> {
    let query = query.to_lowercase();
    let words = query
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty() && !IDLE_WORDS.contains(word));
    let stems: Vec<_> = words
        .take(20)
        .map(|word| word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word))
        .collect();
    let score = |app: &App| {
        let text =
            format!("{} {} {} {}", app.id, app.title, app.aliases.join(" "), app.description).to_lowercase();
        stems.iter().filter(|stem| text.contains(*stem)).count()
    };
    match catalog.iter().map(score).max() {
        Some(0) if !stems.is_empty() => app_names::matching(&query, catalog),
        best => catalog.iter().filter(|app| Some(score(app)) == best).collect(),
    }
}

/// The refusal of a name that fits no app, with the nearest that the catalog has.
pub(super) fn not_listed(name: &str, place: &str, catalog: &[App]) -> ToolError {
    let name = clipped(name, 64);
    let mut nearest = search(&name, catalog);
    if nearest.is_empty() {
        let likeness = |app: &App| strsim::jaro_winkler(&name_key(&name), &name_key(&app.id));
        nearest = catalog.iter().collect();
        nearest.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
    }
    let ids: Vec<_> = nearest.iter().take(MOST_SUGGESTED).map(|app| &app.id).collect();
    let next = match ids.is_empty() {
        true => "It is empty at the moment; try again later".to_owned(),
        false => format!("Nearest: {}. Name one, or ask for the whole catalog", listed(&ids, MOST_SUGGESTED)),
    };
    ToolError::Invalid(format!("The catalog on {place} has no app called {}. {next}.", quoted(&name)))
}

const PHRASINGS: &str = r"
offer: show the app catalog
topic: catalog|catalogue|marketplace|app store|install
<catalog> = [app|apps] (catalog|catalogue|marketplace)|app store|appstore|store
<wanted> = {query:words-<glue>}
also: <apps>|app|else|other|new|more|browse|open|available|kind of|things|stuff
any: <catalog>
any: (can|could) (i|we|be) (install|installed|add|get)|(available|there) (to|for)
  (install|add|download|installation)|installable + what|which|<apps>
any: available (<apps>)|<apps> are available
(search|check|browse|look in|look through) <catalog> for <wanted> [app|apps]
(find|search for|look for|look up) <wanted> [app|apps] (in|on) <catalog>
(is|is there|are there [any]|any|do you have|anything (for|like)|is there anything (for|like)) <wanted>
  [app|apps] [available] (in|on) <catalog>
does <catalog> (have|carry|offer|include) [any|anything for] <wanted> [app|apps]
(is there|are there [any]|any|find|search for|got any) (app|apps) (for|to) <wanted>
  [(in|on) <catalog>|i can install]
(is there|are there [any]|any|find) <wanted> (app|apps) (i (can|could) install|available|to install)
is <wanted> available to install
(anything|is there anything|what is there|what is|got anything) (in|on) <catalog> (for|like) <wanted>
(is there|are there [any]|any) <wanted> (i|we) (can|could) (install|add)
what (can|could) i install for <wanted>
(any|are there any|is there) [good] <wanted> (app|apps) [available]
is <wanted> (installable|something i can install)
hint: available|want|get
";
