use std::fs;

use serde_json::json;
use skerry_protocol::*;
use skerry_store::*;
use tempfile::TempDir;

struct Rig {
    store: Store,
    home: Home,
    computer: NodeId,
    _folder: TempDir,
}

impl Rig {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let home = Home::at(folder.path().join("data")).unwrap();
        let store = Store::open(&home).unwrap();
        Self { computer: store.nodes().unwrap().remove(0).id, store, home, _folder: folder }
    }

    fn chat(&self, title: &str, text: &str) -> ChatId {
        let (chat, _) = self.store.begin_chat(title, &self.computer, &said(text)).unwrap();
        self.store.end_turn(&chat).unwrap();
        chat
    }

    fn found(&self, query: &str) -> Vec<String> {
        let mut titles: Vec<_> =
            self.store.search(query, |_| true).unwrap().into_iter().map(|hit| hit.chat.title).collect();
        titles.sort();
        titles
    }

    fn write(&self, store: &Store, chat: &ChatId) -> Result<ActivityId, StoreError> {
        let call = ToolCall::new("app_restart", json!({ "app": "lnd" }));
        let wording = serde_json::from_value(json!({
            "stake": "write", "title": "Restart LND?", "asker": "", "node": null,
            "changes": [], "values": [], "consequences": [], "verb": "Restart",
        }))
        .unwrap();
        let body = CardBody::Receipt {
            state: WriteState::Working,
            detail: String::new(),
            percent: None,
            started_at: 0,
            ended_at: None,
        };
        let card = Some(Card { title: String::new(), node: None, body, actions: Vec::new(), as_of: None });
        let receipt = NewMessage::plain(MessageBody::Tool {
            call: call.clone(),
            outcome: None,
            sentence: String::new(),
            card,
        });
        let write = NewWrite {
            node: &self.computer,
            target: "lnd",
            call: &call,
            wording: &wording,
            sources: &Sources::default(),
            undo: None,
        };
        store.begin_write(&write, Some((chat, &receipt))).map(|(id, _)| id)
    }
}

fn said(text: &str) -> NewMessage {
    NewMessage::plain(MessageBody::User {
        text: text.into(),
        input: Input::Text { text: text.into() },
        again: false,
    })
}

#[test]
#[cfg(unix)]
fn the_folder_is_the_owners_alone() {
    use std::os::unix::fs::PermissionsExt;
    assert_eq!(fs::metadata(Rig::new().home.path()).unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn a_damaged_or_newer_database_is_refused_and_left_untouched() {
    let Rig { store, home, _folder, .. } = Rig::new();
    drop(store);
    rusqlite::Connection::open(home.database()).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let newer = fs::read(home.database()).unwrap();
    assert!(matches!(Store::open(&home), Err(StoreError::Refused { fault: Fault::TooNew, .. })));
    assert_eq!(fs::read(home.database()).unwrap(), newer);

    let garbage = b"not a database ".repeat(1000);
    fs::write(home.database(), &garbage).unwrap();
    assert!(matches!(Store::open(&home), Err(StoreError::Refused { fault: Fault::Damaged(_), .. })));
    assert_eq!(fs::read(home.database()).unwrap(), garbage);
}

#[test]
fn a_newer_database_is_not_even_given_what_its_log_holds() {
    let Rig { store, home, _folder, .. } = Rig::new();
    drop(store);
    let killed = rusqlite::Connection::open(home.database()).unwrap();
    killed.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    killed.pragma_update(None, "user_version", 99).unwrap();
    drop(killed);
    let files = || ["skerry.db", "skerry.db-wal"].map(|name| fs::read(home.path().join(name)).unwrap());
    let before = files();

    assert!(matches!(Store::open(&home), Err(StoreError::Refused { fault: Fault::TooNew, .. })));
    assert!(files() == before);
}

#[test]
fn damage_deep_in_the_file_stops_all_writing_until_the_file_is_sound_and_the_rest_can_be_read() {
    let rig = Rig::new();
    let chat = rig.chat("Kept", "hello");
    let Rig { store, home, computer, _folder } = rig;
    drop(store);
    let sql = "SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'notes'";
    let notes: usize =
        rusqlite::Connection::open(home.database()).unwrap().query_row(sql, [], |row| row.get(0)).unwrap();
    let sound = fs::read(home.database()).unwrap();
    let mut damaged = sound.clone();
    damaged[notes..notes + 100].fill(b'x');
    fs::write(home.database(), &damaged).unwrap();

    Store::open(&home).unwrap().save_note(&computer, None, "Boiler", "Blue").unwrap_err();
    let store = Store::open(&home).unwrap();
    let refusal = store.begin_turn(&chat, &said("more")).unwrap_err().to_string();
    assert!(refusal.contains("skerry.db is damaged"), "{refusal}");
    store.rename_chat(&chat, "Changed").unwrap_err();
    assert_eq!(store.messages(&chat, None, 10).unwrap().len(), 1);
    drop(store);
    assert!(fs::read(home.database()).unwrap() == damaged);

    fs::write(home.database(), sound).unwrap();
    Store::open(&home).unwrap().save_note(&computer, None, "Boiler", "Blue").unwrap();
}

#[test]
fn a_damaged_page_costs_an_export_only_the_notes_on_it() {
    let Rig { store, home, computer, _folder } = Rig::new();
    for number in 0..60 {
        store
            .save_note(&computer, None, &number.to_string(), &format!("note {number}. ").repeat(100))
            .unwrap();
    }
    drop(store);
    let mut file = fs::read(home.database()).unwrap();
    let page = file.chunks_mut(4096).find(|page| page.windows(8).any(|text| text == b"note 30.")).unwrap();
    page.fill(b'x');
    fs::write(home.database(), file).unwrap();

    let Salvaged { items, fault } = Outgoing::open(&home).unwrap().notes();

    let numbers: Vec<u32> = items.iter().map(|note| note.title.parse().unwrap()).collect();
    assert!(fault.is_some() && numbers.is_sorted() && !numbers.contains(&30), "{numbers:?}");
    assert!((55..60).contains(&numbers.len()), "{numbers:?}");
}

#[test]
fn a_damaged_index_or_list_of_nodes_costs_an_export_no_chat() {
    let rig = Rig::new();
    rig.chat("Kept", "hello");
    let Rig { store, home, computer, _folder } = rig;
    drop(store);
    let db = rusqlite::Connection::open(home.database()).unwrap();
    let sql = "SELECT (rootpage - 1) * 4096 FROM sqlite_schema WHERE type = 'index' OR name = 'nodes'";
    let pages: Vec<usize> =
        db.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().flatten().collect();
    drop(db);
    let mut file = fs::read(home.database()).unwrap();
    pages.into_iter().for_each(|start| file[start..start + 4096].fill(b'x'));
    fs::write(home.database(), file).unwrap();

    let outgoing = Outgoing::open(&home).unwrap();
    let chat = outgoing.chat(&outgoing.chat_ids().items[0]).unwrap();

    assert_eq!((chat.messages.len(), chat.node.as_deref()), (1, Some(computer.as_str())));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_read_that_waits_for_an_import_holds_up_no_other_task() {
    let rig = Rig::new();
    let (reader, (tell, told)) = (rig.store.clone(), std::sync::mpsc::channel());

    let read = rig.store.take_in(&Default::default(), |_| {
        let read = tokio::spawn(async move {
            tokio::spawn(async move { tell.send(()) });
            reader.nodes()
        });
        told.recv_timeout(std::time::Duration::from_secs(10)).expect("the other task runs");
        Ok(read)
    });

    assert_eq!(read.unwrap().await.unwrap().unwrap().len(), 1);
}

#[test]
fn a_turn_and_a_write_that_could_not_be_ended_are_ended_once_they_can_be() {
    let rig = Rig::new();
    let (chat, _) = rig.store.begin_chat("restart lnd", &rig.computer, &said("restart lnd")).unwrap();
    let write = rig.write(&rig.store, &chat).unwrap();
    let db = rusqlite::Connection::open(rig.home.database()).unwrap();
    for table in ["chats", "writes"] {
        let sql = format!(
            "CREATE TRIGGER full_{table} BEFORE UPDATE ON {table} BEGIN SELECT raise(ABORT, 'full'); END"
        );
        db.execute_batch(&sql).unwrap();
    }
    rig.store.end_write(write, WriteState::Done, "Restarted.").unwrap_err();
    rig.store.end_turn(&chat).unwrap_err();
    assert!(matches!(
        rig.store.chat(&chat).unwrap().kind,
        ChatKind::Native { turn_status: TurnStatus::Idle, .. }
    ));

    db.execute_batch("DROP TRIGGER full_chats; DROP TRIGGER full_writes").unwrap();
    rig.store.begin_turn(&chat, &said("again")).unwrap();
    assert_eq!(rig.store.writes(None, 1).unwrap()[0].state, Some(WriteState::Done));
}

#[test]
fn many_first_starts_at_once_all_succeed() {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path()).unwrap();
    std::thread::scope(|threads| {
        for _ in 0..12 {
            threads.spawn(|| {
                let store = Store::open(&home).unwrap();
                store.begin_chat("hello", &store.nodes().unwrap()[0].id, &said("hello")).unwrap();
            });
        }
    });
    assert_eq!(Store::open(&home).unwrap().chats(0, 100).unwrap().len(), 12);
}

#[test]
fn a_chat_is_exactly_one_of_the_two_kinds() {
    let rig = Rig::new();
    let db = rusqlite::Connection::open(rig.home.database()).unwrap();
    let insert = |columns: &str, values: &str| {
        db.execute(&format!("INSERT INTO chats (id, title, agent, last_active, {columns}) VALUES ('t', 'T', 'sh', 1, {values})"), [])
    };
    assert!(insert("kind", "'native'").is_err());
    assert!(insert("kind, turn_status, context_tokens, session_id", "'native', 'idle', 0, 'x'").is_err());
    assert!(insert("kind, session_status, provider", "'terminal', 'ended', 'ollama'").is_err());
    insert("kind, session_status, exit_code, session_id", "'terminal', 'ended', 3, 'private'").unwrap();

    let chat = rig.store.chat(&ChatId("t".into())).unwrap();
    assert_eq!(chat.kind, ChatKind::Terminal { session_status: SessionStatus::Ended, exit_code: Some(3) });
}

#[test]
fn a_living_process_keeps_its_turn_and_write_and_a_dead_one_leaves_them_unverified() {
    let rig = Rig::new();
    let other = Store::open(&rig.home).unwrap();
    let (chat, _) = other.begin_chat("restart lnd", &rig.computer, &said("restart lnd")).unwrap();
    rig.write(&other, &chat).unwrap();

    assert!(matches!(rig.store.begin_turn(&chat, &said("again")), Err(StoreError::ChatBusy)));
    assert!(matches!(rig.write(&rig.store, &chat), Err(StoreError::TargetBusy)));
    assert_eq!(rig.store.messages(&chat, None, 10).unwrap().len(), 2);

    drop(other);
    rig.store.check_target_free(&rig.computer, "lnd").unwrap();

    assert_eq!(rig.store.writes(None, 1).unwrap()[0].state, Some(WriteState::Unverified));
    assert!(matches!(
        rig.store.chat(&chat).unwrap().kind,
        ChatKind::Native { turn_status: TurnStatus::Interrupted, .. }
    ));
    let bodies: Vec<_> =
        rig.store.messages(&chat, None, 10).unwrap().into_iter().map(|stored| stored.message.body).collect();
    assert!(
        matches!(
            &bodies[..],
            [
                MessageBody::User { .. },
                MessageBody::Tool { outcome: Some(Outcome::Unverified), .. },
                MessageBody::Error { .. }
            ]
        ),
        "{bodies:?}"
    );
}

#[test]
fn grants_that_went_away_and_came_back_are_not_the_same_grants() {
    let rig = Rig::new();
    let grants = || rig.store.nodes().unwrap().remove(0).grants;
    let set = |access| rig.store.set_access(&rig.computer, &[Category::Apps], access).unwrap();
    set(Access::Local);
    let before = grants();
    set(Access::Local);
    assert_eq!(grants(), before);
    set(Access::Closed);
    set(Access::Local);
    assert_eq!(grants().access(Category::Apps), Access::Local);
    assert_ne!(grants(), before);
}

#[test]
fn search_takes_any_text_as_text() {
    let rig = Rig::new();
    rig.chat("Disk", "How full is the café's disk? 90% \"used\"");
    rig.chat("Node", "节点磁盘空间还有多少 OR near(");

    for query in ["CAFÉ", "disk full", "90%", "\"used\"", "is"] {
        assert_eq!(rig.found(query), ["Disk"], "{query}");
    }
    for query in ["磁盘", "磁盘空间", "OR near(", "nod"] {
        assert_eq!(rig.found(query), ["Node"], "{query}");
    }
    for query in ["", "disk zebra", "text:*", "_", "\0"] {
        assert_eq!(rig.found(query), [""; 0], "{query}");
    }
    assert_eq!(rig.store.search("café", |_| false).unwrap().len(), 0);
}

#[test]
fn deleting_and_renaming_can_be_undone_for_thirty_days() {
    let rig = Rig::new();
    let (renamed, deleted) = (rig.chat("Original", "one"), rig.chat("Gone", "needle"));
    rig.store.rename_chat(&renamed, "Second").unwrap();
    rig.store.rename_chat(&renamed, "Third").unwrap();
    rig.store.delete_chat(&deleted).unwrap();
    assert_eq!((rig.found("third"), rig.found("needle")), (vec!["Third".into()], vec![]));

    rig.store.tidy(&rig.home, now()).unwrap();
    for change in rig.store.chat_changes().unwrap() {
        rig.store.undo_chat_change(&change.chat, change.change).unwrap();
    }
    assert_eq!((rig.found("original"), rig.found("needle")), (vec!["Original".into()], vec!["Gone".into()]));

    rig.store.delete_chat(&deleted).unwrap();
    for days in [31, 34] {
        rig.store.tidy(&rig.home, now() + days * 86_400_000).unwrap();
    }
    assert!(matches!(
        rig.store.undo_chat_change(&deleted, ChatChangeKind::Deleted),
        Err(StoreError::NoChat(_))
    ));
    let db = rusqlite::Connection::open(rig.home.database()).unwrap();
    assert!(
        !db.prepare("SELECT 1 FROM search WHERE text IN ('needle', 'Gone')").unwrap().exists([]).unwrap()
    );
}

#[test]
fn the_oldest_departures_make_way_by_size_and_by_count() {
    let Rig { store, _folder, .. } = Rig::new();
    let record = |body: &str| {
        let new = NewDeparture {
            to: "far",
            method: "POST",
            url: "https://far.test",
            body: Some(body),
            blocked: None,
            chat: None,
        };
        store.record_departure(&new).unwrap();
    };
    let kept = || store.departures(u32::MAX).unwrap().iter().map(|one| one.id).collect::<Vec<_>>();
    let half = "a".repeat(MOST_DEPARTURE_BYTES as usize / 2);
    [&half, &half, "a"].into_iter().for_each(record);
    assert_eq!(kept(), [3, 2]);

    (0..MOST_DEPARTURES).for_each(|_| record("a"));
    assert_eq!((kept().len(), kept().last()), (MOST_DEPARTURES as usize, Some(&4)));
}

const DAY: Millis = 86_400_000;

impl Rig {
    /// The titles in the list, and in the bin, after a start on that day.
    fn on_day(&self, day: Millis) -> [Vec<String>; 2] {
        self.store.tidy(&self.home, now() + day * DAY).unwrap();
        let listed = self.store.chats(0, 100).unwrap().into_iter().map(|chat| chat.title);
        [listed.collect(), self.store.bin().unwrap().into_iter().map(|record| record.title).collect()]
    }
}

#[test]
fn an_old_chat_goes_to_the_bin_and_a_month_later_for_good() {
    let rig = Rig::new();
    rig.chat("Old", "words");
    assert_eq!(rig.on_day(0), [vec!["Old"], vec![]]);
    rig.store.set_preference(Preference::KEEP_DAYS, Some(7)).unwrap();

    assert_eq!(rig.on_day(6), [vec!["Old"], vec![]]);
    for day in 8..38 {
        assert_eq!(rig.on_day(day), [vec![], vec!["Old"]], "day {day}");
    }
    rig.on_day(41);
    assert_eq!(rig.on_day(44), [[""; 0]; 2]);
}

#[test]
fn a_clock_that_jumps_ahead_erases_nothing_and_all_is_back_when_it_is() {
    let rig = Rig::new();
    rig.store.set_preference(Preference::KEEP_DAYS, Some(7)).unwrap();
    rig.chat("Recent", "words");
    rig.store.delete_chat(&rig.chat("Deleted", "words")).unwrap();

    for day in [0, 3650, 3650, 3651, -20_000] {
        assert_eq!(rig.on_day(day).concat().len(), 2, "day {day}");
    }
    assert_eq!(rig.on_day(1), [["Recent"], ["Deleted"]]);
}

#[test]
fn a_restored_chat_stays_and_a_longer_setting_brings_the_others_back() {
    let rig = Rig::new();
    let (restored, _) = (rig.chat("Restored", "words"), rig.chat("Other", "words"));
    rusqlite::Connection::open(rig.home.database())
        .unwrap()
        .execute("UPDATE chats SET last_active = 5", [])
        .unwrap();
    rig.store.begin_chat("Running", &rig.computer, &said("words")).unwrap();
    rig.store.set_preference(Preference::KEEP_DAYS, Some(7)).unwrap();
    assert_eq!(rig.on_day(10)[0], ["Running"]);

    rig.store.undo_chat_change(&restored, ChatChangeKind::Deleted).unwrap();
    assert_eq!(rig.on_day(0)[1], ["Other"]);
    rig.store.set_preference(Preference::KEEP_DAYS, None).unwrap();
    assert_eq!(rig.on_day(0)[0].len(), 3);
}

#[test]
fn a_sweep_that_was_cut_off_is_made_up_at_the_next_start() {
    let rig = Rig::new();
    rig.on_day(0);
    rig.chat("Title", "a-needle");
    let db = rusqlite::Connection::open(rig.home.database()).unwrap();
    db.execute_batch("PRAGMA foreign_keys = ON; DELETE FROM chats").unwrap();
    rig.store.set_preference(Preference::OWES_SWEEP, true).unwrap();
    let has_traces = || {
        let bytes = ["skerry.db", "skerry.db-wal"].map(|file| fs::read(rig.home.path().join(file)).unwrap());
        String::from_utf8_lossy(&bytes.concat()).contains("a-needle")
    };
    assert!(has_traces());

    rig.on_day(0);

    assert!(!has_traces());
}
