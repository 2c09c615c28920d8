use skerry_protocol::{
    CardBody, Category,
    reading::{Extract, Spot},
};

use super::{NO_FOLDERS, citations, read_file, refusal, up_from};
use crate::{
    tools::{About, Context, Found, Group, Serves, Tool, ToolError, text_pages},
    words::{counted, echoed},
};

const ABOUT: About = About {
    name: "file_read",
    title: "Read",
    description: "Read a document. Cite it with the link given.",
    categories: &[Category::Files],
    groups: &[Group::Library, Group::Collections],
    serves: Serves::AnyNode,
    paged: false,
    example: "read Documents/notes.txt",
    phrasings: PHRASINGS,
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
    let document = files.document(&path).await.map_err(refusal)?;
    let Extract { text, marks, gaps } = match cx.indexed_text(&document).await {
        Ok(Some(indexed)) => indexed,
        // The file itself is the truth, so an index that fails costs only time.
        Ok(None) | Err(_) => files.read(&document).await.map_err(refusal)?,
    };
    let (is_article, path) = (document.is_article(), document.path);
    let file = format!("{} on {}", echoed(&path.text), cx.place());
    if text.is_empty() {
        return Ok(Found::saying(format!("{file} is empty.")));
    }
    let offset = offset.unwrap_or(0) as usize;
    let length = text.chars().count() as u32;
    let has = format!("{file} has {}", counted(length.into(), "character"));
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
    let sentence = gaps.iter().fold(sentence, |sentence, gaps| format!("{sentence} {gaps}"));
    let spot = Spot::of_line(&marks, text[..start].matches('\n').count() as u32);
    let citation = citations::citation(&cx, &path.text, offset as u32, spot, String::new());
    let source = format!("Source: {}", citations::link(path.name(), &citation));
    let page = text_pages::records(&format!("{sentence}\n{source}"), rest, offset);
    let records = [source].into_iter().chain(page).collect();

    let more = next_after(shown).and_then(|next| read_file(&cx, "More", &path, Some(next)));
    let actions = more.into_iter().chain(up_from(&cx, &path).filter(|_| !is_article)).collect();
    let card = cx.card(
        &path.text,
        CardBody::Document { text: shown.to_owned(), citation: citation.into(), length, gaps },
        actions,
    );
    Ok(Found { sentence, card: Some(card), records, show: None })
}

const PHRASINGS: &str = r"
offer: read Documents/notes.txt
topic: {_:file}|contents|readme
hint: read|summarize|summarise|file
<path> = [file] [called|named] {path:file-<not_a_name>} [file]
(read|read out|open|open up|cat|show|display|view|print|print out|pull up|let see|what is (in|inside)
  |[<show>|read] (contents|text) of|<show> what is in) <path>
what does <path> (say|contain)
";
