use serde_json::json;
use skerry_core::Caller;
use skerry_store::{LocalOnly, NewTerminalChat, Store};
use skerry_testkit::{Audio, SimNode};

use super::*;
use crate::rig::{KEY, NODE, ask, clicked, hear, typed};

const WALRUS: &str = "0a1b2c3d4e5f";

async fn carry_on(rig: &Rig, chat: &ChatId, input: Input) {
    hear(rig.chat.ask(ask(Place::Chat { chat: chat.clone() }, input)).await.unwrap()).await;
}

/// What a model is sent of the fixture's chat.
async fn prompt_after(rig: &Rig) -> String {
    rig.model.will_say("Noted.");
    let more = ask(Place::Chat { chat: ChatId(WALRUS.into()) }, typed("ponder that a little"));
    hear(rig.chat.ask(Ask { node: Some(NODE.into()), ..more }).await.unwrap()).await;
    rig.last_prompt()
}

#[tokio::test]
async fn everything_arrives_as_it_was_and_a_second_import_adds_nothing() {
    let (old, new) = (Rig::granting(&Category::ALL).await, Rig::granting(&Category::ALL).await);
    let chat = old.say("disk space").await.chat();
    for tool in ["apps_list", "wallet_history", "peers_list", "files_list", "media_search", "settings_get"] {
        carry_on(&old, &chat, clicked(tool, json!({}))).await;
    }
    carry_on(&old, &chat, clicked("app_logs", json!({ "app": "lnd" }))).await;
    old.model.will_say("A **long** thought, 日本語.");
    carry_on(&old, &chat, typed("ponder that a little")).await;
    old.chat.delete_chat(old.say("list apps").await.chat()).await.unwrap();
    note(&old, "Drives", "In the drawer.").await;
    old.settings.save_skill(skill("Three lines.")).await.unwrap();
    old.settings.set_theme(Theme::Light).await.unwrap();
    old.settings.set_limits(Some(16384), Some(12)).await.unwrap();
    new.settings.set_limits(None, Some(5)).await.unwrap();

    let backup = Exported::from(&old).await;
    let all = BackupCounts { chats: 1, notes: 1, skills: 1, playlists: 0 };
    assert_eq!((backup.file.holds, backup.import_into(&new).await.added), (all, all));
    assert_eq!(new.messages(&chat).await, old.messages(&chat).await);
    let stored = |rig: &Rig| {
        let messages = Store::open(&rig.config.home).unwrap().messages(&chat, None, 100).unwrap().into_iter();
        let categories =
            |sources: skerry_store::Sources| sources.iter().map(|(_, it)| it).collect::<Vec<_>>();
        messages.map(|it| (it.message.at, it.for_model, categories(it.sources))).collect::<Vec<_>>()
    };
    assert_eq!(stored(&new), stored(&old));
    assert_eq!(new.chat.search_chats("日本語".into()).await.unwrap().len(), 1);
    assert_eq!(notes(&new).await, ["In the drawer."]);
    assert_eq!(new.settings.skill_text("haiku".into()).await.unwrap(), skill("Three lines."));
    assert_eq!(new.settings.overview().await.unwrap().theme, Theme::Light);
    assert_eq!(new.settings.limits().await.unwrap(), Limits { context_tokens: 16384, rounds: 5 });

    assert_eq!(
        (backup.import_into(&new).await.added, backup.import_into(&old).await.added),
        (NOTHING, NOTHING)
    );
}

#[tokio::test]
async fn no_secret_and_nothing_of_a_terminals_session_is_in_the_file() {
    let mut rig = Rig::granting(&[Category::Notes, Category::Files]).await;
    // It is no secret yet, so the note takes it.
    note(&rig, "Bird", &format!("I like {KEY} a lot")).await;
    let _cloud = rig.add_cloud(Provider::Claude).await;
    let store = Store::open(&rig.config.home).unwrap();
    let node = store.nodes().unwrap().remove(0).id;
    let terminal = NewTerminalChat {
        title: "Shell",
        agent: "Shell",
        node: &node,
        session_id: Some("heron"),
        sentence: "Began.",
    };
    let kept = LocalOnly { session_id: None, transcript: Some(b"puffin".to_vec()) };
    store.end_terminal(&store.begin_terminal(&terminal).unwrap(), Some(0), &kept, "Ended.").unwrap();

    // A process that has never used the key.
    rig.settings = rig.another_core().door(Caller::SettingsWindow);
    let backup = Exported::from(&rig).await;
    let text = backup.text();
    assert!(text.contains("I like [redacted] a lot") && text.contains("Ended."), "{text}");
    for hidden in [KEY, "heron", "puffin", rig.node.password(), &rig.node.url()] {
        assert!(!text.contains(hidden), "{hidden} is in {text}");
    }

    // A shared folder must not open closed categories to a model.
    let (path, here) = (Path::new(&backup.file.path), "This computer");
    let folder = rig.settings.add_folder(named(path.parent().unwrap())).await.unwrap();
    rig.settings.set_access(Some(here.into()), vec![Category::Files], Access::Local).await.unwrap();
    let shared = format!("{}/{}", folder.name, path.file_name().unwrap().display());
    let read = format!("{:?}", rig.call("file_read", json!({ "node": here, "path": shared })).await);
    assert!(read.contains("a binary file") && !read.contains("I like"), "{read}");
}

#[tokio::test]
async fn what_differs_is_kept_beside_what_is_here() {
    let (old, new) = (Rig::granting(&Category::ALL).await, Rig::granting(&Category::ALL).await);
    let chat = old.say("disk space").await.chat();
    Exported::from(&old).await.import_into(&new).await;

    // It went on there alone, so it goes on here.
    carry_on(&old, &chat, typed("list apps")).await;
    assert_eq!(Exported::from(&old).await.import_into(&new).await.added.chats, 1);
    assert_eq!((chats(&new).await.len(), new.messages(&chat).await), (1, old.messages(&chat).await));

    for (rig, words) in [(&old, "bitcoin status"), (&new, "system status")] {
        carry_on(rig, &chat, typed(words)).await;
        note(rig, "Drives", words).await;
        rig.settings.save_skill(skill(words)).await.unwrap();
        let media = MediaRef::File { node: NODE.into(), path: "a.mp3".into() };
        let (title, file_name) = (words.into(), "a.mp3".into());
        let item = Playable { media, kind: MediaKind::Song, title, artist: None, album: None, file_name };
        rig.settings.create_playlist("Mix".into(), vec![item]).await.unwrap();
    }
    let (ours, backup) = (new.messages(&chat).await, Exported::from(&old).await);
    assert_eq!(
        backup.import_into(&new).await.added,
        BackupCounts { chats: 1, notes: 1, skills: 1, playlists: 1 }
    );
    assert_eq!(backup.import_into(&new).await.added, NOTHING);

    let copy = chats(&new).await.into_iter().find(|other| other.id != chat).unwrap().id;
    assert_eq!((new.messages(&chat).await, new.messages(&copy).await), (ours, old.messages(&chat).await));
    assert_eq!(notes(&new).await, ["system status", "bitcoin status"]);
    assert_eq!(new.settings.skill_text("haiku".into()).await.unwrap(), skill("system status"));
    assert!(new.settings.skill_text("haiku-2".into()).await.unwrap().ends_with("bitcoin status\n"));
    let playlists = new.settings.playlists().await.unwrap();
    assert_eq!(playlists.iter().map(|it| &it.name).collect::<Vec<_>>(), ["Mix", "Mix (2)"]);

    old.chat.delete_chat(chat).await.unwrap();
    assert_eq!((backup.import_into(&old).await.added.chats, chats(&old).await.len()), (1, 1));
}

#[tokio::test]
async fn what_came_from_a_missing_node_waits_for_it_and_then_for_its_grants() {
    let rig = Rig::granting(&Category::ALL).await;
    let report = import(&rig, packed(FORMAT_1), ImportChoices::default()).await.unwrap();
    assert_eq!(report.plan.nodes[0], NodeMatch { name: "Cellar".into(), here: None });
    assert!(format!("{:?}", rig.messages(&ChatId(WALRUS.into())).await).contains("walrus"));
    assert!(!prompt_after(&rig).await.contains("walrus"));
    assert!(Exported::from(&rig).await.text().contains(r#"[["cellar","system"]]"#));

    let cellar = SimNode::start();
    rig.add_node("cellar", &cellar).await.unwrap();
    assert_eq!(chats(&rig).await[0].node.as_deref(), Some("cellar"));
    assert!(!format!("{:?}", rig.messages(&ChatId(WALRUS.into())).await).contains("walrus"));
    rig.set(&[Category::System, Category::Notes], Access::Local).await;
    assert!(prompt_after(&rig).await.contains("walrus"));
    assert_eq!(notes(&rig).await, ["The spare is in the drawer. 磁盘"]);
}

#[tokio::test]
async fn a_node_can_have_another_name_here_even_after_a_first_import() {
    let rig = Rig::granting(&Category::ALL).await;
    import(&rig, packed(FORMAT_1), ImportChoices::default()).await.unwrap();
    let again = import(&rig, packed(FORMAT_1), cellar_as(NODE)).await.unwrap();
    assert_eq!(again.added, NOTHING);
    assert!(again.plan.by_hand.contains(&format!("Open notes, system on {NODE} (cloud)")));
    assert!(prompt_after(&rig).await.contains("walrus"));
    assert_eq!(notes(&rig).await.len(), 1);
    assert_eq!(
        import(&rig, packed(FORMAT_1), cellar_as("loft")).await.unwrap_err().code,
        ErrorCode::NotFound
    );
}

#[tokio::test]
async fn a_result_whose_sources_were_taken_off_still_needs_its_grant() {
    let rig = Rig::granting(&[Category::Apps]).await;
    let stripped = FORMAT_1.replace(r#"[["Cellar","system"]]"#, "[]");
    import(&rig, packed(stripped), cellar_as(NODE)).await.unwrap();
    assert!(!prompt_after(&rig).await.contains("walrus"));
    rig.set(&[Category::System], Access::Local).await;
    assert!(prompt_after(&rig).await.contains("walrus"));
}

#[tokio::test]
async fn a_playlist_finds_its_own_songs_once_they_are_scanned() {
    async fn add_albums(rig: &Rig, albums: &[&str]) -> TempDir {
        let folder = TempDir::new().unwrap();
        for album in albums {
            fs::create_dir(folder.path().join(album)).unwrap();
            let song = Audio::tagged(&format!("title=Intro|artist=Ines|album={album}")).mp3();
            fs::write(folder.path().join(album).join("01.mp3"), song).unwrap();
        }
        rig.settings.add_folder(named(folder.path())).await.unwrap();
        rig.settings.scan_music(Some("This computer".into()), false).await.unwrap();
        folder
    }
    async fn song_on(rig: &Rig, album: &str) -> Playable {
        let query = MusicQuery { text: album.into(), limit: 9, ..MusicQuery::default() };
        rig.settings.music_tracks(query, None).await.unwrap().items.remove(0).playable()
    }
    let (old, new) = (Rig::granting(&[]).await, Rig::granting(&[]).await);
    let _there = add_albums(&old, &["Odes", "Tides"]).await;
    let songs = vec![song_on(&old, "Tides").await, song_on(&old, "Odes").await];
    old.settings.create_playlist("Mix".into(), songs).await.unwrap();

    let backup = Exported::from(&old).await;
    assert!(backup.import_into(&new).await.plan.remarks[0].contains("2 songs"));
    let mix = new.settings.playlists().await.unwrap()[0].id;
    assert_eq!(new.settings.playlist_items(mix).await.unwrap(), [None, None]);

    let _here = add_albums(&new, &["Airs", "Odes", "Tides", "Zones"]).await;
    let found = [Some(song_on(&new, "Tides").await), Some(song_on(&new, "Odes").await)];
    assert_eq!(new.settings.playlist_items(mix).await.unwrap(), found);
    assert_eq!(backup.import_into(&new).await.added, NOTHING);
}

#[tokio::test]
async fn under_the_desktop_the_command_line_must_ask_and_a_no_changes_nothing() {
    let (rig, folder) = (Rig::desktop(&[]).await, TempDir::new().unwrap());
    let (shell, file) = (rig.core.door(Caller::CommandLine), NamedTempFile::new().unwrap());
    fs::write(&file, packed(FORMAT_1)).unwrap();

    let (done, asked) =
        tokio::join!(shell.import_backup(named(file.path()), cellar_as(NODE)), rig.answer(false));
    assert_eq!(done.unwrap_err().code, ErrorCode::Declined);
    assert!(asked.values[2].value.contains("Write three lines."), "{asked:?}");
    assert_eq!(asked.consequences[0], r#"What came from "Cellar" falls under the access of "attic"."#);
    assert_eq!(chats(&rig).await, []);

    let (done, _) = tokio::join!(shell.export_backup(named(folder.path())), rig.answer(false));
    assert_eq!(done.unwrap_err().code, ErrorCode::Declined);
    let schedule = BackupSchedule { folder: named(folder.path()), every: BackupPeriod::Day, keep: 1 };
    let (done, _) = tokio::join!(shell.schedule_backups(Some(schedule)), rig.answer(false));
    assert_eq!((done.unwrap_err().code, folder.path().read_dir().unwrap().count()), (ErrorCode::Declined, 0));
}
