//! What is particular to an Archipelago node's File Browser.

use skerry_testkit::{Fault, Received, SimApp};

use super::*;

const TOKEN: &str = "app.filebrowser-token";
const API: &str = "/app/filebrowser/api/";

async fn every_tool(shelf: &Shelf) -> [Heard; 3] {
    [shelf.list("Documents").await, shelf.search("notes").await, shelf.read("Documents/notes.txt").await]
}

fn sent_to_the_app(shelf: &Shelf) -> Vec<Received> {
    shelf.node.requests().into_iter().filter(|request| request.path.starts_with(API)).collect()
}

#[tokio::test]
async fn one_token_serves_until_it_expires_and_goes_only_in_its_header() {
    let shelf = Shelf::on_node().await;
    for tokens in [1, 2] {
        for heard in every_tool(&shelf).await {
            assert_says(&heard, Outcome::Ok, "on attic");
        }
        assert_eq!(shelf.node.count(TOKEN), tokens);
        shelf.node.expire_file_token();
    }
    for request in sent_to_the_app(&shelf) {
        assert_eq!(request.verb, "GET");
        assert!(!request.path.contains(&request.headers["x-auth"]));
    }
}

#[tokio::test]
async fn a_token_that_is_never_accepted_is_renewed_only_once() {
    let shelf = Shelf::on_node().await;
    shelf.node.fail_always(TOKEN, Fault::Result(json!({ "token": "not-the-right-one" })));
    assert_says(&shelf.list("").await, Outcome::Failed, "Restart that app");
    assert_eq!(shelf.node.count(TOKEN), 2);
}

#[tokio::test]
async fn no_planted_secret_reaches_an_event_a_model_or_the_data_folder() {
    let shelf = Shelf::on_node().await;
    shelf.list("").await;
    let token = sent_to_the_app(&shelf)[0].headers["x-auth"].clone();
    shelf.put(&format!("copy {token}.txt"), format!("it was {token} then"));
    let mut seen = String::new();
    for (tool, args) in [
        ("file_read", json!({ "path": "Documents/recovery.txt" })),
        ("file_read", json!({ "path": "Shelf/copy [redacted].txt" })),
        ("file_read", json!({ "path": "Shelf/cpy.txt" })),
        ("files_list", json!({ "folder": "Shelf" })),
        ("files_search", json!({ "query": "copy" })),
    ] {
        seen += &format!("{:?}", shelf.call(tool, args.clone()).await);
        assert!(shelf.model_calls(tool, args).await.contains("[redacted]"));
    }
    assert_eq!(shelf.node.secrets_in(seen + &shelf.model.everything_sent()), [""; 0]);
    for file in ["skerry.db", "skerry.db-wal", "documents.db"] {
        assert_eq!(shelf.node.secrets_in(fs::read(shelf.core.home().path().join(file)).unwrap()), [""; 0]);
    }
}

#[tokio::test]
async fn a_stopped_or_missing_app_is_said_to_be_so_with_or_without_a_token() {
    for (has_token, is_installed) in [(false, true), (true, true), (true, false)] {
        let shelf = Shelf::on_node().await;
        if has_token {
            shelf.list("").await;
        }
        match is_installed {
            true => shelf.node.edit_app("filebrowser", SimApp::stop),
            false => shelf.node.remove_app("filebrowser"),
        }
        for heard in every_tool(&shelf).await {
            assert_says(&heard, Outcome::Failed, "is stopped or not installed. Say \"start filebrowser\"");
        }
    }
}

#[tokio::test]
async fn a_node_without_the_method_says_so() {
    let shelf = Shelf::on_node().await;
    shelf.node.remove_method(TOKEN);
    for heard in every_tool(&shelf).await {
        assert_says(&heard, Outcome::Failed, "does not offer that");
    }
}

#[tokio::test]
async fn the_dashboard_is_not_taken_for_an_html_file() {
    let shelf = Shelf::on_node().await;
    shelf.put("page.html", "<h1>Hello</h1>");
    shelf.node.fail_once(&format!("{API}raw/Shelf/page.html"), Fault::Dashboard);
    assert_says(&shelf.read("Shelf/page.html").await, Outcome::Failed, "stopped or not installed");
}

#[tokio::test]
async fn both_forms_of_a_search_reply_are_understood_and_nonsense_is_not() {
    let shelf = Shelf::on_node().await;
    for _ in 0..2 {
        assert_eq!(titles(&shelf.search("invoice").await), ["Invoices", "invoice-9.pdf", "invoice-10.pdf"]);
        assert_eq!(titles(&shelf.search("budget").await), ["budget.csv"]);
        assert_says(&shelf.search("walrus").await, Outcome::Ok, "Found nothing");
        shelf.node.search_files_in_one_array();
    }
    shelf.node.fail_once(&format!("{API}search/"), Fault::Garbage);
    assert_says(&shelf.search("invoice").await, Outcome::Failed, "made no sense");
    shelf.node.fail_once(&format!("{API}search/"), Fault::Endless);
    assert_says(&shelf.search("invoice").await, Outcome::Ok, "cut short");
}

#[tokio::test]
async fn a_large_file_is_never_asked_for_and_one_that_never_ends_is_dropped() {
    let shelf = Shelf::on_node().await;
    shelf.put("large.txt", vec![b'a'; 17 << 20]);
    assert_says(&shelf.read("Shelf/large.txt").await, Outcome::Failed, "larger than 16 MiB");
    assert_eq!(shelf.node.count(&format!("{API}raw/Shelf/large.txt")), 0);

    shelf.node.fail_once(&format!("{API}raw/Documents/notes.txt"), Fault::Endless);
    assert_says(&shelf.read("Documents/notes.txt").await, Outcome::Failed, "larger than 16 MiB");
}

#[tokio::test]
async fn a_link_is_not_followed() {
    let shelf = Shelf::on_node().await;
    shelf.put("plain.txt", "");
    shelf.put("link/far.txt", "far");
    shelf.node.mark_as_link("Shelf/link");
    assert_eq!(titles(&shelf.list("Shelf").await), ["plain.txt"]);
    assert_says(&shelf.read("Shelf/link/far.txt").await, Outcome::Invalid, "There is no \"link\"");
}
