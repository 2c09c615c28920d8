use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "wallet_balance",
    title: "Wallet balance",
    description: "On-chain, Lightning and ecash balances.",
    categories: &[Category::Wallet],
    serves: Serves::Archipelago,
    paged: false,
    example: "wallet balance",
    phrasings: include_str!("balance.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
