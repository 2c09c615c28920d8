//! The file tools. What both kinds of node must do alike is tested on each through [`Shelf`].

mod browsing;
mod file_browser;
mod folders;
mod reading;
mod searching_inside;
mod this_computer;

use std::{fs, ops::Deref, path::PathBuf};

use serde_json::{Value, json};
use skerry_protocol::*;
use tempfile::TempDir;

use crate::rig::*;

/// A rig whose current node has a folder called `Shelf`.
struct Shelf {
    rig: Rig,
    /// On this computer, the scratch folder that holds it.
    scratch: Option<TempDir>,
}

impl Shelf {
    async fn on_both() -> [Self; 2] {
        [Self::on_node().await, Self::on_this_computer().await]
    }

    async fn on_node() -> Self {
        Self { rig: Rig::granting(&[Category::Files]).await, scratch: None }
    }

    async fn on_this_computer() -> Self {
        let shelf = Self { rig: without_folders().await, scratch: Some(TempDir::new().unwrap()) };
        fs::create_dir(shelf.on_disk("")).unwrap();
        shelf.settings.add_folder(shelf.on_disk("").display().to_string()).await.unwrap();
        shelf
    }

    fn on_disk(&self, path: &str) -> PathBuf {
        self.scratch.as_ref().unwrap().path().join("Shelf").join(path)
    }

    fn put(&self, path: &str, content: impl AsRef<[u8]>) {
        if self.scratch.is_none() {
            return self.node.put_file(&format!("Shelf/{path}"), content);
        }
        fs::create_dir_all(self.on_disk(path).parent().unwrap()).unwrap();
        fs::write(self.on_disk(path), content).unwrap();
    }

    async fn list(&self, folder: &str) -> Heard {
        self.call("files_list", json!({ "folder": folder })).await
    }

    async fn search(&self, query: &str) -> Heard {
        self.call("files_search", json!({ "query": query })).await
    }

    async fn read(&self, path: &str) -> Heard {
        self.call("file_read", json!({ "path": path })).await
    }

    async fn press(&self, actions: &[Action], label: &str) -> Heard {
        let action = actions.iter().find(|action| action.label == label).expect("no such button");
        hear(self.chat.ask(ask(Place::Nowhere, action.input.clone())).await.unwrap()).await
    }

    /// What a model is sent for its own call.
    async fn model_calls(&self, tool: &str, args: Value) -> String {
        self.model.will_call(tool, args);
        self.model.will_say("Seen.");
        self.say("have a good look through the documents and files").await;
        self.model.tool_results().pop().unwrap()
    }
}

impl Deref for Shelf {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.rig
    }
}

/// This computer is its current node.
async fn without_folders() -> Rig {
    let rig = Rig::granting(&[]).await;
    rig.settings.remove_node(NODE.into(), false).await.unwrap();
    rig.set(&[Category::Files], Access::Local).await;
    rig
}

fn titles(heard: &Heard) -> Vec<String> {
    heard.items().into_iter().map(|item| item.title).collect()
}

fn content(heard: &Heard) -> String {
    let CardBody::Document { text, .. } = heard.card().body else { panic!("no text: {heard:#?}") };
    text
}

#[track_caller]
fn assert_says(heard: &Heard, outcome: Outcome, words: &str) {
    assert_eq!(heard.outcomes(), [outcome], "{heard:#?}");
    assert!(heard.text().contains(words), "{:?} lacks {words:?}", heard.text());
}
