use skerry_nodes::{Unread, WebHit};
use skerry_protocol::{Category, ErrorCode, Icon, Item, Problem};

use crate::{
    tools::{
        About, Context, Found, Serves, Tool, ToolError,
        service::{SEARXNG, listing},
    },
    words::{clipped, counted, quoted},
};

const ABOUT: About = About {
    name: "web_search",
    title: "Search the web for",
    description: "Search the web.",
    categories: &[Category::Search],
    serves: Serves::Archipelago,
    paged: true,
    example: "search the web for lightning fees",
    phrasings: include_str!("web.phrasings"),
};

const LONGEST_QUERY: usize = 300;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    query: String,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { query }: Args) -> Result<Found, ToolError> {
    let node = cx.reads(Category::Search)?;
    if query.trim().is_empty() {
        return Err(ToolError::Invalid("Say what to search the web for.".to_owned()));
    }
    if query.chars().count() > LONGEST_QUERY {
        let message =
            format!("A web search can be at most {LONGEST_QUERY} characters long. Use a few key words.");
        return Err(ToolError::Invalid(message));
    }
    cx.send_out(&query)?;
    let outside = cx.outside_to(format!("Search engines, through {}", cx.place())).await?;
    let results = node.search_web(&query, &outside).await.map_err(|unread| match unread {
        Unread::Service(outage) => {
            let message = format!("Web search needs SearXNG. {}", SEARXNG.sentence(&cx, outage));
            ToolError::Failed(Problem::new(ErrorCode::Node, message))
        }
        Unread::Node(error) => error.into(),
    })?;

    let (place, asked) = (cx.place(), quoted(&clipped(&query, 80)));
    let sentence = match results.hits.len() as u64 {
        0 if results.engines_failed => {
            format!("The search engines did not answer {place}. Check its network status, then try again.")
        }
        0 => format!("A web search through {place} found nothing for {asked}. Try other words."),
        count => format!("A web search through {place} found {} for {asked}.", counted(count, "result")),
    };
    Ok(listing(&cx, "Web search", sentence, results.hits.into_iter().map(item).collect(), Vec::new()))
}

fn item(hit: WebHit) -> Item {
    Item {
        icon: Some(Icon::Web),
        title: hit.title,
        detail: hit.summary,
        link: hit.link.map(String::from),
        ..Item::default()
    }
}
