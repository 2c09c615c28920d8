//! `tools` and `match`: what Skerry can do, and what it would.

use serde_json::json;
use skerry_protocol::{ErrorCode, Everyday, Reply, ToolInfo};

use super::Context;
use crate::{
    input::InputLines,
    readable::{Ink, Line, table_with_header},
};

pub async fn list(context: &Context<'_>) -> Reply<()> {
    let tools = context.core.tools(context.node.clone()).await?;
    context.out.result(&tools, || {
        table_with_header(&["TOOL", "CATEGORY", "KIND", "EXAMPLE"], tools.iter().map(row))
    });
    Ok(())
}

/// Answers every line with one line, so that a script can pair them up.
pub async fn match_lines(context: &Context<'_>) -> Reply<()> {
    let mut lines = InputLines::new();
    while !context.out.is_closed()
        && let Some(text) = lines.next().await?
    {
        match context.core.match_request(context.node.clone(), text).await {
            Ok(matched) => context.out.json_line(&matched),
            Err(problem) if matches!(problem.code, ErrorCode::Limit | ErrorCode::Invalid) => {
                context.out.json_line(&json!({ "call": null, "offered": [], "error": problem }));
            }
            Err(problem) => return Err(problem),
        }
    }
    Ok(())
}

fn row(tool: &ToolInfo) -> Vec<Line> {
    let required = tool.schema["required"].as_array().into_iter().flatten().filter_map(|name| name.as_str());
    let required = required.collect::<Vec<_>>().join(", ");
    let arguments = if required.is_empty() { required } else { format!(" {{{required}}}") };
    let category = tool.category.map_or("-", |category| category.name());
    vec![
        Line::new(&tool.name).ink(&arguments, Ink::Dim),
        Line::new(category).ink(if tool.open { "" } else { " (closed)" }, Ink::Dim),
        if tool.write { Line::inked("write", Ink::Warning) } else { Line::new("read") },
        Line::new(&tool.example),
    ]
}
