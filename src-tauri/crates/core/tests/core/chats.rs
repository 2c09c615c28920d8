//! Reading, finding and exporting history.

use skerry_protocol::{Category::*, *};

use crate::rig::*;

#[tokio::test]
async fn a_chat_is_read_in_pages_from_its_end() {
    let rig = Rig::granting(&[System]).await;
    let first = rig.say("disk space").await;
    rig.say_after(&first, "uptime").await;

    let latest = rig.chat.chat(first.chat(), None, 4).await.unwrap();
    let earlier = rig.chat.chat(first.chat(), Some(latest.messages[0].id), 4).await.unwrap();

    assert_eq!((latest.more, earlier.more), (true, false));
    let paged: Vec<_> =
        earlier.messages.into_iter().chain(latest.messages).map(|message| message.body).collect();
    assert_eq!((paged.len(), paged), (6, rig.messages(&first.chat()).await));
}

#[tokio::test]
async fn search_shows_the_text_around_the_match() {
    let rig = Rig::granting(&[]).await;
    rig.model.will_say(&format!(
        "{}Überlauf is the cause. {}",
        "Some words first. ".repeat(9),
        "More after. ".repeat(30)
    ));
    rig.say("what went wrong?").await;

    let snippet = rig.chat.search_chats("überlauf".into()).await.unwrap().remove(0).snippet.unwrap();
    assert!(
        snippet.starts_with('…') && snippet.contains("Überlauf is the cause") && snippet.ends_with('…'),
        "{snippet}"
    );
}

#[tokio::test]
async fn an_export_holds_nothing_that_a_viewer_would_fetch_or_run() {
    let rig = Rig::granting(&[Apps]).await;
    rig.node.edit_app("jellyfin", |app| {
        (app.title, app.stdout, app.stderr) =
            ("![x](//a.example)".into(), vec!["```".into(), "<script>".into()], vec![]);
    });
    let first = rig.say("jellyfin logs").await;
    rig.model.will_say("**Look** ![x](//b.example) <img src=//c.example>");
    rig.say_after(&first, "is <b>that</b> bad?").await;

    let export = rig.settings.export_chat(first.chat(), ExportFormat::Markdown).await.unwrap();

    assert!(
        export.contains("**Look**")
            && export.contains("    ```\n    <script>")
            && export.contains(r"is \<b\>that"),
        "{export}"
    );
    assert!(!export.contains("![") && !export.contains("<img"), "{export}");
}
