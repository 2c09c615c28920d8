//! The file tools, and what their results have in common.

register! {
    list,
    search,
    read,
    collections,
}

mod citations;

use serde_json::json;
use skerry_nodes::{FileItem, FileKind, NodeError, ShownPath};
use skerry_protocol::{Action, Badge, ErrorCode, Icon, Item, Tone};

use super::{Context, ToolError, service::details};
use crate::words::{bytes, counted};

const MOST_SHOWN: usize = 300;

const NO_FOLDERS: &str = "No folder on this computer is shared with Skerry yet. Add one under Settings > \
                          Folders, or run `skerry folder add PATH`.";

/// A wrong path is the caller's to mend.
fn refusal(error: NodeError) -> ToolError {
    match error.code() {
        ErrorCode::Invalid | ErrorCode::NotFound => ToolError::Invalid(error.to_string()),
        _ => error.into(),
    }
}

/// As "2 folders and 1 file".
fn tally(items: &[FileItem]) -> String {
    let folders = items.iter().filter(|item| item.kind == FileKind::Folder).count();
    let counts =
        [(folders, "folder"), (items.len() - folders, "file")].into_iter().filter(|(count, _)| *count > 0);
    counts.map(|(count, noun)| counted(count as u64, noun)).collect::<Vec<_>>().join(" and ")
}

/// The rows, and how many were left off. `with_folders` says under each name where it is.
async fn rows(cx: &Context, items: &[FileItem], with_folders: bool) -> (Vec<Item>, u32) {
    let shown = &items[..items.len().min(MOST_SHOWN)];
    // A listing is of use without the index.
    let problems = cx.problems_with(shown.iter().map(|item| item.path.text.clone()).collect()).await;
    let problems = problems.unwrap_or_default().into_iter().chain(std::iter::repeat(None));
    let row = |(item, problem): (&FileItem, Option<String>)| {
        let folder =
            item.path.folder().map(|folder| folder.text).filter(|text| with_folders && !text.is_empty());
        Item {
            icon: Some(if item.kind == FileKind::Folder { Icon::Folder } else { Icon::File }),
            title: item.path.name().to_owned(),
            badge: problem.as_ref().map(|_| Badge::new("Unreadable", Tone::Warning)),
            detail: details([folder, problem]),
            value: item.size_bytes.map(bytes),
            at: item.modified,
            actions: Vec::from_iter(match item.kind {
                FileKind::Folder => open_folder(cx, "Open", &item.path),
                FileKind::File => read_file(cx, "Read", &item.path, None),
                FileKind::Special => None,
            }),
            ..Item::default()
        }
    };
    (shown.iter().zip(problems).map(row).collect(), (items.len() - shown.len()) as u32)
}

/// With the whole path, which a small model can then copy into its next call.
fn record(item: &FileItem) -> String {
    let kind = match item.kind {
        FileKind::Folder => "folder".to_owned(),
        FileKind::File => item.size_bytes.map_or("file".to_owned(), bytes),
        FileKind::Special => "cannot be read".to_owned(),
    };
    let day = item
        .modified
        .and_then(|at| jiff::Timestamp::from_millisecond(at).ok())
        .map(|at| format!(", {}", at.to_zoned(jiff::tz::TimeZone::system()).date()));
    format!("{} ({kind}{})", item.path.text, day.unwrap_or_default())
}

fn open_folder(cx: &Context, label: &str, path: &ShownPath) -> Option<Action> {
    let args = if path.text.is_empty() { json!({}) } else { json!({ "folder": path.text }) };
    path.opens.then(|| cx.action(label, "files_list", args))
}

fn read_file(cx: &Context, label: &str, path: &ShownPath, offset: Option<usize>) -> Option<Action> {
    let mut args = json!({ "path": path.text });
    if let Some(offset) = offset {
        args["offset"] = offset.into();
    }
    path.opens.then(|| cx.action(label, "file_read", args))
}

fn up_from(cx: &Context, path: &ShownPath) -> Option<Action> {
    open_folder(cx, "Up one level", &path.folder()?)
}
