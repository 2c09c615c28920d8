use skerry_protocol::{Category, Fact};

use crate::{
    check_note,
    tools::{About, Context, Operation, Output, Plan, Serves, Tool, ToolError},
    words::quoted,
};

const ABOUT: About = About {
    name: "note_save",
    title: "Save the note",
    description: "Save a new note.",
    categories: &[Category::Notes],
    serves: Serves::AnyNode,
    paged: false,
    example: "make a note: replace the fan",
    phrasings: include_str!("save.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    title: String,
    text: String,
}

pub fn tool() -> Tool {
    Tool::write(ABOUT, plan)
}

async fn plan(_: Context, Args { title, text }: Args) -> Result<Output, ToolError> {
    check_note(&title, &text).map_err(|problem| ToolError::Invalid(problem.message))?;
    let was_scrubbed = [&title, &text].iter().any(|part| part.contains(skerry_scrub::REDACTED));
    Ok(Output::Plan(Plan {
        verb: "Save",
        subject: "a new note".to_owned(),
        changes: Vec::new(),
        values: vec![Fact::new("Title", quoted(&title)), Fact::new("Text", quoted(&text))],
        consequences: Vec::from_iter(
            was_scrubbed
                .then(|| "What looked like a secret has been left out: notes never hold one.".to_owned()),
        ),
        if_not_done: Vec::new(),
        undo: None,
        operation: Operation::Note { title: title.trim().to_owned(), text },
    }))
}
