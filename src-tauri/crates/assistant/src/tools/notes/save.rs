use skerry_protocol::{Category, Fact};

use crate::{
    check_note,
    tools::{About, Context, Group, Operation, Output, Plan, Serves, Tool, ToolError},
    words::quoted,
};

const ABOUT: About = About {
    name: "note_save",
    title: "Save the note",
    description: "Save a new note.",
    categories: &[Category::Notes],
    groups: &[Group::Library],
    serves: Serves::AnyNode,
    paged: false,
    example: "make a note: replace the fan",
    phrasings: PHRASINGS,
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

const PHRASINGS: &str = r"
offer: make a note: replace the fan
topic: <notes>|jot|remember|write down|write (that|this|it) down
<take_note> = (make|take|save|add|create|write|leave|jot|jot down|write down|put) [new|quick|this]
  (note|memo) [to self|for later]|(new|quick) note|note [to self|down]|memo|(jot|write|note) [this|that] down
  |(add|save|put) [this] (to|in) notes|save [this] as note|remember [this]
# With no colon to mark where the note begins, these may be meant for Skerry rather than for the note.
<not_dictated> = if|unless|once|when|whenever|as soon as|<retraction>|<secret>|no $
  |(and|then) (then|restart|stop|tell|show|send)|(that|this|it|those|them|later|tomorrow|down) $|<asking>
  |steps|instructions|summary|everything|time (i|we|<known_app>)
<dictated> = {title:headline} {text:rest-<not_dictated>}
<take_note> [that|saying] : {title:headline} {text:rest}
(<take_note> (that|saying|that says|which says|to say|reading)
  |(make|take|save|add|leave|write) [quick] note to|note to self|(jot|write|note) down !) <dictated>
((make|take|save|add|create|write|new|quick) note|note to self) , <dictated>
(add|save|put|write) {text:words-<not_dictated>} @title=Note (to|in|into|as) <notes>
";
