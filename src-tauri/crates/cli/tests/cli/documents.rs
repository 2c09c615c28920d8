//! Documents that other programs made, read by the real child process, here and on a node.

use std::{fs, path::PathBuf};

use serde_json::{Value, json};
use skerry_testkit::{SimNode, eventually, planted::SEED_PHRASE, real_documents, text_under};
use tempfile::TempDir;

use crate::{
    process::Finished,
    rig::{Rig, SKERRY},
};

/// The real documents in a folder called `Documents`, on the rig's current node.
struct Shelf {
    rig: Rig,
    node: Option<SimNode>,
    scratch: TempDir,
}

impl Shelf {
    async fn here() -> Self {
        let shelf = Self { rig: Rig::without_keyring(), node: None, scratch: TempDir::new().unwrap() };
        fs::create_dir(shelf.on_disk("")).unwrap();
        shelf.stocked().await
    }

    async fn on_node() -> Self {
        let (rig, node) = Rig::with_node().await;
        Self { rig, node: Some(node), scratch: TempDir::new().unwrap() }.stocked().await
    }

    async fn stocked(self) -> Self {
        real_documents().iter().for_each(|(name, bytes)| self.put(name, bytes));
        if self.node.is_none() {
            let added = self.rig.run(&["folder", "add", self.on_disk("").to_str().unwrap()]).await;
            added.exits(0).says("9 documents").says("Documents/locked.pdf: It is encrypted");
        }
        self.rig.run(&["grant", "files"]).await.exits(0);
        self
    }

    fn on_disk(&self, name: &str) -> PathBuf {
        self.scratch.path().join("Documents").join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        match &self.node {
            Some(node) => node.put_file(&format!("Documents/{name}"), bytes),
            None => fs::write(self.on_disk(name), bytes).unwrap(),
        }
    }

    async fn passages(&self, query: &str) -> Vec<Value> {
        let searched = self.rig.run(&["documents", "search", query, "--json"]).await.exits(0);
        let cards = searched.events("card", "card");
        cards.first().and_then(|card| card["passages"].as_array().cloned()).unwrap_or_default()
    }

    /// Each hit's path below the folder, with its page, row or time. Sorted.
    async fn places(&self, query: &str) -> Vec<String> {
        let place = |passage: &Value| {
            let [path, spot] =
                ["path", "spot"].map(|field| passage["citation"][field].as_str().unwrap_or_default());
            format!("{} {spot}", path.strip_prefix("Documents/").unwrap()).trim_end().to_owned()
        };
        let mut places: Vec<_> = self.passages(query).await.iter().map(place).collect();
        places.sort();
        places
    }

    async fn read(&self, path: &str, offset: u64) -> Finished {
        let args = json!({ "path": path, "offset": offset }).to_string();
        self.rig.run(&["call", "file_read", &args, "--json"]).await
    }

    async fn text(&self, path: &str, offset: u64) -> String {
        self.read(path, offset).await.exits(0).events("card", "card")[0]["text"].as_str().unwrap().to_owned()
    }
}

fn snippet(passage: &Value) -> String {
    let pieces = passage["snippet"].as_array().unwrap().iter().map(|piece| piece.as_str().unwrap());
    pieces
        .enumerate()
        .map(|(index, piece)| if index % 2 == 1 { format!("«{piece}»") } else { piece.into() })
        .collect()
}

#[tokio::test]
async fn real_files_are_found_and_each_citation_opens_its_passage() {
    for shelf in [Shelf::here().await, Shelf::on_node().await] {
        let handbooks =
            ["boiler.epub section 2", "boiler.html", "boiler.pdf page 2", "no-printing.pdf page 2"];
        for query in ["bleeding a radiator", "\"blue filling valve\"", "ДАВЛЕНИЕ"] {
            assert_eq!(shelf.places(query).await, handbooks, "{query}");
        }
        for passage in shelf.passages("gauge needle").await {
            assert!(snippet(&passage).contains("When the «gauge» falls below one bar"), "{passage}");
            let cited = &passage["citation"];
            let text = shelf.text(cited["path"].as_str().unwrap(), cited["offset"].as_u64().unwrap()).await;
            assert!(text.starts_with(cited["quote"].as_str().unwrap()), "{text}");
        }

        let row = shelf.passages("impellers").await.remove(0);
        assert_eq!(snippet(&row), "Item: «Impeller» · Place: Engine room · Left: 2");
        assert_eq!(row["citation"]["spot"], "row 2");

        let cues = shelf.passages("sextant").await;
        assert_eq!(cues.len(), 3);
        for cue in cues {
            let scene = &cue["citation"]["scene"];
            assert_eq!(
                (&scene["at_seconds"], &scene["film"]["media"]["path"]),
                (&json!(7), &json!("Documents/Salt Road.webm"))
            );
            assert_eq!(snippet(&cue), "Who took the «sextant»?");
        }

        assert_eq!(shelf.places("rock").await, ["coast.zim/Bell_Rock_Lighthouse.html"]);
        assert_eq!(shelf.places("inchcape").await, ["coast.zim/Inchcape.html"]);
        let article = "Bell Rock Lighthouse\n\nIt stands on a reef that the tide covers twice a day.\n";
        assert_eq!(shelf.text("Documents/coast.zim/Inchcape.html", 0).await, article);
        shelf.read("Documents/coast.zim/Atlantis", 0).await.says("is no article of that archive");
    }
}

#[tokio::test]
async fn what_cannot_be_read_is_listed_with_its_reason() {
    let shelf = Shelf::here().await;
    for (name, bytes) in real_documents() {
        if ["boiler.pdf", "boiler.epub", "coast.zim"].contains(&name.as_str()) {
            shelf.put(&format!("half {name}"), &bytes[..bytes.len() / 2]);
        }
    }
    shelf.put("old.csv", b"name;town\nZo\xeb;K\xf6ln\n");
    shelf.put("prose.srt", "No times here.\n");
    fs::File::create(shelf.on_disk("huge.pdf")).unwrap().set_len(65 << 20).unwrap();

    let status = shelf.rig.run(&["documents", "scan", "--json"]).await.exits(0).json();
    let expected = [
        ("half boiler.epub", "is damaged"),
        ("half boiler.pdf", "is damaged"),
        ("half coast.zim", "is damaged"),
        ("huge.pdf", "is larger than 64 MiB"),
        ("locked.pdf", "is encrypted"),
        ("old.csv", "is not valid UTF-8 text, from line 2"),
        ("prose.srt", "has no subtitles"),
        ("scan.pdf", "has no text, as in a scan"),
    ];
    let unreadable = status["places"][0]["unreadable"].as_array().unwrap();
    assert_eq!(unreadable.len(), expected.len(), "{status}");
    for (listed, (name, reason)) in unreadable.iter().zip(expected) {
        let path = format!("Documents/{name}");
        assert!(listed["path"] == path && listed["reason"].as_str().unwrap().contains(reason), "{listed}");
        shelf.read(&path, 0).await.says(reason);
    }
    shelf.rig.run(&["documents", "search", "walrus"]).await.says("8 documents could not be read");
    shelf.rig.run(&["documents", "search", "locked"]).await.says("Unreadable").says("It is encrypted");
}

#[tokio::test]
async fn no_secret_is_indexed_found_or_read_in_any_format() {
    let shelf = Shelf::here().await;
    let numbered: String =
        SEED_PHRASE.split(' ').zip(1..).map(|(word, number)| format!("{number};{word}\n")).collect();
    shelf.put("words.csv", format!("No;Word\n{numbered}"));
    shelf.put("logins.html", "<table><tr><th>Site<th>Password<tr><td>Bank<td><b>quince</b></table>");
    let seed_word = SEED_PHRASE.split(' ').max_by_key(|word| word.len()).unwrap();
    assert_eq!(shelf.places("bank").await, ["logins.html"]);

    let mut seen = String::new();
    for name in ["boiler.pdf", "boiler.epub", "boiler.html", "stores.csv", "words.csv", "logins.html"] {
        let text = shelf.text(&format!("Documents/{name}"), 0).await;
        assert!(text.contains("[redacted]"), "{text}");
        seen += &text;
    }
    seen += &text_under(&shelf.rig.home);
    for secret in ["Qv7mZp2xLr9w", "marzipan", "quince", seed_word] {
        assert!(!seen.to_lowercase().contains(&secret.to_lowercase()), "{secret}");
        assert_eq!(shelf.places(secret).await, [""; 0]);
    }
}

#[tokio::test]
async fn a_node_is_searched_inside_the_folders_picked_on_it() {
    let shelf = Shelf::on_node().await;
    let (rig, node) = (&shelf.rig, shelf.node.as_ref().unwrap());
    node.put_file("Boat/Logs/page.html", "<h1>Mooring</h1>");
    rig.run(&["documents", "search", "mooring"]).await.says("Text is searched only in \"Documents\".");
    rig.run(&["documents", "add", "boat"]).await.exits(0).says("Boat on attic: 1 document.");
    rig.run(&["documents", "search", "mooring"]).await.says("Boat/Logs/page.html");
    rig.run(&["documents", "add", "Boat/Logs"]).await.says("searched already");
    rig.run(&["documents", "remove", "Boat"]).await.exits(0);
    rig.run(&["documents", "search", "mooring"]).await.says("Found nothing");

    // A page of an unchanged document is served by the index.
    node.forget_requests();
    assert!(shelf.text("Documents/budget.csv", 0).await.starts_with("| month | power | internet |"));
    assert_eq!(node.count("/app/filebrowser/api/raw/Documents/budget.csv"), 0);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_reader_caps_its_own_memory_and_time_before_it_reads() {
    let mut reader = tokio::process::Command::new(SKERRY);
    reader
        .args(["read-document", r#"{"Whole":"Pdf"}"#])
        .stdin(std::process::Stdio::piped())
        .kill_on_drop(true);
    let reader = reader.spawn().unwrap();
    let limits = format!("/proc/{}/limits", reader.id().unwrap());
    let are_set = || {
        let limits = fs::read_to_string(&limits).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
        limits.contains("data size 1073741824 1073741824") && limits.contains("cpu time 60 60")
    };
    eventually("the limits to be set", are_set).await;
}
