use skerry_store::{Preference, Store};

use super::*;
use crate::rig::NODE;

const ALL: BackupCounts = BackupCounts { chats: 2, notes: 1, skills: 1, playlists: 1 };

#[tokio::test]
async fn the_first_format_is_read_whole() {
    let rig = Rig::granting(&Category::ALL).await;
    let report = import(&rig, packed(FORMAT_1), cellar_as(NODE)).await.unwrap();
    assert_eq!((report.added, report.plan.settings.len()), (ALL, 5));
    assert_eq!(report.plan.by_hand.len(), 7);
    assert_eq!(report.plan.by_hand[..2], ["Set the proxy", "Open notes, system on attic (cloud)"]);

    let again = Exported::from(&rig).await.text();
    for line in FORMAT_1.lines().skip(1).filter(|line| !line.contains("set_up")) {
        assert!(again.contains(&line.replace("Cellar", NODE)), "{line} is not in {again}");
    }
}

#[tokio::test]
async fn chats_that_the_history_setting_would_bin_are_warned_of() {
    let rig = Rig::granting(&[]).await;
    Store::open(&rig.config.home).unwrap().set_preference(Preference::KEEP_DAYS, Some(3650)).unwrap();
    let file = packed(FORMAT_1.replace("1798000000000", "1000000000000"));
    let remarks = import(&rig, file, ImportChoices::default()).await.unwrap().plan.remarks;
    assert!(remarks[0].starts_with("Your history setting sends"), "{remarks:?}");
}

#[tokio::test]
async fn line_ends_blank_lines_and_a_byte_order_mark_change_nothing() {
    let rig = Rig::granting(&[]).await;
    let edited = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n\r\n").trim_end());
    assert_eq!(import(&rig, packed(edited), ImportChoices::default()).await.unwrap().added, ALL);
    assert_eq!(import(&rig, packed(FORMAT_1), ImportChoices::default()).await.unwrap().added, NOTHING);
}

#[tokio::test]
async fn a_file_sets_nothing_that_widens_access_and_is_scrubbed() {
    let rig = Rig::granting(&[]).await;
    let more = r#""rounds":12,"proxy":"socks5://127.0.0.1:9","grants":["wallet"],"chain":{"automatic_fallback":true}"#;
    let edited = (FORMAT_1.replace(r#""rounds":12"#, more))
        .replace(r#""agent":"#, r#""allowed_model":"far","pinned_model":"far","session_id":"x","agent":"#)
        .replace("how full is it", "my password is Tr0ub4dor-x91");
    let store = Store::open(&rig.config.home).unwrap();
    let powers = || {
        let (proxy, chain) = (store.preference(Preference::PROXY), store.preference(Preference::CHAIN));
        let commands = store.preference(Preference::TERMINAL_COMMANDS);
        (store.nodes().unwrap(), proxy.unwrap(), chain.unwrap(), commands.unwrap())
    };
    let before = powers();
    let choices = ImportChoices { skills: false, settings: false, ..cellar_as(NODE) };
    assert_eq!(import(&rig, packed(&edited), choices).await.unwrap().added.skills, 0);
    assert_eq!(rig.settings.limits().await.unwrap(), Limits::default());
    import(&rig, packed(edited), cellar_as(NODE)).await.unwrap();

    assert_eq!(powers(), before);
    for chat in chats(&rig).await {
        assert_eq!(store.chat_models(&chat.id).unwrap(), Default::default());
        assert_eq!(store.local_only(&chat.id).unwrap().session_id, None);
        assert!(!format!("{:?}", rig.messages(&chat.id).await).contains("Tr0ub4dor"));
    }
}

#[tokio::test]
async fn a_bad_file_names_its_fault_and_leaves_nothing_behind() {
    let (rig, whole) = (Rig::granting(&Category::ALL).await, packed(FORMAT_1));
    let with = |from: &str, to: &str| packed(FORMAT_1.replace(from, to));
    let mut bad_checksum = whole.clone();
    bad_checksum[whole.len() - 6] ^= 1;
    let empty_playlists = (0..501).map(|n| format!("{{\"playlist\":{{\"name\":\"{n}\",\"items\":[]}}}}\n"));
    let cases = [
        (Vec::new(), "not packed with gzip"),
        (FORMAT_1.into(), "pack it again"),
        (packed("{}"), "no Skerry backup"),
        (packed(FORMAT_1.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), "UTF-8"),
        (with("\n", "\r"), "trailing characters"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (bad_checksum, "damaged"),
        (with("{\"end\":{}}", ""), "cut short"),
        (packed(FORMAT_1.repeat(2)), "Line 10"),
        (with("\"version\":1", "\"version\":2"), "newer Skerry"),
        (with("\"rounds\":12", "\"rounds\":9999"), "round limit"),
        (with("{\"note\"", "{\"grant\""), "Line 6"),
        (with("\"role\":\"tool\"", "\"role\":\"system\""), "Line 7"),
        (with("f5e4d3c2b1a0", "../x"), "hex digits"),
        (with("1798000000000", "-1"), "A time"),
        (with("\"node\":\"This computer\"", "\"node\":\"a\\u202eb\""), "node's name"),
        // It shows only once all before it has been merged.
        (with("{\"end\"", &(empty_playlists.collect::<String>() + "{\"end\"")), "500 playlists"),
    ];
    for (bytes, fault) in cases {
        let problem = import(&rig, bytes, cellar_as(NODE)).await.unwrap_err();
        assert!(problem.message.contains(fault), "{fault}: {problem}");
    }
    assert_eq!(Exported::from(&rig).await.file.holds, NOTHING);
    assert_eq!(rig.settings.overview().await.unwrap().theme, Theme::System);
}

#[tokio::test]
async fn fuzzed_files_are_refused_or_leave_data_that_can_be_read() {
    let (rig, mut accepted) = (Rig::granting(&Category::ALL).await, 0);
    for mut mutator in skerry_testkit::fuzz(40) {
        let mut lines: Vec<_> = FORMAT_1.lines().map(|line| line.as_bytes().to_vec()).collect();
        let line = *mutator.pick(&[0, 1, 2, 3, 4, 5, 6, 6, 6, 7, 8]);
        lines[line] = mutator.json(&lines[line]);
        let file = packed(lines.join(&b'\n'));
        match import(&rig, file.clone(), ImportChoices::default()).await {
            Ok(_) => {
                accepted += 1;
                assert_eq!(import(&rig, file, ImportChoices::default()).await.unwrap().added, NOTHING);
            }
            Err(problem) => {
                assert!(matches!(problem.code, ErrorCode::Invalid | ErrorCode::Limit), "{problem}")
            }
        }
    }
    assert!(accepted > 0);
    for chat in chats(&rig).await {
        rig.messages(&chat.id).await;
    }
    assert_eq!(Exported::from(&rig).await.file.remarks, Vec::<String>::new());
}

#[tokio::test]
async fn a_skill_that_cannot_be_written_takes_the_rest_back() {
    let rig = Rig::granting(&Category::ALL).await;
    let skills = rig.config.home.path().join("skills");
    fs::create_dir(&skills).unwrap();
    fs::write(skills.join("blocked"), "in the way").unwrap();
    let blocked =
        serde_json::json!({ "skill": { "name": "blocked", "text": skill("x").replace("haiku", "blocked") } });
    let file = packed(FORMAT_1.replace("{\"note\"", &format!("{blocked}\n{{\"note\"")));
    assert_eq!(import(&rig, file, cellar_as(NODE)).await.unwrap_err().code, ErrorCode::Storage);
    assert_eq!(Exported::from(&rig).await.file.holds, NOTHING);
}

#[tokio::test]
async fn an_export_takes_no_files_place() {
    let (rig, file) = (Rig::granting(&[]).await, NamedTempFile::new().unwrap());
    fs::write(&file, "mine").unwrap();
    for path in [file.path(), rig.config.home.path(), Path::new("relative"), &file.path().join("below")] {
        assert!(rig.settings.export_backup(named(path)).await.is_err(), "{path:?}");
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
}
