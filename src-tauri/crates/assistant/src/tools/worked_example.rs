use skerry_protocol::Category;

use crate::tools::{About, Context, Found, Group, NoArgs, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "disk_encryption",
    title: "Disk encryption",
    description: "Whether the main disk is encrypted.",
    categories: &[Category::System],
    groups: &[Group::System],
    serves: Serves::AnyNode,
    paged: false,
    example: "is my disk encrypted?",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let disks = cx.system()?.disks().await?;
    let answer = match disks.first().and_then(|disk| disk.encrypted) {
        Some(true) => "is encrypted",
        Some(false) => "is not encrypted",
        None => "does not say whether it is encrypted",
    };
    Ok(Found::saying(format!("The disk on {} {answer}.", cx.place())))
}

const PHRASINGS: &str = r"
topic: encrypted|encryption
any: <disk> + encrypted|encryption
";
