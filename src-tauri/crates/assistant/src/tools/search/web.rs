use skerry_nodes::{Unread, WebHit};
use skerry_protocol::{Category, ErrorCode, Icon, Item, Problem};

use crate::{
    tools::{
        About, Context, Found, Group, Serves, Tool, ToolError,
        service::{SEARXNG, listing},
    },
    words::{counted, echoed},
};

const ABOUT: About = About {
    name: "web_search",
    title: "Search the web for",
    description: "Search the web.",
    categories: &[Category::Search],
    groups: &[Group::Library, Group::General, Group::Bitcoin, Group::Network, Group::Skerry],
    serves: Serves::Archipelago,
    paged: true,
    example: "search the web for lightning fees",
    phrasings: PHRASINGS,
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

    let (place, asked) = (cx.place(), echoed(&query));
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

const PHRASINGS: &str = r#"
offer: search the web for lightning fees
topic: google|web|look up|lookup|news|price|weather|worth
hint: online|internet|search|what (is|are) (a|an)|explain|who (is|was)|better than|best|vs|support
  |alternative|recommend|difference|help|how (do|does|to)
<web> = web|internet|net|online|google|searxng|searx|duckduckgo
<follow_up> = (and|then) (then|tell|save|summarize|summarise|install|restart|compare|write|make|send|note|set
  |update)
<query> = {query:rest-<follow_up>}
<topic> = {query:words-<follow_up>}
(search|look|check|query) [on] <web> (for|about|on) <query>
(search [on] <web>|web search|websearch|internet search|look up online|look online|ask (google|internet|web))
  [for] <query>
(do|run) [quick] (web|internet|google|online|searxng) search (for|on|about) <query>
(use|ask) (searxng|searx) to (search [for]|look up|find) <query>
(search [for]|look up|lookup|find|look for|research|look) <topic> [up] (online|(on|using|with|via) <web>)
# "google is down" and "google it" name nothing to search for.
<not_a_query> = <follow_up>|(it|that|this|dns|down|up|slow) $
  |(my|our) (<files>|<notes>|<secret>|<wallet>|balance|ip|transactions)
(google|duckduckgo|ddg|look up|lookup) [for] {query:rest-<not_a_query>}
(do|run) [quick] search (for|on|about) {query:rest-<not_a_query>}
what does <web> say about <query>
see what <web> (says|has) (about|on) <query>
"#;
