use skerry_nodes::FileText;
use skerry_protocol::{CardBody, Category};

use super::{NO_FOLDERS, in_sentence, read_file, refusal, up_from};
use crate::{
    tools::{About, Context, Found, Serves, Tool, ToolError, text_pages},
    words::counted,
};

const ABOUT: About = About {
    name: "file_read",
    title: "Read",
    description: "Read a text file.",
    categories: &[Category::Files],
    serves: Serves::AnyNode,
    paged: false,
    example: "read Documents/notes.txt",
    phrasings: include_str!("read.phrasings"),
};

const CARD_CHARS: usize = 20_000;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    path: String,
    offset: Option<u32>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { path, offset }: Args) -> Result<Found, ToolError> {
    let files = cx.files()?.ok_or_else(|| ToolError::Invalid(NO_FOLDERS.to_owned()))?;
    let FileText { path, text } = files.read(&path).await.map_err(refusal)?;
    let file = format!("{} on {}", in_sentence(&path.text), cx.place());
    if text.is_empty() {
        return Ok(Found::saying(format!("{file} is empty.")));
    }
    let offset = offset.unwrap_or(0) as usize;
    let has = format!("{file} has {}", counted(text.chars().count() as u64, "character"));
    let Some((start, _)) = text.char_indices().nth(offset) else {
        return Err(ToolError::Invalid(format!(
            "{has}, so offset {offset} is past its end. Give a smaller one."
        )));
    };
    let rest = &text[start..];
    let next_after = |page: &str| (page.len() < rest.len()).then(|| offset + page.chars().count());

    let shown = text_pages::leading(rest, CARD_CHARS, '\n');
    let sentence = match (offset, next_after(shown)) {
        (0, None) => format!("{has}."),
        (0, Some(_)) => format!("{has}; this is the start."),
        _ => format!("{has}; this is from offset {offset}."),
    };
    let records = text_pages::records(&sentence, rest, offset);

    let more = next_after(shown).and_then(|next| read_file(&cx, "More", &path, Some(next)));
    let actions = more.into_iter().chain(up_from(&cx, &path)).collect();
    let card = cx.card(&path.text, CardBody::Text { text: shown.to_owned() }, actions);
    Ok(Found { sentence, card: Some(card), records, show: None })
}
