use skerry_protocol::Category;

use crate::tools::{About, Context, Output, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "app_install",
    title: "Install",
    description: "Install an app from the catalog.",
    categories: &[Category::Apps],
    serves: Serves::Archipelago,
    paged: false,
    example: "install gitea",
    phrasings: include_str!("install.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    app: String,
}

pub fn tool() -> Tool {
    Tool::write(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Output, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
