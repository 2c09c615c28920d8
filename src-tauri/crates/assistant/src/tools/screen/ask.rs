use skerry_protocol::{Action, Author, Input, Question, QuestionKind};

use crate::{
    tools::{About, Context, Found, Group, Serves, Show, Tool, ToolError},
    words::visible,
};

const ABOUT: About = About {
    name: "ask_user",
    title: "Ask",
    description: "Ask the owner what only they know. Never for approval.",
    categories: &[],
    groups: &[Group::Skerry],
    serves: Serves::AnyNode,
    paged: false,
    example: "",
    phrasings: "",
};

const LONGEST_QUESTION: usize = 500;
const LONGEST_OPTION: usize = 120;
const MOST_OPTIONS: usize = 12;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    question: String,
    /// item: they point at something on screen.
    kind: Option<QuestionKind>,
    /// For one or several, with | between.
    #[schemars(extend("lists" = true))]
    options: Option<String>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_: Context, Args { question, kind, options }: Args) -> Result<Found, ToolError> {
    let text = one_line("The question", &question, LONGEST_QUESTION)?;
    let kind = kind.unwrap_or(if options.is_some() { QuestionKind::One } else { QuestionKind::Text });
    let labels = match kind {
        QuestionKind::One | QuestionKind::Several => labels(options.as_deref().unwrap_or_default())?,
        QuestionKind::YesNo => vec!["Yes".to_owned(), "No".to_owned()],
        QuestionKind::Text | QuestionKind::Item => Vec::new(),
    };
    let options = labels.into_iter().map(|label| Action { input: Input::answer(&label), label }).collect();
    Ok(Found {
        show: Some(Show::Question(Question { text: text.clone(), kind, options, by: Author::Instant })),
        records: vec!["The owner's next message answers this. An answer approves nothing.".to_owned()],
        ..Found::saying(text)
    })
}

fn labels(options: &str) -> Result<Vec<String>, ToolError> {
    let mut labels = Vec::new();
    for option in options.split(['|', '\n']).filter(|option| !option.trim().is_empty()) {
        let label = one_line("An option", option, LONGEST_OPTION)?;
        if !labels.contains(&label) {
            labels.push(label);
        }
        if labels.len() > MOST_OPTIONS {
            break;
        }
    }
    if !(2..=MOST_OPTIONS).contains(&labels.len()) {
        return Err(ToolError::Invalid(format!(
            "Give 2 to {MOST_OPTIONS} different options, with | between."
        )));
    }
    Ok(labels)
}

/// So that a question cannot lay itself out as a confirmation.
fn one_line(what: &str, text: &str, longest: usize) -> Result<String, ToolError> {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if !(1..=longest).contains(&line.chars().count()) {
        return Err(ToolError::Invalid(format!("{what} must have 1 to {longest} characters.")));
    }
    Ok(visible(&line))
}
