use skerry_nodes::{FoundFiles, SearchGap};
use skerry_protocol::Category;

use super::{NO_FOLDERS, in_sentence, list_body, record, refusal, tally};
use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "files_search",
    title: "Find files named",
    description: "Find files by name.",
    categories: &[Category::Files],
    serves: Serves::AnyNode,
    paged: true,
    example: "find files named invoice",
    phrasings: include_str!("search.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    query: String,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { query }: Args) -> Result<Found, ToolError> {
    let Some(files) = cx.files()? else { return Ok(Found::saying(NO_FOLDERS)) };
    let FoundFiles { items, gap } = files.search(&query, cx.by_owner()).await.map_err(refusal)?;
    let caveat = match gap {
        None => "",
        Some(SearchGap::CutShort) => {
            " The search was cut short, so there may be more. Give more of the name, or list a folder."
        }
        Some(SearchGap::UnreadableFolder) => " Some folders could not be read, so there may be more.",
    };
    let found = if items.is_empty() { "nothing".to_owned() } else { tally(&items) };
    let query = in_sentence(&query);
    Ok(Found {
        sentence: format!("Found {found} on {} with {query} in the name.{caveat}", cx.place()),
        card: (!items.is_empty())
            .then(|| cx.card(format!("Files named {query}"), list_body(&cx, &items, true), Vec::new())),
        records: items.iter().map(record).collect(),
        show: None,
    })
}
