//! Where structured text keeps a value apart from its name: in an element, or in a field called `value`.

use std::ops::Range;

use crate::{
    keys::{Key, is_path, is_placeholder, looks_generated},
    labelled::Label,
    scan::{LOOKAHEAD, ends_with_any_case, skip, starts_with_any_case},
};

/// The content of `<password>X</password>`, with or without a namespace, attributes and CDATA.
pub fn element_content(label: &Label) -> Option<Range<usize>> {
    let Label { text, name, key } = label;
    let lead_in = label.lead_in();
    let prefixed = lead_in.strip_suffix(':').map(|rest| rest.trim_end_matches(char::is_alphanumeric));
    if !prefixed.unwrap_or(lead_in).ends_with('<') || !text[name.end..].starts_with(['>', ' ']) {
        return None;
    }
    let near = &text[..text.floor_char_boundary(name.end + 4 * LOOKAHEAD)];
    let opened = name.end + near[name.end..].find('>')? + 1;
    let start = skip(near, opened, |byte| byte.is_ascii_whitespace());
    let content = match near[start..].strip_prefix("<![CDATA[") {
        Some(data) => near.len() - data.len()..near.len() - data.len() + data.find("]]>")?,
        None => {
            let (content, rest) = near[start..].split_once("</")?;
            let closes = ends_with_any_case(rest.split_once('>')?.0, &text[name.clone()]);
            (closes && !content.starts_with('<')).then(|| start..start + content.trim_end().len())?
        }
    };
    let value = &text[content.clone()];
    let is_secret = match key {
        Key::Password => true,
        Key::Token => !is_path(value),
        Key::Doubtful => looks_generated(value),
    };
    (is_secret && !is_placeholder(value)).then_some(content)
}

/// The `value` that follows `name: DB_PASSWORD`, as a label that announces what that name does.
pub fn value_field<'a>(label: &Label<'a>) -> Option<Label<'a>> {
    let text = label.text;
    let field = label.lead_in().trim_end_matches(['"', '\'', '\\', ' ']).strip_suffix([':', '=', '>'])?;
    let field = field.trim_end_matches(['"', '\'', '\\', ' ']);
    if !["name", "key"].iter().any(|name| ends_with_any_case(field, name)) {
        return None;
    }
    let rest = &text[label.name.end..];
    let closer = ["</name>", "</key>"].into_iter().find(|tag| starts_with_any_case(rest, tag));
    let start = skip(text, label.name.end + closer.map_or(0, str::len), |byte| {
        byte.is_ascii_whitespace() || b"\"'\\,<".contains(&byte)
    });
    let name = ["value", "string"].into_iter().find(|name| starts_with_any_case(&text[start..], name))?;
    Some(Label { text, name: start..start + name.len(), key: label.key })
}
