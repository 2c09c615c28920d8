//! A tool's arguments as a flat schema, which is all that Ollama passes on, and the check of a
//! call against it.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Map, Value, json};
use skerry_protocol::Category;

use super::About;
use crate::words::{clipped, quoted};

pub(crate) struct Schema(pub Vec<Parameter>);

pub(crate) struct Parameter {
    pub name: String,
    pub kind: Kind,
    pub description: Option<String>,
    pub required: bool,
    /// The category of each choice, where they differ. Then the tool judges the value, as only it
    /// knows which choices the caller may hear of.
    categories: Vec<Category>,
    /// Whether `true` and `false` are taken as text.
    takes_booleans: bool,
    /// Whether a list of strings is taken as text, one a line.
    takes_lists: bool,
}

pub(crate) enum Kind {
    Text,
    /// One or more.
    Count,
    Choice(Vec<String>),
}

impl Schema {
    /// The fields of `A`, then `page` and `node` where they apply.
    pub fn of<A: JsonSchema>(about: &About) -> Self {
        let generator =
            SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).into_generator();
        let derived = generator.into_root_schema_for::<A>().to_value();
        let is_required =
            |name: &str| derived["required"].as_array().is_some_and(|names| names.contains(&name.into()));
        let fields = derived["properties"].as_object().into_iter().flatten();
        let mut parameters: Vec<_> = fields
            .map(|(name, field)| Parameter {
                name: name.clone(),
                kind: Kind::of(field),
                description: field["description"].as_str().map(str::to_owned),
                required: is_required(name),
                categories: serde_json::from_value(field["categories"].clone()).unwrap_or_default(),
                takes_booleans: field["booleans"] == true,
                takes_lists: field["lists"] == true,
            })
            .collect();
        let optional = |name: &str, kind| Parameter {
            name: name.to_owned(),
            kind,
            description: None,
            required: false,
            categories: Vec::new(),
            takes_booleans: false,
            takes_lists: false,
        };
        parameters.extend(about.paged.then(|| optional("page", Kind::Count)));
        parameters.extend((!about.categories.is_empty()).then(|| optional("node", Kind::Text)));
        Self(parameters)
    }

    /// `node` is left out for a model that knows only one, which shortens its prompt.
    pub fn to_json(&self, with_node: bool, is_open: &dyn Fn(Category) -> bool) -> Value {
        let shown = || self.0.iter().filter(|parameter| with_node || parameter.name != "node");
        let properties: Map<_, _> =
            shown().map(|parameter| (parameter.name.clone(), parameter.to_json(is_open))).collect();
        let required: Vec<_> =
            shown().filter(|parameter| parameter.required).map(|parameter| &parameter.name).collect();
        json!({ "type": "object", "properties": properties, "required": required })
    }

    /// Repairs what small models get harmlessly wrong (nulls, quoted numbers, letter case), and
    /// refuses the rest with the valid choices. The result is in the schema's order.
    pub fn check(&self, args: &Value) -> Result<Map<String, Value>, String> {
        let none = Map::new();
        let given = match args {
            Value::Object(given) => given,
            Value::Null => &none,
            _ => return Err(format!("The arguments must be a JSON object. {}", self.usage())),
        };
        if let Some(unknown) = given.keys().find(|name| !self.takes(name)) {
            return Err(format!("There is no argument {}. {}", quoted(&clipped(unknown, 40)), self.usage()));
        }
        let mut checked = Map::new();
        for parameter in &self.0 {
            let Parameter { name, required, .. } = parameter;
            let kind = if parameter.categories.is_empty() { &parameter.kind } else { &Kind::Text };
            match given.get(name).filter(|value| !parameter.is_left_out(value)) {
                Some(value) => {
                    let value = parameter
                        .repair(value)
                        .or_else(|| kind.accept(value))
                        .ok_or_else(|| format!("\"{name}\" must be {}.", kind.describe()))?;
                    checked.insert(name.clone(), value);
                }
                None if *required => {
                    return Err(format!("\"{name}\" is missing. It must be {}.", kind.describe()));
                }
                None => {}
            }
        }
        Ok(checked)
    }

    pub fn takes(&self, name: &str) -> bool {
        self.0.iter().any(|parameter| parameter.name == name)
    }

    fn usage(&self) -> String {
        let names: Vec<_> = self.0.iter().map(|parameter| parameter.name.as_str()).collect();
        format!("It takes: {}.", names.join(", "))
    }
}

impl Parameter {
    fn is_left_out(&self, value: &Value) -> bool {
        // Models spell out an offset of zero, which is its default.
        let is_start = self.name == "offset" && (*value == 0 || *value == "0");
        value.is_null() || *value == "" || is_start
    }

    fn repair(&self, value: &Value) -> Option<Value> {
        match value {
            Value::Bool(switch) if self.takes_booleans => Some(switch.to_string().into()),
            Value::Array(items) if self.takes_lists => {
                Some(items.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?.join("\n").into())
            }
            _ => self.kind.accept(value),
        }
    }

    fn to_json(&self, is_open: &dyn Fn(Category) -> bool) -> Value {
        let mut schema = match &self.kind {
            Kind::Text => json!({ "type": "string" }),
            Kind::Count => json!({ "type": "integer" }),
            Kind::Choice(choices) => {
                let is_shown =
                    |(index, _): &(usize, _)| self.categories.get(*index).is_none_or(|&c| is_open(c));
                let shown: Vec<_> =
                    choices.iter().enumerate().filter(is_shown).map(|(_, choice)| choice).collect();
                json!({ "type": "string", "enum": shown })
            }
        };
        if let Some(description) = &self.description {
            schema["description"] = description.as_str().into();
        }
        schema
    }
}

impl Kind {
    fn of(field: &Value) -> Self {
        // An optional field's type is a pair, with "null" second.
        let is_integer = field["type"] == "integer" || field["type"][0] == "integer";
        match field["enum"].as_array() {
            Some(choices) => {
                Self::Choice(choices.iter().filter_map(Value::as_str).map(str::to_owned).collect())
            }
            None if is_integer => Self::Count,
            None => Self::Text,
        }
    }

    fn accept(&self, value: &Value) -> Option<Value> {
        match self {
            Self::Text => value.as_str().map(Value::from),
            Self::Count => {
                let count = value.as_u64().or_else(|| value.as_str()?.trim().parse().ok())?;
                u32::try_from(count).ok().filter(|&count| count > 0).map(Value::from)
            }
            Self::Choice(choices) => {
                let text = value.as_str()?.trim();
                choices
                    .iter()
                    .find(|choice| choice.eq_ignore_ascii_case(text))
                    .map(|choice| choice.as_str().into())
            }
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Text => "text".to_owned(),
            Self::Count => "a whole number from 1 up".to_owned(),
            Self::Choice(choices) => format!("one of {}", choices.join(", ")),
        }
    }
}
