//! Listing, searching and finding a path, on both kinds of node.

use skerry_testkit::planted::{LAN_IP, XPRV};

use super::*;

#[tokio::test]
async fn a_folder_lists_folders_first_in_natural_order_and_its_buttons_work() {
    for shelf in Shelf::on_both().await {
        for path in ["b10.txt", "B2.txt", "a.txt", "zoo/cat.txt"] {
            shelf.put(path, path);
        }
        let listed = shelf.list("Shelf").await;
        assert_says(&listed, Outcome::Ok, "holds 1 folder and 3 files.");
        assert_eq!(titles(&listed), ["zoo", "a.txt", "B2.txt", "b10.txt"]);
        let rows = listed.items();
        assert_eq!((rows[0].value.as_deref(), rows[1].value.as_deref()), (None, Some("5 B")));
        assert!(rows[1].at.is_some_and(|at| at > 1_600_000_000_000));

        assert_eq!(content(&shelf.press(&rows[3].actions, "Read").await), "b10.txt");
        assert_eq!(titles(&shelf.press(&rows[0].actions, "Open").await), ["cat.txt"]);
        let top = shelf.press(&listed.card().actions, "Up one level").await;
        assert!(titles(&top).contains(&"Shelf".to_owned()));
        assert_eq!(top.card().actions, []);
    }
}

#[tokio::test]
async fn a_long_list_counts_what_it_leaves_off_and_a_long_search_is_cut_short() {
    for shelf in Shelf::on_both().await {
        (0..510).for_each(|number| shelf.put(&format!("scan{number}.txt"), ""));
        let CardBody::List { items, more } = shelf.list("Shelf").await.card().body else { panic!("no list") };
        assert_eq!((items.len(), more), (300, 210));
        let found = shelf.search("scan").await;
        assert_says(&found, Outcome::Ok, "Found 500 files");
        assert_says(&found, Outcome::Ok, "cut short");
    }
}

#[tokio::test]
async fn a_search_finds_names_that_hold_every_word() {
    for shelf in Shelf::on_both().await {
        for path in ["2025/Tax Return.odt", "tax bill.txt", "return ticket.txt", "Ärzte/R&D 50%.txt"] {
            shelf.put(path, "here");
        }
        let found = shelf.search("return TAX").await;
        assert_eq!(titles(&found), ["Tax Return.odt"]);
        assert_eq!(found.items()[0].detail.as_deref(), Some("Shelf/2025"));
        assert_eq!(content(&shelf.press(&found.items()[0].actions, "Read").await), "here");
        assert!(found.text().ends_with("in the name."));

        assert_eq!(titles(&shelf.search("*.odt").await), ["Tax Return.odt"]);
        assert_eq!(titles(&shelf.search("ärzte").await), ["Ärzte"]);
        assert_eq!(titles(&shelf.search("r&d 50%").await), ["R&D 50%.txt"]);
        assert_says(&shelf.search("walrus").await, Outcome::Ok, "Found nothing");
        assert_says(&shelf.search(" * ").await, Outcome::Invalid, "part of a file's name");
    }
}

#[tokio::test]
async fn odd_names_are_read_as_they_are_spelled() {
    let names =
        ["100%.txt", "a b#c?.md", "a%20b.txt", "a b.txt", "c+d&e=f;.txt", "日本/メモ.txt", "..x", " pad "];
    for shelf in Shelf::on_both().await {
        names.iter().for_each(|name| shelf.put(name, name));
        for name in names {
            assert_eq!(content(&shelf.read(&format!("Shelf/{name}")).await), name);
        }
    }
}

#[tokio::test]
async fn case_is_forgiven_where_one_name_fits_and_a_miss_lists_what_is_near() {
    for shelf in Shelf::on_both().await {
        for path in ["Plans/Garden.txt", "Plans/cafe\u{301}.txt", "twin.txt", "Twin.txt"] {
            shelf.put(path, path);
        }
        (0..20).for_each(|number| shelf.put(&format!("Plans/{number}.txt"), ""));
        let read = shelf.read("/shelf/PLANS/garden.txt").await;
        assert_eq!(read.card().title, "Shelf/Plans/Garden.txt");
        assert_eq!(content(&shelf.read("Shelf/Plans/café.txt").await), "Plans/cafe\u{301}.txt");
        assert_eq!(content(&shelf.read("Shelf/twin.txt").await), "twin.txt");

        for (path, words) in [
            ("Shelf/TWIN.txt", r#"fits 2 names in "Shelf": "Twin.txt", "twin.txt""#),
            ("Shelf/Plans/gardn.txt", r#"Nearest there: "Garden.txt", "#),
            ("Shelf/Plans", "is a folder"),
            ("Shelf/twin.txt/more", "is a file"),
        ] {
            assert_says(&shelf.read(path).await, Outcome::Invalid, words);
        }
        assert_says(&shelf.list("Shelf/twin.txt").await, Outcome::Invalid, "is a file");
    }
}

#[tokio::test]
async fn a_path_that_climbs_is_refused_before_anything_is_asked() {
    for shelf in Shelf::on_both().await {
        shelf.node.forget_requests();
        for climb in ["..", "%2e%2e", ".%2E", "%252e%252e", "..%2fx", "..\\x", "%2e%2e%5cx", "a\0", "a%00"] {
            let path = format!("Shelf/{climb}/beside.txt");
            assert_says(&shelf.read(&path).await, Outcome::Invalid, "A path cannot hold");
            assert_says(&shelf.list(&path).await, Outcome::Invalid, "A path cannot hold");
        }
        assert_says(&shelf.read(&"a/".repeat(41)).await, Outcome::Invalid, "40 names");
        assert_eq!(shelf.node.requests(), []);
    }
}

#[tokio::test]
async fn a_scrubbed_name_has_a_button_only_if_it_opens_that_very_file() {
    let hash =
        |digit: &str| format!("9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a0{digit}");
    for shelf in Shelf::on_both().await {
        shelf.put(&format!("one/{}.txt", hash("1")), "by hash");
        shelf.put(&format!("one/{XPRV}.md"), "by key");
        shelf.put("one/line\nbreak\u{202e}txt.exe", "by disguise");
        shelf.put(&format!("one/{LAN_IP}/log.txt"), "by address");
        let listed = shelf.list("Shelf/one").await;
        let (folder, files) = (&listed.items()[0], &listed.items()[1..]);
        let mut contents = Vec::new();
        for row in shelf.press(&folder.actions, "Open").await.items().iter().chain(files) {
            assert!(!row.title.contains(['\n', '\u{202e}']) && !row.title.contains(&hash("1")));
            contents.push(content(&shelf.press(&row.actions, "Read").await));
        }
        contents.sort();
        assert_eq!(contents, ["by address", "by disguise", "by hash", "by key"]);
        assert_eq!(shelf.node.secrets_in(format!("{listed:?}")), [""; 0]);

        shelf.put("two/10.1.1.1/log.txt", "");
        shelf.put("two/10.1.1.2/log.txt", "");
        shelf.put("two/back\\slash", "");
        for (folder, rows) in [("Shelf/two", 3), ("Shelf/two/10.1.1.2", 1)] {
            let buttons: Vec<_> =
                shelf.list(folder).await.items().iter().map(|row| row.actions.len()).collect();
            assert_eq!(buttons, vec![0; rows]);
        }
    }
}

#[tokio::test]
async fn a_model_cannot_spell_out_a_hidden_name_by_searching() {
    for shelf in Shelf::on_both().await {
        shelf.put(&format!("{XPRV}.md"), "");
        assert_says(&shelf.search(&XPRV[20..26]).await, Outcome::Ok, "Found 1 file");
        let told = shelf.model_calls("files_search", json!({ "query": &XPRV[20..26] })).await;
        assert!(told.contains("Found nothing"), "{told}");
    }
}

#[tokio::test]
async fn closed_files_are_not_touched() {
    for shelf in Shelf::on_both().await {
        shelf.put("a.txt", "a");
        shelf.set(&[Category::Files], Access::Closed).await;
        shelf.node.forget_requests();
        for heard in [shelf.list("Shelf").await, shelf.search("a").await, shelf.read("Shelf/a.txt").await] {
            assert_eq!(heard.outcomes(), [Outcome::Closed]);
        }
        assert_eq!(shelf.node.requests(), []);
    }
}
