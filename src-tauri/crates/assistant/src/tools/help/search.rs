use skerry_protocol::{CardBody, Icon, Item};

use super::{card, read_button};
use crate::{
    manual::{self, Hit, Page},
    tools::{About, Context, Found, Serves, Tool, ToolError},
    words::{clipped, counted, quoted},
};

const ABOUT: About = About {
    name: "help_search",
    title: "Search the manual for",
    description: "Search Skerry's manual.",
    categories: &[],
    serves: Serves::AnyNode,
    paged: false,
    example: "show the manual",
    phrasings: include_str!("search.phrasings"),
};

const MOST_HITS: usize = 5;
const PREVIEW_CHARS: usize = 200;
/// Enough to answer from, since most tool groups have no room for `help_read`.
const EXCERPT_CHARS: usize = 600;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    query: Option<String>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run).for_tokens_too()
}

async fn run(_: Context, Args { query }: Args) -> Result<Found, ToolError> {
    let Some(query) = query else {
        let pages = counted(manual::pages().len() as u64, "page");
        return Ok(contents(format!("The manual has {pages}. \"Tools\" lists all that Skerry can do.")));
    };
    let mut hits = manual::search(manual::pages(), &query);
    hits.truncate(MOST_HITS);
    let asked = quoted(&clipped(&query, 80));
    let Some(best) = hits.first() else {
        return Ok(contents(format!("The manual has nothing on {asked}. These are its pages.")));
    };
    let item = |hit: &Hit| item(hit.page.title_of(hit.section), hit.passage, &hit.page.address(hit.section));
    Ok(Found {
        sentence: format!(
            "The nearest part of the manual to {asked} is {}.",
            best.page.title_of(best.section)
        ),
        card: card(
            "Manual".to_owned(),
            CardBody::List { items: hits.iter().map(item).collect(), more: 0 },
            Vec::new(),
        ),
        records: hits.iter().map(excerpt).collect(),
        show: None,
    })
}

fn contents(sentence: String) -> Found {
    let items =
        manual::pages().iter().map(|page| item(page.title.clone(), page.opening(), page.name)).collect();
    let record = |page: &Page| format!("page {}: {}", page.name, page.title);
    Found {
        sentence,
        card: card("Manual".to_owned(), CardBody::List { items, more: 0 }, Vec::new()),
        records: manual::pages().iter().map(record).collect(),
        show: None,
    }
}

fn item(title: String, passage: &str, address: &str) -> Item {
    Item {
        icon: Some(Icon::Manual),
        title,
        detail: (!passage.is_empty()).then(|| clipped(passage, PREVIEW_CHARS)),
        actions: vec![read_button("Read", address)],
        ..Item::default()
    }
}

/// The fitting passage, and what follows it.
fn excerpt(hit: &Hit) -> String {
    let passages = hit.section.passages.iter().map(String::as_str);
    let text = passages.skip_while(|passage| *passage != hit.passage).collect::<Vec<_>>().join(" ");
    format!("page {}: {}", hit.page.address(hit.section), clipped(&text, EXCERPT_CHARS))
}
