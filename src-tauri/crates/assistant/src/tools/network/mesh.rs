use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "mesh_status",
    title: "Mesh status",
    description: "The mesh radio and its peers.",
    categories: &[Category::Network],
    serves: Serves::Archipelago,
    paged: true,
    example: "is the mesh up?",
    phrasings: include_str!("mesh.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_cx: Context, _args: Args) -> Result<Found, ToolError> {
    Err(ToolError::Invalid("SEED".to_owned()))
}
