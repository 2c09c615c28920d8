use skerry_protocol::{CardBody, Icon, Item};

use super::{card, read_button};
use crate::{
    manual::{self, Hit, Page},
    tools::{About, Context, Found, Group, Serves, Tool, ToolError},
    words::{clipped, counted, echoed},
};

const ABOUT: About = About {
    name: "help_search",
    title: "Search the manual for",
    description: "Search Skerry's manual.",
    categories: &[],
    // Any request may turn out to be about Skerry itself.
    groups: &Group::ALL,
    serves: Serves::AnyNode,
    paged: false,
    example: "show the manual",
    phrasings: PHRASINGS,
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
    let asked = echoed(&query);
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

const PHRASINGS: &str = r"
offer: show the manual
<manual> = [skerry [is]|your] [user] (manual|documentation|handbook|help (pages|docs))|user guide
  |(skerry [is]|your) (docs|help)
topic: <manual>|what can (you|skerry) do
hint: how (do|can|to)|help
[<show>|open|i need|need] (help|<manual>)
what (else can|can|do) (you|skerry) (do|help [with]) [for]
what (can|should) i (ask|say|do) [you|skerry|here|with (you|skerry)]
(how (does|do) (skerry|this|this app|you) work|how (do i|to) use (skerry|this|this app|you)|what is skerry)
[<show>|what are] [your|available] commands
(search|check|look in) (<manual>|help) (for|about|on) {query:rest}
(search for|look up|find) {query:words} in (<manual>|help)
what (does|do) <manual> say (about|on) {query:rest}
(help|<manual>) (on|about) {query:words}
# A `question` is searched for only if the manual covers it. A model does better with the rest.
<involved> = and|or|but|<condition>|<secret>
(how (do|can|would|should) (i|we|you)|[<show>] how to|where (do|can) (i|we)|help with) {question:words-<involved>}
how (does|do) {question:words-<involved>} work
";
