use skerry_protocol::{CardBody, Category};

use crate::{
    tools::{About, Context, Found, Group, Serves, Tool, ToolError, text_pages},
    words::quoted,
};

const ABOUT: About = About {
    name: "note_read",
    title: "Read note",
    description: "Read one note.",
    categories: &[Category::Notes],
    groups: &[Group::Library],
    serves: Serves::AnyNode,
    paged: true,
    example: "read note 1",
    phrasings: PHRASINGS,
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    id: u32,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { id }: Args) -> Result<Found, ToolError> {
    let note = cx.note(id.into())?;
    Ok(Found {
        sentence: format!("Note {id} for {}, {}.", cx.place(), quoted(&note.title)),
        records: text_pages::short_lines(&note.text),
        card: Some(cx.card(note.title, CardBody::Text { text: note.text }, Vec::new())),
        show: None,
    })
}

const PHRASINGS: &str = r"
topic: <notes>
[<show>|read|read out|open|what is in|what is] note [number|no] {id:number}
what does note [number] {id:number} say
";
