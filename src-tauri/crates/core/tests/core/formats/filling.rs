//! Puts something of every kind into a data folder, through the real core wherever that is quick.

use std::{fs, path::Path};

use rusqlite::Connection;
use secrecy::ExposeSecret;
use serde_json::{from_value, json};
use skerry_protocol::*;
use skerry_store::{AskedFrom, LocalOnly, NewTerminalChat, NodeId, SkillResult, Sources, Store};
use skerry_testkit::{Audio, Script, SimItem};
use skerry_testmint::{TestMint, invoice_for};

use super::{PLAIN_DATABASES, WALLET_KEYS, copy_tree, preferences};
use crate::rig::*;

pub const SKILL: &str = "tide-table";

pub async fn fill(kept: &Path) {
    let rig = Rig::granting(&Category::ALL).await;
    let store = Store::open(rig.core.home()).unwrap();
    let node = store.nodes().unwrap().remove(1).id;
    let tracks = media(&rig).await;
    notes_and_skills(&rig).await;
    chats(&rig).await;
    playlists(&rig, tracks).await;
    wallet(&rig).await;
    rig.add_cloud(Provider::Openai).await;
    let scope = json!({ "nodes": [NODE], "categories": ["apps"], "write": true, "spend": false, "calls_a_minute": 9 });
    rig.settings.create_token("script".into(), from_value(scope).unwrap()).await.unwrap();
    other_chats(&store, &node);
    purchase(&rig, &store, &node);
    preferences::fill(&store);
    keep(&rig, kept).await;
}

async fn media(rig: &Rig) -> Vec<Track> {
    rig.node.share(SimItem::new("Salt Road (2019).webm", "film"));
    rig.node.peer_shares(0, SimItem::new("swell.mp3", "song").priced(21));
    rig.chat.refresh_content(Some(NODE.into()), true).await.unwrap();
    for title in ["Gone", "潮"] {
        rig.node.remove_file("Music/Sea/Gone.flac");
        let tags = format!("title={title}|album=Sea|artist=Gull|date=1999|genre=Ambient");
        rig.node.put_file(&format!("Music/Sea/{title}.flac"), Audio::tagged(&tags).flac());
        rig.settings.scan_music(Some(NODE.into()), false).await.unwrap();
    }
    rig.node.put_file("Documents/boiler.txt", "The boiler is blue.");
    rig.settings.scan_documents(Some(NODE.into()), false).await.unwrap();
    rig.chat.music_tracks(super::reading::all_music(), None).await.unwrap().items
}

async fn notes_and_skills(rig: &Rig) {
    let save = async |id: Option<NoteId>, text: &str| {
        let draft =
            from_value(json!({ "id": id, "title": "Boiler", "text": text, "redact": false })).unwrap();
        rig.chat.save_note(None, draft).await.unwrap().id
    };
    save(Some(save(None, "Blue").await), "Blue, 青").await;
    rig.chat.delete_note(None, save(None, "Deleted").await).await.unwrap();
    for manual in ["First.", "Second."] {
        let file = format!("---\nname: {SKILL}\ndescription: Reads a tide table.\n---\n\n{manual}\n");
        rig.settings.save_skill(file).await.unwrap();
    }
}

/// With the card of every tool that only reads, and every kind of message.
async fn chats(rig: &Rig) {
    let first = rig.say("show my apps").await;
    let samples = json!({
        "app": "lnd", "query": "boiler", "metric": "network", "path": "Documents/boiler.txt", "id": 1, "page": "wallet",
    });
    for tool in
        rig.chat.tools(None).await.unwrap().iter().filter(|tool| !tool.write && tool.category.is_some())
    {
        let required =
            tool.schema["required"].as_array().into_iter().flatten().filter_map(|name| name.as_str());
        let args = required.map(|name| (name.to_owned(), samples[name].clone())).collect();
        hear(rig.begin_after(&first, clicked(&tool.name, serde_json::Value::Object(args))).await).await;
    }

    let talk = rig.say("disk space").await;
    for script in [
        Script::new().say("Logs, usually."),
        Script::new().call("ask_user", json!({ "question": "Which one?", "options": "Logs|Blocks" })),
        Script::new().say("Half of ").error("the model fell over"),
    ] {
        rig.model.will(script);
        rig.say_after(&talk, "what do you make of it?").await;
    }
    rig.chat.rename_chat(talk.chat(), "Disk, 磁盘".into()).await.unwrap();

    for approve in [true, false] {
        let call = clicked(
            "settings_set",
            json!({ "setting": "dns", "value": if approve { "quad9" } else { "mullvad" } }),
        );
        tokio::join!(hear(rig.begin_after(&first, call).await), rig.answer(approve));
    }
    rig.chat.delete_chat(rig.say("system status").await.chat()).await.unwrap();
}

fn other_chats(store: &Store, node: &NodeId) {
    let new =
        NewTerminalChat { title: "Top", agent: "Top", node, session_id: Some("7f3a"), sentence: "It began." };
    let kept = LocalOnly { session_id: None, transcript: Some(b"\x1b[1mload\x1b[0m\xff".to_vec()) };
    store.end_terminal(&store.begin_terminal(&new).unwrap(), Some(3), &kept, "It ended.").unwrap();

    let (sources, fields) = (Sources::of(node, Category::Notes), json!({ "title": "Boiler" }));
    let fields: FieldValues = from_value(fields).unwrap();
    let asked =
        AskedFrom { origin: SkillOrigin::default(), fields: fields.clone(), sources: sources.clone() };
    let run = store.add_skill_run("A note", node, Some("The manual."), &asked).unwrap();
    store.set_skill_result(&run, &SkillResult { request: None, rows: vec![fields], sources }).unwrap();
}

async fn playlists(rig: &Rig, tracks: Vec<Track>) {
    let item = |track: &Track| Playable {
        media: MediaRef::Track { id: track.id },
        kind: MediaKind::Song,
        title: track.title.clone(),
        artist: track.artists.first().cloned(),
        album: None,
        file_name: "song.flac".into(),
    };
    let playlist = rig.chat.create_playlist("Calm".into(), tracks.iter().map(item).collect()).await.unwrap();
    rig.chat.edit_playlist(playlist.id, PlaylistEdit::Rename { name: "Calmer".into() }).await.unwrap();
}

fn purchase(rig: &Rig, store: &Store, node: &NodeId) {
    let media = MediaRef::Peer { node: NODE.into(), peer: "peer-1".into(), id: "swell".into() };
    let (seller, file_name) = ("Harbour".into(), "swell.mp3".into());
    let offer = Offer { media, node: NODE.into(), seller, file_name, size_bytes: 4, price_sats: 21 };
    let id = store.add_purchase(node, &offer).unwrap();
    let file = rig.core.home().owned_file(id);
    fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(&file, "song")).unwrap();
    store.mark_paid(id).and_then(|()| store.mark_owned(id)).unwrap();
    let point = ResumePoint { position_secs: 2.5, duration_secs: 9.0 };
    store.set_resume_point(&MediaRef::Owned { id }, Some(point)).unwrap();
}

/// Nothing is left pending, so that reading it asks no mint.
async fn wallet(rig: &Rig) {
    let mint = TestMint::start();
    rig.settings.set_mint(mint.url(), None).await.unwrap();
    rig.settings.set_budget(50).await.unwrap();
    rig.settings.fund_by_token(Entered::new(mint.token(65))).await.unwrap();
    tokio::join!(rig.settings.withdraw_to_invoice(invoice_for(20)), rig.answer(true)).0.unwrap();
}

async fn keep(rig: &Rig, kept: &Path) {
    let (home, keys) = (rig.core.home().path(), rig.config.secrets.get("wallet").await.unwrap().unwrap());
    for folder in ["skills", "snapshots", "owned"] {
        copy_tree(&home.join(folder), &kept.join(folder));
    }
    fs::create_dir(kept.join("wallet")).unwrap();
    let key = format!("x'{}'", keys.expose_secret().split(' ').next().unwrap());
    for file in PLAIN_DATABASES.into_iter().chain(["wallet/journal.db", "wallet/proofs.db"]) {
        let db = Connection::open(home.join(file)).unwrap();
        if file.starts_with("wallet") {
            db.pragma_update(None, "key", &key).unwrap();
        }
        db.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
        fs::copy(home.join(file), kept.join(file)).unwrap();
    }
    fs::write(kept.join(WALLET_KEYS), keys.expose_secret()).unwrap();
}
