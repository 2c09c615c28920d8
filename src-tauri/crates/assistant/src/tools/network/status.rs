use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "network_status",
    title: "Network status",
    description: "Internet, DNS, Tor and interfaces.",
    categories: &[Category::Network],
    serves: Serves::Archipelago,
    paged: false,
    example: "network status",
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
