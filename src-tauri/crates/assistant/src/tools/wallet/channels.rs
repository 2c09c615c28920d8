use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "lightning_channels",
    title: "Lightning channels",
    description: "Lightning channels and their liquidity.",
    categories: &[Category::Wallet],
    serves: Serves::Archipelago,
    paged: true,
    example: "show my channels",
    phrasings: include_str!("channels.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
