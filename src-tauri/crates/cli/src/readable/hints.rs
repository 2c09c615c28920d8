//! Commands that the owner can paste as the next step.

use skerry_protocol::{Access, Category, Input};

pub fn grant_command(category: Category, needs: Access, node: Option<&str>) -> String {
    let cloud = if needs == Access::Cloud { " --cloud" } else { "" };
    format!("skerry grant {category}{cloud}{}", node_option(node))
}

/// What a button in the window would do.
pub fn command_for(input: &Input, node: Option<&str>) -> Option<String> {
    match input {
        Input::Text { text } => Some(format!("skerry ask {}{}", shell_word(text), node_option(node))),
        Input::Call { call } => {
            let node = node_option(node.filter(|_| call.args.get("node").is_none()));
            Some(format!(
                "skerry call {} {}{node}",
                shell_word(&call.tool),
                shell_word(&call.args.to_string())
            ))
        }
        Input::Answer { .. } | Input::Again => None,
    }
}

/// Names come from nodes, so a pasted command must not let a shell read anything into one.
pub fn shell_word(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn node_option(node: Option<&str>) -> String {
    node.map(|node| format!(" --node {}", shell_word(node))).unwrap_or_default()
}
