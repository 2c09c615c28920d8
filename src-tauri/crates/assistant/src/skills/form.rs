//! The fields of a skill's result: their JSON schema, and the check of values against them. No I/O.

use serde_json::{Map, Value, json};
use skerry_protocol::{
    Category, FieldKind, FieldValues, MAX_MESSAGE_BYTES, SaveTarget, SkillAction, SkillField,
};

use super::{Skill, file::named, preferences, songs};
use crate::tools;

/// The one field of a result that is text.
pub(super) const TEXT: &str = "text";
const CALLS: &str = "changes";
const MOST_CALLS: usize = 8;
const MOST_FIELDS: usize = 24;
const LONGEST_FIELD_NAME: usize = 40;
const LONGEST_LIST: usize = 200;

/// A field with one of these words in its name is neither shown to a model nor filled by one.
const PROTECTED: &[&str] = &[
    "grant",
    "access",
    "key",
    "apikey",
    "password",
    "passphrase",
    "token",
    "secret",
    "seed",
    "budget",
    "address",
    "url",
    "host",
    "proxy",
    "command",
];

pub(crate) struct Form {
    pub fields: Vec<SkillField>,
    style: Style,
}

#[derive(PartialEq)]
enum Style {
    Text,
    Record,
    /// One record for each.
    Calls,
}

impl Form {
    /// A choice that belongs to a closed category is left out.
    pub fn of(skill: Option<&Skill>, is_open: &dyn Fn(Category) -> bool) -> Self {
        let (action, declared) =
            skill.map_or((&SkillAction::Copy, &[][..]), |it| (&it.info.action, &it.outputs));
        let (style, mut fields) = match fields_of(action, is_open) {
            None if declared.is_empty() => {
                (Style::Text, vec![SkillField::new(TEXT, FieldKind::LongText, "")])
            }
            None => (Style::Record, declared.to_vec()),
            Some(all) => {
                let style = if let SkillAction::Call(_) = action { Style::Calls } else { Style::Record };
                (style, if declared.is_empty() { all } else { declared.to_vec() })
            }
        };
        for field in fields.iter_mut().filter(|field| field.label.is_empty()) {
            field.label = in_words(&field.name);
        }
        Self { fields, style }
    }

    pub fn is_text(&self) -> bool {
        self.style == Style::Text
    }

    /// `None` for text. It has no bounds or patterns, which some servers cannot turn into a grammar.
    pub fn schema(&self) -> Option<Value> {
        let properties: Map<_, _> =
            self.fields.iter().map(|field| (field.name.clone(), schema(field))).collect();
        let required: Vec<_> =
            self.fields.iter().filter(|field| !field.optional).map(|field| &field.name).collect();
        let object = |properties: Value, required: Value| json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false });
        let record = object(properties.into(), json!(required));
        match self.style {
            Style::Text => None,
            Style::Record => Some(record),
            Style::Calls => {
                Some(object(json!({ CALLS: { "type": "array", "items": record } }), json!([CALLS])))
            }
        }
    }

    /// The rows of a model's reply, unchecked. Words or a code fence around its JSON do no harm.
    pub fn rows_in(&self, reply: &str) -> Result<Vec<FieldValues>, String> {
        if self.is_text() {
            return Ok(vec![FieldValues::from([(TEXT.to_owned(), reply.into())])]);
        }
        let json = &reply[reply.find('{').ok_or("The reply must be one JSON object.")?..];
        let first = serde_json::Deserializer::from_str(json).into_iter::<FieldValues>().next();
        let mut object =
            first.transpose().map_err(|error| format!("That is not JSON: {error}."))?.unwrap_or_default();
        match (self.style == Style::Calls).then(|| object.remove(CALLS)).flatten() {
            Some(rows) => {
                serde_json::from_value(rows).map_err(|_| format!("\"{CALLS}\" must be a list of objects."))
            }
            None => Ok(vec![object]),
        }
    }

    /// As a model should have written them, since it copies what it sees in the history.
    pub fn reply_for(&self, rows: &[FieldValues]) -> String {
        match self.style {
            Style::Text => rows[0].get(TEXT).and_then(Value::as_str).unwrap_or_default().to_owned(),
            Style::Record => json!(rows[0]).to_string(),
            Style::Calls => json!({ CALLS: rows }).to_string(),
        }
    }

    /// Repairs what is harmlessly wrong, and names all else. It gives at least one row.
    pub fn check(&self, rows: &[FieldValues]) -> Result<Vec<FieldValues>, Vec<String>> {
        let most = if self.style == Style::Calls { MOST_CALLS } else { 1 };
        if !(1..=most).contains(&rows.len()) {
            return Err(vec![format!("A result holds at least one change, and {most} at most.")]);
        }
        if json!(rows).to_string().len() > 2 * MAX_MESSAGE_BYTES {
            return Err(vec![format!(
                "A result can be {} KiB at most. Shorten it.",
                2 * MAX_MESSAGE_BYTES / 1024
            )]);
        }
        let mut faults = Vec::new();
        let checked = rows.iter().map(|row| self.check_row(row, &mut faults)).collect();
        if faults.is_empty() { Ok(checked) } else { Err(faults) }
    }

    fn check_row(&self, row: &FieldValues, faults: &mut Vec<String>) -> FieldValues {
        let names: Vec<_> = self.fields.iter().map(|field| field.name.as_str()).collect();
        let unknown = row.keys().find(|name| !names.contains(&name.as_str()));
        faults.extend(
            unknown.map(|name| format!("There is no field {}. Use {}.", named(name), names.join(", "))),
        );
        let mut checked = FieldValues::new();
        for field in &self.fields {
            let is_given =
                |value: &&Value| !value.is_null() && value.as_str().is_none_or(|it| !it.trim().is_empty());
            match row.get(&field.name).filter(is_given).map(|value| accept(field, value)) {
                Some(Some(value)) => drop(checked.insert(field.name.clone(), value)),
                None if field.optional => {}
                None | Some(None) => faults.push(format!("\"{}\" must be {}.", field.name, describe(field))),
            }
        }
        if checked.is_empty() && faults.is_empty() {
            faults.push(format!("Fill in at least one of {}.", names.join(", ")));
        }
        checked
    }
}

pub(super) fn is_protected(field: &str) -> bool {
    let is_listed = |word: &str| {
        let stems = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
        stems.into_iter().flatten().any(|stem| PROTECTED.contains(&stem))
    };
    !is_field_name(field) || field.split('_').any(is_listed)
}

/// Whether a skill's file may have these `outputs`.
pub(super) fn check_declared(fields: &[SkillField], action: &SkillAction) -> Result<(), String> {
    if fields.len() > MOST_FIELDS {
        return Err(format!("A skill can have {MOST_FIELDS} outputs at most. Leave some out."));
    }
    let taken =
        fields_of(action, &|_| true).map(|all| Vec::from_iter(all.into_iter().map(|field| field.name)));
    for (index, SkillField { name, kind, choices, .. }) in fields.iter().enumerate() {
        let fault = if !is_field_name(name) {
            format!("needs a name of 1 to {LONGEST_FIELD_NAME} small letters, digits or underscores")
        } else if is_protected(name) {
            "is refused: no skill can fill in a grant, key, budget, address or command".to_owned()
        } else if fields[..index].iter().any(|earlier| earlier.name == *name) {
            "is there twice".to_owned()
        } else if choices.is_empty() == (*kind == FieldKind::Choice) {
            "needs both `type: choice` and `choices`, or neither".to_owned()
        } else if let Some(taken) = taken.as_ref().filter(|taken| !taken.contains(name)) {
            format!("is none that its action takes. Choose from {}", taken.join(", "))
        } else {
            continue;
        };
        return Err(format!("The output {} {fault}.", named(name)));
    }
    Ok(())
}

/// "Disk percent" for `disk_percent`.
pub(super) fn in_words(name: &str) -> String {
    crate::words::capitalised(&name.replace(['_', '-'], " "))
}

pub(super) fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    }
}

fn is_field_name(name: &str) -> bool {
    let is_plain = name.chars().all(|c| c == '_' || c.is_alphanumeric() && !c.is_uppercase());
    is_plain && (1..=LONGEST_FIELD_NAME).contains(&name.chars().count())
}

/// All that an action takes, unless the skill is free to say.
fn fields_of(action: &SkillAction, is_open: &dyn Fn(Category) -> bool) -> Option<Vec<SkillField>> {
    match action {
        SkillAction::Copy | SkillAction::Fill => None,
        SkillAction::Call(tool) => Some(arguments(&tools::find(tool)?.schema().to_json(false, is_open))),
        SkillAction::Save(SaveTarget::Preferences) => Some(preferences::fields()),
        SkillAction::Save(SaveTarget::Playlist) => Some(songs::fields()),
        SkillAction::Save(SaveTarget::Skill) => Some(vec![SkillField {
            label: "SKILL.md".to_owned(),
            ..SkillField::new(TEXT, FieldKind::LongText, "")
        }]),
    }
}

fn arguments(schema: &Value) -> Vec<SkillField> {
    let field = |(name, about): (&String, &Value)| {
        let choices: Option<Vec<String>> = serde_json::from_value(about["enum"].clone()).ok();
        let kind = match &choices {
            Some(_) => FieldKind::Choice,
            None if about["type"] == "integer" => FieldKind::Number,
            None if name == TEXT => FieldKind::LongText,
            None => FieldKind::Text,
        };
        SkillField {
            choices: choices.unwrap_or_default(),
            optional: !schema["required"].as_array().is_some_and(|names| names.contains(&json!(name))),
            ..SkillField::new(name, kind, about["description"].as_str().unwrap_or_default())
        }
    };
    schema["properties"].as_object().into_iter().flatten().map(field).collect()
}

fn schema(field: &SkillField) -> Value {
    let mut schema = match field.kind {
        FieldKind::Text | FieldKind::LongText => json!({ "type": "string" }),
        FieldKind::Number => json!({ "type": "number" }),
        FieldKind::Switch => json!({ "type": "boolean" }),
        FieldKind::Choice => json!({ "type": "string", "enum": field.choices }),
        FieldKind::List => json!({ "type": "array", "items": { "type": "string" } }),
    };
    if !field.description.is_empty() {
        schema["description"] = field.description.as_str().into();
    }
    schema
}

fn accept(field: &SkillField, value: &Value) -> Option<Value> {
    let line =
        |value: &Value| Some(as_text(value)?.trim().to_owned()).filter(|it| !it.contains(char::is_control));
    match field.kind {
        FieldKind::Text => line(value).map(Value::from),
        FieldKind::LongText => as_text(value).map(Value::from),
        FieldKind::Number => {
            let number = line(value)?.parse::<f64>().ok().filter(|number| number.is_finite())?;
            Some(if number == number as i64 as f64 { json!(number as i64) } else { json!(number) })
        }
        FieldKind::Switch => match line(value)?.to_lowercase().as_str() {
            "true" | "on" | "yes" => Some(true.into()),
            "false" | "off" | "no" => Some(false.into()),
            _ => None,
        },
        FieldKind::Choice => {
            let wanted = line(value)?.to_lowercase();
            field.choices.iter().find(|choice| choice.to_lowercase() == wanted).map(|choice| json!(choice))
        }
        FieldKind::List => {
            let mut lines: Vec<_> = value.as_array()?.iter().map(line).collect::<Option<_>>()?;
            lines.retain(|line| !line.is_empty());
            (1..=LONGEST_LIST).contains(&lines.len()).then(|| lines.into())
        }
    }
}

fn describe(field: &SkillField) -> String {
    match field.kind {
        FieldKind::Text => "one line of text".to_owned(),
        FieldKind::LongText => "text".to_owned(),
        FieldKind::Number => "a number".to_owned(),
        FieldKind::Switch => "true or false".to_owned(),
        FieldKind::Choice => format!("one of {}", field.choices.join(", ")),
        FieldKind::List => format!("a list of 1 to {LONGEST_LIST} lines"),
    }
}
