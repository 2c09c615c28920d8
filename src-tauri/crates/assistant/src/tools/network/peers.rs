use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "peers_list",
    title: "List peers",
    description: "Federated peer nodes.",
    categories: &[Category::Network],
    serves: Serves::Archipelago,
    paged: true,
    example: "show my peers",
    phrasings: include_str!("peers.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
