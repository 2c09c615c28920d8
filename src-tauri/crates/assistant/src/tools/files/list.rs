use skerry_nodes::FolderContents;
use skerry_protocol::{CardBody, Category};

use super::{NO_FOLDERS, in_sentence, record, refusal, rows, tally, up_from};
use crate::tools::{About, Context, Found, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "files_list",
    title: "List the files in",
    description: "List a folder, or with none the top one.",
    categories: &[Category::Files],
    serves: Serves::AnyNode,
    paged: true,
    example: "list my files",
    phrasings: include_str!("list.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    folder: Option<String>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { folder }: Args) -> Result<Found, ToolError> {
    let Some(files) = cx.files()? else { return Ok(Found::saying(NO_FOLDERS)) };
    let FolderContents { path, items, cut_short } =
        files.list(&folder.unwrap_or_default()).await.map_err(refusal)?;
    let (title, subject) = match path.text.as_str() {
        "" => ("Files", "The top folder".to_owned()),
        text => (text, in_sentence(text)),
    };
    let holds = match (items.is_empty(), cut_short) {
        (true, _) => "is empty.".to_owned(),
        (false, false) => format!("holds {}.", tally(&items)),
        (false, true) => {
            format!("holds more than the {} that Skerry lists. Search by name for the rest.", tally(&items))
        }
    };
    let (shown, more) = rows(&cx, &items, false).await;
    Ok(Found {
        sentence: format!("{subject} on {} {holds}", cx.place()),
        card: Some(cx.card(
            title,
            CardBody::List { items: shown, more },
            Vec::from_iter(up_from(&cx, &path)),
        )),
        records: items.iter().map(record).collect(),
        show: None,
    })
}
