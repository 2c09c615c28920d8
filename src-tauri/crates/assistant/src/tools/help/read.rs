use skerry_protocol::CardBody;

use super::{card, read_button};
use crate::{
    manual,
    tools::{About, Context, Found, Group, Serves, Tool, ToolError, text_pages},
    words::echoed,
};

const ABOUT: About = About {
    name: "help_read",
    title: "Read the manual at",
    description: "Read a page of Skerry's manual.",
    categories: &[],
    groups: &[Group::Skerry],
    serves: Serves::AnyNode,
    paged: false,
    example: "read the manual page security",
    phrasings: PHRASINGS,
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    page: String,
    offset: Option<u32>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run).for_tokens_too()
}

async fn run(_: Context, Args { page: address, offset }: Args) -> Result<Found, ToolError> {
    let (page, section) = manual::find(&address).ok_or_else(|| {
        let names: Vec<_> = manual::pages().iter().map(|page| page.name).collect();
        let asked = echoed(&address);
        ToolError::Invalid(format!("The manual has no page {asked}. Choose from {}.", names.join(", ")))
    })?;
    let (title, markdown, actions) = match section {
        Some(section) => {
            (page.title_of(section), section.markdown, vec![read_button("Whole page", page.name)])
        }
        None => (page.title.clone(), page.markdown, Vec::new()),
    };
    let offset = offset.unwrap_or(0) as usize;
    let rest: String = markdown.chars().skip(offset).collect();
    if rest.is_empty() && offset > 0 {
        return Err(ToolError::Invalid(format!(
            "Offset {offset} is past the page's end. Give a smaller one."
        )));
    }
    let sentence = format!("From the manual: {title}.");
    Ok(Found {
        records: text_pages::records(&sentence, &rest, offset),
        // A later offset is for a model: the owner has the whole text from the first call.
        card: card(
            title,
            CardBody::Manual { page: page.name.to_owned(), markdown: markdown.to_owned() },
            actions,
        )
        .filter(|_| offset == 0),
        sentence,
        show: None,
    })
}

const PHRASINGS: &str = r"
hint: <manual>
[<show>|read|open] (manual|help) page [on|about|for] {page:words}
";
