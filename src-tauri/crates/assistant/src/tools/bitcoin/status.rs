use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "bitcoin_status",
    title: "Bitcoin status",
    description: "Block height, sync progress, peers and mempool.",
    categories: &[Category::Bitcoin],
    serves: Serves::Archipelago,
    paged: false,
    example: "is bitcoin synced?",
    phrasings: include_str!("status.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
