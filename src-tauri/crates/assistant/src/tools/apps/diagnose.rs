use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "app_diagnose",
    title: "Diagnose",
    description: "Why an app is down, stuck or slow, and what to do.",
    categories: &[Category::Apps],
    serves: Serves::AnyNode,
    paged: false,
    example: "why is APP not working?",
    phrasings: include_str!("diagnose.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    app: String,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
