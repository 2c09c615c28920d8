use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "models_list",
    title: "List models",
    description: "The installed language models.",
    categories: &[Category::AiLocal],
    serves: Serves::AnyNode,
    paged: true,
    example: "which models are installed?",
    phrasings: include_str!("models.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
