use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "health_check",
    title: "Health check",
    description: "Everything that is wrong on the node, worst first.",
    categories: &[Category::Apps, Category::System, Category::Bitcoin, Category::Network, Category::Wallet],
    serves: Serves::AnyNode,
    paged: true,
    example: "is everything ok?",
    phrasings: include_str!("check.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
