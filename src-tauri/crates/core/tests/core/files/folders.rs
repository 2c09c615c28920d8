//! Picking the folders of this computer.

use skerry_core::Caller;

use super::*;

fn made(scratch: &TempDir, path: &str) -> String {
    let path = scratch.path().canonicalize().unwrap().join(path);
    fs::create_dir_all(&path).unwrap();
    path.display().to_string()
}

#[tokio::test]
async fn with_no_folder_every_tool_says_how_to_add_one() {
    let shelf = Shelf { rig: without_folders().await, scratch: None };
    for heard in [shelf.list("").await, shelf.search("a").await, shelf.read("a").await] {
        assert!(heard.text().contains("Settings") && heard.text().contains("skerry folder add PATH"));
    }
}

#[tokio::test]
async fn a_folder_is_added_once_under_a_name_of_its_own_and_removed_by_name_or_path() {
    let (shelf, scratch) = (Shelf { rig: without_folders().await, scratch: None }, TempDir::new().unwrap());
    let paths = ["a/Docs", "b/docs", "c/10.1.1.1"].map(|path| made(&scratch, path));
    let mut updates = shelf.core.updates();
    for path in &paths {
        let added = shelf.settings.add_folder(format!("{path}/")).await.unwrap();
        update_where(&mut updates, |update| *update == Update::Refresh).await;
        assert_eq!(&added.path, path);
    }
    assert_eq!(shelf.settings.add_folder(format!("{}/../Docs", paths[0])).await.unwrap().name, "Docs");
    assert_eq!(titles(&shelf.list("").await), ["Docs", "docs 2", "Folder"]);

    for folder in ["DOCS 2", &paths[2]] {
        shelf.settings.remove_folder(folder.into()).await.unwrap();
        update_where(&mut updates, |update| *update == Update::Refresh).await;
    }
    assert_eq!(titles(&shelf.list("").await), ["Docs"]);
    assert_says(&shelf.list("docs 2").await, Outcome::Invalid, "There is no");
    let refusal = shelf.settings.remove_folder("Music".into()).await.unwrap_err();
    assert_eq!(refusal.message, "No folder has that name or path. Choose from \"Docs\".");
}

#[tokio::test]
async fn what_is_not_a_folder_or_is_one_too_many_is_refused() {
    let (rig, scratch) = (without_folders().await, TempDir::new().unwrap());
    let top = made(&scratch, "");
    fs::write(scratch.path().join("file"), "").unwrap();
    for number in 0..50 {
        rig.settings.add_folder(made(&scratch, &number.to_string())).await.unwrap();
    }
    for (path, code) in [
        ("relative".to_owned(), ErrorCode::Invalid),
        (format!("{top}/missing"), ErrorCode::NotFound),
        (format!("{top}/file"), ErrorCode::NotFound),
        (top, ErrorCode::Limit),
    ] {
        assert_eq!(rig.settings.add_folder(path).await.unwrap_err().code, code);
    }
    assert_eq!(rig.settings.folders().await.unwrap().len(), 50);
}

#[tokio::test]
async fn beside_the_desktop_the_command_line_needs_a_yes_to_add_and_none_to_remove() {
    let (rig, scratch) = (Rig::desktop(&[]).await, TempDir::new().unwrap());
    let (command_line, path) = (rig.core.door(Caller::CommandLine), made(&scratch, "a\u{202e}b"));

    let (refused, wording) = tokio::join!(command_line.add_folder(path.clone()), rig.answer(false));
    assert_eq!(refused.unwrap_err().code, ErrorCode::Declined);
    assert_eq!(
        wording.values,
        [Fact::new("Folder", format!("\"{}\"", path.replace('\u{202e}', r"\u{202e}")))]
    );
    assert_eq!(rig.settings.folders().await.unwrap(), []);

    let (added, _) = tokio::join!(command_line.add_folder(path.clone()), rig.answer(true));
    assert_eq!(rig.settings.folders().await.unwrap(), [added.unwrap()]);
    soon(command_line.remove_folder(path)).await.unwrap();
    assert_eq!(rig.settings.folders().await.unwrap(), []);
}
