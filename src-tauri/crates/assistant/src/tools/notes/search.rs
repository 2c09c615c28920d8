use serde_json::json;
use skerry_protocol::{CardBody, Category, Icon, Item, Note};

use crate::{
    tools::{About, Context, Found, Group, Serves, Tool, ToolError},
    words::{clipped, counted, echoed},
};

const ABOUT: About = About {
    name: "notes_search",
    title: "Search notes for",
    description: "List or search the owner's notes.",
    categories: &[Category::Notes],
    groups: &[Group::Library],
    serves: Serves::AnyNode,
    paged: true,
    example: "show my notes",
    phrasings: PHRASINGS,
};

const MOST_SHOWN: usize = 100;
const PREVIEW_CHARS: usize = 160;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    query: Option<String>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { query }: Args) -> Result<Found, ToolError> {
    let notes = cx.notes(query.as_deref().unwrap_or_default())?;
    let with = query.map(|query| format!(" with {}", echoed(&query))).unwrap_or_default();
    if notes.is_empty() {
        return Ok(Found::saying(format!(
            "You have no notes{with} for {}. Say \"make a note: …\" to add one.",
            cx.place()
        )));
    }
    let item = |note: &Note| Item {
        icon: Some(Icon::Note),
        title: note.title.clone(),
        detail: Some(preview(note)),
        at: Some(note.changed_at),
        actions: vec![cx.action("Read", "note_read", json!({ "id": note.id }))],
        ..Item::default()
    };
    let body = CardBody::List {
        items: notes.iter().take(MOST_SHOWN).map(item).collect(),
        more: notes.len().saturating_sub(MOST_SHOWN) as u32,
    };
    Ok(Found {
        sentence: format!("You have {}{with} for {}.", counted(notes.len() as u64, "note"), cx.place()),
        card: Some(cx.card("Notes", body, Vec::new())),
        records: notes
            .iter()
            .map(|note| format!("id {}, {}: {}", note.id, note.title, preview(note)))
            .collect(),
        show: None,
    })
}

fn preview(note: &Note) -> String {
    clipped(&note.text.split_whitespace().take(PREVIEW_CHARS).collect::<Vec<_>>().join(" "), PREVIEW_CHARS)
}

const PHRASINGS: &str = r"
offer: show my notes
topic: <notes>|wrote|jotted|noted|write down|written
<not_noted> = <condition>|<secret>|and|then|<notes>
<about> = (about|on|for|regarding|mentioning|with|containing|re|called|titled|named|that (mention|mentions))
  {query:words-<not_noted>}
any: notes|memos ~ saved|<recent>|read|written|taken|made|stored|kept|back
(<show>|find|search [for|in|through]|look (for|in|through|up)|open|read|where is
  |(do i have|have i got|got|is there|are there) [any|anything in]|any|anything in|what (is in|are)|what
  |which|did i (make|leave|save|write|take) [any]) <notes> [do i have|i (have|made|wrote|left|saved)] <about>
notes <about>
(search notes|grep notes) {query:words-<not_a_name>}
(find|search for|look for|look up|is there anything (about|on)|anything (about|on)) {query:words-<not_noted>}
  in notes
(what did i|did i|what have i) (write|note|jot|written|noted|jotted) [anything|something] [down] [anything]
  <about> [in notes]
what (do|does) <notes> (say <about>|<about> say)
(find|show|open|read|pull up|where is) {query:words-<not_a_name>} <notes>
";
