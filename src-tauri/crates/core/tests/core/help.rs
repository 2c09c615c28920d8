//! The manual, with nothing granted and mostly with no model.

use std::{fs, path::Path};

use serde_json::json;
use skerry_protocol::*;

use crate::rig::*;

async fn press(rig: &Rig, action: &Action) -> Heard {
    hear(rig.chat.ask(ask(Place::Nowhere, action.input.clone())).await.unwrap()).await
}

#[tokio::test]
async fn every_page_under_docs_is_listed_and_read_whole() {
    let rig = Rig::granting(&[]).await;
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs");
    let is_page = |path: &Path| {
        path.extension().is_some_and(|extension| extension == "md") && !path.ends_with("README.md")
    };
    let listed = rig.say("help").await.items();

    assert_eq!(
        listed.len(),
        fs::read_dir(&docs).unwrap().flatten().filter(|file| is_page(&file.path())).count()
    );
    for item in listed {
        let card = press(&rig, &item.actions[0]).await.card();
        let CardBody::Manual { page, markdown } = card.body else { panic!("{card:?}") };
        let source = fs::read_to_string(docs.join(format!("{page}.md"))).unwrap();
        assert_eq!(source.split_once('\n').unwrap().1.trim(), markdown, "{page}");
    }
}

#[tokio::test]
async fn a_how_to_question_is_instant_only_if_the_manual_covers_it() {
    let rig = Rig::granting(&[]).await;
    let found = rig.say("How do I add a phrasing?").await.items();
    assert_eq!(found[0].title, "The instant path › Adding a phrasing");
    let section = press(&rig, &found[0].actions[0]).await.card();
    assert!(
        matches!(section.body, CardBody::Manual { markdown, .. } if markdown.starts_with("1. Add the request"))
    );

    rig.model.will_say("Slowly.");
    assert_eq!(rig.say("How do I proof sourdough?").await.text(), "Slowly.");
}

#[tokio::test]
async fn with_no_model_help_mode_searches_for_whatever_is_typed() {
    let rig = Rig::granting(&[]).await;
    rig.model.go_down();
    let asked =
        Ask { mode: Some(Mode::Help), ..ask(Place::NewChat, typed("is there a diagnosis of some sort")) };
    assert!(hear(rig.chat.ask(asked).await.unwrap()).await.items()[0].title.starts_with("Diagnosis"));
}

#[tokio::test]
async fn in_help_mode_a_question_about_secrets_goes_to_the_manual() {
    let (rig, question) = (Rig::granting(&[]).await, "where are my passwords kept?");
    rig.model.go_down();
    let asked = Ask { mode: Some(Mode::Help), ..ask(Place::NewChat, typed(question)) };
    assert!(hear(rig.chat.ask(asked).await.unwrap()).await.text().starts_with("The nearest part"));
    assert!(rig.say(question).await.text().starts_with("Skerry never"));
}

#[tokio::test]
async fn a_model_reads_a_long_page_in_parts() {
    let rig = Rig::granting(&[]).await;
    rig.model.will_call("help_read", json!({ "page": "docs/Tools.md" }));
    rig.model.will_say("Long.");
    let first = rig.say("good evening").await;
    let start = rig.model.tool_results().remove(0);
    let offset =
        start.split("Call again with offset ").nth(1).and_then(|rest| rest.split(' ').next()).unwrap();
    assert!(start.contains("`apps_list`") && start.chars().count() <= 4000);

    rig.model.will_call("help_read", json!({ "page": "tools", "offset": offset }));
    rig.model.will_say("Done.");
    rig.say_after(&first, "and then?").await;
    assert!(rig.model.tool_results()[1].contains("`set_theme`"));
}

#[tokio::test]
async fn a_miss_shows_what_there_is() {
    let rig = Rig::granting(&[]).await;
    let nothing = rig.call("help_search", json!({ "query": "\"xylophone* (錨" })).await;
    assert!(nothing.text().starts_with("The manual has nothing on") && nothing.items().len() > 5);
    for args in [json!({ "page": "../Cargo.toml" }), json!({ "page": "tools", "offset": 999_999 })] {
        assert_eq!(rig.call("help_read", args).await.outcomes(), [Outcome::Invalid]);
    }
    assert!(rig.call("help_read", json!({ "page": "boats" })).await.text().contains("security"));
}
