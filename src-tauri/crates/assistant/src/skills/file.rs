//! Reads a `SKILL.md`: YAML front matter, then the manual. Keys that only other programs know are ignored.

use std::{fs, path::Path};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use serde_saphyr::{Spanned, UserMessageFormatter};
use skerry_protocol::{SkillAction, SkillField, SkillInfo};

use super::form;
use crate::{
    tools,
    words::{clipped, quoted, visible},
};

const MOST_BYTES: usize = 32 * 1024;
const LONGEST_NAME: usize = 64;
const LONGEST_DESCRIPTION: usize = 1024;
const LONGEST_LABEL: usize = 120;
/// With `ask_user` and `read_chat`, as many as a local model can take.
const MOST_TOOLS: usize = 10;
const FENCE: &str = "---";

#[derive(Debug, Clone, PartialEq)]
pub struct Skill {
    pub info: SkillInfo,
    /// The whole file, with plain line ends.
    pub text: String,
    pub(crate) manual: String,
    /// Empty for text, or for all the fields of its action.
    pub(crate) outputs: Vec<SkillField>,
}

type Entry = Option<Spanned<Value>>;

#[derive(Deserialize)]
struct FrontMatter {
    name: Entry,
    description: Entry,
    title: Entry,
    placeholder: Entry,
    outputs: Entry,
    tools: Entry,
    action: Entry,
}

/// The error is the reason, as a sentence.
pub(super) fn skill_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let unreadable = |error| format!("It cannot be read ({error}). Check its permissions.");
    let about = fs::metadata(path).map_err(unreadable)?;
    if !about.is_file() {
        return Err("It is not an ordinary file. Put a text file in its place.".to_owned());
    }
    // UTF-16 takes twice the room.
    if about.len() > 2 * MOST_BYTES as u64 {
        return Err(too_large());
    }
    fs::read(path).map_err(unreadable)
}

/// A byte-order mark may say that it is UTF-16.
pub fn read_skill_file(path: &Path) -> Result<String, String> {
    match encoding_rs::UTF_8.decode(&skill_bytes(path)?) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
            Err(at(line.unwrap_or(0) as u64 + 1, "This is not UTF-8. Save the file as UTF-8."))
        }
    }
}

impl Skill {
    /// `folder` is the one that it lies in, if any. The error starts with the line at fault.
    pub fn parse(text: &str, folder: Option<&str>) -> Result<Self, String> {
        if text.len() > MOST_BYTES {
            return Err(too_large());
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let (yaml, manual) = split(&text)?;
        // Or the choices `on` and `off` would be read as true and false.
        let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
        let front: FrontMatter = serde_saphyr::from_str_with_options(&yaml, options).map_err(|error| {
            let said = error.render_with_formatter(&UserMessageFormatter);
            let what = visible(&clipped(said.split(" at line ").next().unwrap_or(&said), 200));
            let line = error.location().map_or(1, |place| place.line());
            at(line, &format!("The front matter is not valid YAML ({what})."))
        })?;

        let missing = |key| at(1, &format!("The front matter needs a `{key}`."));
        let name = read(front.name, |value| name(value, folder))?.ok_or_else(|| missing("name"))?;
        let description = read(front.description, |value| line("description", value, LONGEST_DESCRIPTION))?;
        let action = read(front.action, action)?.unwrap_or_default();
        let outputs = read(front.outputs, |value| outputs(value, &action))?.unwrap_or_default();
        let info = SkillInfo {
            title: read(front.title, |value| line("title", value, LONGEST_LABEL))?
                .unwrap_or_else(|| form::in_words(&name)),
            description: description.ok_or_else(|| missing("description"))?,
            placeholder: read(front.placeholder, |value| line("placeholder", value, LONGEST_LABEL))?
                .unwrap_or_default(),
            tools: read(front.tools, tool_names)?.unwrap_or_default(),
            name,
            action,
            own: true,
        };
        Ok(Self { info, manual, outputs, text })
    }
}

/// The YAML keeps its place among empty lines, so that its line numbers are the file's.
fn split(text: &str) -> Result<(String, String), String> {
    let lines: Vec<_> = text.lines().collect();
    let is_fence = |line: &&str| line.trim_end() == FENCE;
    let start = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or(0);
    let fault = |what| at(start as u64 + 1, what);
    if !lines.get(start).is_some_and(is_fence) {
        return Err(fault(
            "The file must start with a line of three hyphens, then its `name` and `description`.",
        ));
    }
    let rest = &lines[start + 1..];
    let end = rest.iter().position(is_fence);
    let end =
        end.ok_or_else(|| fault("The front matter that starts here has no closing line of three hyphens."))?;
    let yaml = "\n".repeat(start + 1) + &rest[..end].join("\n") + "\n";
    Ok((yaml, rest[end + 1..].join("\n").trim().to_owned()))
}

fn read<T>(entry: Entry, take: impl FnOnce(Value) -> Result<T, String>) -> Result<Option<T>, String> {
    let Some(Spanned { value, referenced, .. }) = entry.filter(|entry| !entry.value.is_null()) else {
        return Ok(None);
    };
    take(value).map(Some).map_err(|fault| at(referenced.line(), &fault))
}

fn name(value: Value, folder: Option<&str>) -> Result<String, String> {
    let name = line("name", value, LONGEST_NAME)?;
    let is_word =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() && !c.is_uppercase());
    if !name.split('-').all(is_word) {
        return Err("The `name` takes small letters and digits, with hyphens between words.".to_owned());
    }
    match folder {
        Some(folder) if folder != name => {
            Err(format!("The `name` must be its folder's, {}.", quoted(folder)))
        }
        _ => Ok(name),
    }
}

fn line(key: &str, value: Value, longest: usize) -> Result<String, String> {
    let text = form::as_text(&value).map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    text.filter(|text| (1..=longest).contains(&text.chars().count()))
        .ok_or_else(|| format!("The `{key}` must be text of 1 to {longest} characters."))
}

fn action(value: Value) -> Result<SkillAction, String> {
    let hint = "The `action` is copy, fill, { call: TOOL } or { save: preferences, playlist or skill }";
    let action = typed(value, hint)?;
    if let SkillAction::Call(name) = &action
        && !tools::find(name).is_some_and(|tool| tool.writes())
    {
        let writes: Vec<_> =
            tools::all().iter().filter(|tool| tool.writes()).map(|tool| tool.about.name).collect();
        return Err(format!("A skill cannot call {}. Choose from {}.", named(name), writes.join(", ")));
    }
    Ok(action)
}

fn outputs(value: Value, action: &SkillAction) -> Result<Vec<SkillField>, String> {
    let fields = match value {
        Value::String(word) if word == "text" => return Ok(Vec::new()),
        value => typed::<Vec<SkillField>>(value, "The `outputs` are text, or a list of fields")?,
    };
    form::check_declared(&fields, action).map(|()| fields)
}

fn tool_names(value: Value) -> Result<Vec<String>, String> {
    let names: Vec<String> = match value {
        Value::String(names) => {
            names.split([',', ' ']).filter(|name| !name.is_empty()).map(str::to_owned).collect()
        }
        value => typed(value, "The `tools` are a list of names")?,
    };
    if names.len() > MOST_TOOLS {
        return Err(format!("A skill can have {MOST_TOOLS} tools at most. Leave some out."));
    }
    let usable: Vec<_> =
        tools::all().iter().filter(|tool| only_looks(tool)).map(|tool| tool.about.name).collect();
    match names.iter().find(|name| !usable.contains(&name.as_str())) {
        Some(name) => Err(format!(
            "A skill cannot use {}. Its tools only read, and a change goes in `action`. Choose from {}.",
            named(name),
            usable.join(", ")
        )),
        None => Ok(names),
    }
}

/// What no token gets acts on the owner's screen, and would land with no review.
fn only_looks(tool: &tools::Tool) -> bool {
    !tool.writes() && tool.serves_tokens() || tool.about.name == super::assignment::ASK_USER
}

fn typed<T: DeserializeOwned>(value: Value, hint: &str) -> Result<T, String> {
    serde_json::from_value(value)
        .map_err(|error| format!("{hint} ({}).", visible(&clipped(&error.to_string(), 200))))
}

pub(super) fn named(name: &str) -> String {
    quoted(&clipped(name, LONGEST_NAME))
}

fn at(line: u64, fault: &str) -> String {
    format!("Line {line}: {fault}")
}

fn too_large() -> String {
    format!("A skill can be {} KiB at most. Shorten it.", MOST_BYTES / 1024)
}
