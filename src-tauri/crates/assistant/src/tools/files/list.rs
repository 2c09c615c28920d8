use skerry_nodes::FolderContents;
use skerry_protocol::{CardBody, Category};

use super::{NO_FOLDERS, record, refusal, rows, tally, up_from};
use crate::{
    tools::{About, Context, Found, Group, Serves, Tool, ToolError},
    words::echoed,
};

const ABOUT: About = About {
    name: "files_list",
    title: "List the files in",
    description: "List a folder, or with none the top one.",
    categories: &[Category::Files],
    groups: &[Group::Library, Group::Collections],
    serves: Serves::AnyNode,
    paged: true,
    example: "list my files",
    phrasings: PHRASINGS,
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
        text => (text, echoed(text)),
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

const PHRASINGS: &str = r"
offer: list my files
topic: <files>|file|folder|directory|downloads|what is (in|inside)
<folder_word> = folder|directory|dir
<not_a_name> = <glue>|<secret>|file|biggest|largest|newest|oldest|latest|duplicate|duplicates
<not_a_folder> = <not_a_name>|{_:file}
<folder> = {folder:words-<not_a_folder>}
<usual_folder> = documents @folder=Documents|downloads @folder=Downloads
<list> = <show>|browse|open|open up|ls|go to|look (in|inside|through)|what is (in|inside|under)
  |what (do i have|have i got|is there) in|[<show>] (what is|everything|[all] files|contents|stuff)
  (in|of|inside|under)|(what|which) files (are|do i have) (in|under)
any: files|folders|file (list|listing)|directories|(root|home|top level) <folder_word> ~ browse|open|stored
  |saved|top level|root|through|contents|shared|cloud|everything|there|have|keep|kept|storing|main|stuff
<list> (<folder> <folder_word>|<folder_word> [called|named] <folder>|<usual_folder>)
([<show>] [all] (files|contents) (in|of|inside|under)|(what|which) files (are|do i have) (in|under)|ls)
  <folder>
ls
(list|ls|show) what is (in|inside) <folder>
what is (in|inside) (photos @folder=Photos|pictures @folder=Pictures|backups @folder=Backups)
";
