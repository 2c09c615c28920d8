//! Writes `docs/tools.md` from the registry.

use super::{Group, Serves, Tool, all, offer, schema::Kind};

const HEAD: &str = "\
# Tools

Generated from the registry by `make types`. These are all that Skerry can do, whoever asks. A
**bold** tool is a write, confirmed each time. A tool with a category also takes `node`, which
defaults to the chat's own. `page` turns the pages of the text that a model gets.

| Tool | Category | Arguments | What it does | Say, for example |
|---|---|---|---|---|
";

const GROUPS_HEAD: &str = "
## Groups

A local model gets [one group](instant-path.md#tool-groups) at a time.

| Group | Holds |
|---|---|
";

pub fn reference() -> String {
    let tools: String = all().iter().map(row).collect();
    let groups: String = Group::ALL.map(group_row).concat();
    [HEAD, &tools, GROUPS_HEAD, &groups].concat()
}

fn group_row(group: Group) -> String {
    let tools = offer(all().iter().collect(), Some(group));
    let names: Vec<_> = tools.iter().map(|tool| format!("`{}`", tool.about.name)).collect();
    format!("| {} | {} |\n", group.name(), names.join(", "))
}

fn row(tool: &Tool) -> String {
    let about = &tool.about;
    let bold = if tool.writes() { "**" } else { "" };
    let arguments = tool.schema().0.iter().filter(|parameter| parameter.name != "node").map(|parameter| {
        let mark = if parameter.required { "" } else { "?" };
        match &parameter.kind {
            Kind::Choice(choices) => format!("`{}{mark}` ({})", parameter.name, choices.join(", ")),
            Kind::Text | Kind::Count => format!("`{}{mark}`", parameter.name),
        }
    });
    let only = match about.serves {
        Serves::AnyNode => "",
        Serves::Archipelago => " Archipelago nodes only.",
    };
    format!(
        "| {bold}`{}`{bold} | {} | {} | {}{only} | {} |\n",
        about.name,
        about.categories.iter().map(|category| category.name()).collect::<Vec<_>>().join(", "),
        arguments.collect::<Vec<_>>().join(", "),
        about.description,
        about.example.replace("APP", "lnd"),
    )
}
