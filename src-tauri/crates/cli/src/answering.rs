//! Reads the answer to a question from the terminal. No prompt here ends as a confirmation's does.

use skerry_protocol::{Action, Author, Input, NONE_OF_THESE, Question, QuestionKind};

use crate::terminal::Terminal;

/// `None` if the owner leaves it unanswered.
pub async fn read(terminal: &Terminal, question: &Question) -> Option<Input> {
    let count = question.options.len();
    let takes_none = question.by != Author::Instant && question.kind != QuestionKind::YesNo;
    let leave =
        if takes_none { "0 for none of these, or press Enter to skip" } else { "or press Enter for none" };
    let prompt = match question.kind {
        QuestionKind::One | QuestionKind::YesNo if count == 0 => return None,
        QuestionKind::One | QuestionKind::YesNo => format!("Choose 1 to {count}, {leave}: "),
        QuestionKind::Several => format!("Choose any of 1 to {count} with spaces between, {leave}: "),
        QuestionKind::Text => "Type your answer, or press Enter to skip: ".to_owned(),
        QuestionKind::Item => "Type its name, or press Enter to skip: ".to_owned(),
    };
    loop {
        let line = terminal.ask(&prompt).await?;
        let line = Some(line.trim()).filter(|line| !line.is_empty())?;
        let input = match question.kind {
            QuestionKind::Text | QuestionKind::Item => Some(Input::answer(line)),
            _ if takes_none && line == "0" => Some(Input::answer(NONE_OF_THESE)),
            QuestionKind::One | QuestionKind::YesNo => {
                option(question, line).map(|option| option.input.clone())
            }
            QuestionKind::Several => several(question, line),
        };
        if input.is_some() {
            return input;
        }
    }
}

/// By its number or its label.
fn option<'a>(question: &'a Question, word: &str) -> Option<&'a Action> {
    let numbered = || question.options.get(word.trim_end_matches('.').parse::<usize>().ok()?.checked_sub(1)?);
    numbered().or_else(|| question.options.iter().find(|option| option.label.eq_ignore_ascii_case(word)))
}

fn several(question: &Question, line: &str) -> Option<Input> {
    let words = line.split([' ', ',']).filter(|word| !word.is_empty());
    let chosen: Vec<_> = words.map(|word| option(question, word)).collect::<Option<_>>()?;
    let in_order = question.options.iter().filter(|option| chosen.contains(option));
    let labels: Vec<_> = in_order.map(|option| option.label.as_str()).collect();
    (!labels.is_empty()).then(|| Input::answer(labels.join("\n")))
}
