//! Reads all that a data folder holds, as today's types. It asks no node, model or mint, and leaves
//! out what is worded afresh at each reading.

use std::fs;

use serde_json::{Value, json};
use skerry_core::{Caller, Config, Core, Home, Host, Secrets};
use skerry_protocol::*;
use skerry_routstr::{Patience, Wallet};
use skerry_store::{NodeRecord, Store};
use skerry_testkit::RefusingAddress;

use super::{filling::SKILL, preferences};
use crate::rig::NODE;

const ALL: u32 = 1000;

pub fn all_music() -> MusicQuery {
    MusicQuery { node: Some(NODE.into()), text: String::new(), order: None, offset: 0, limit: 100 }
}

pub async fn read(home: Home, wallet_keys: &str) -> Value {
    let store = Store::open(&home).unwrap();
    store.check_integrity().unwrap();
    let changes = store.chat_changes().unwrap();
    changes.iter().for_each(|change| store.undo_chat_change(&change.chat, change.change).unwrap());
    json!({
        "preferences": preferences::read(&store),
        "nodes": each(store.nodes(), |node| of_node(&store, node)),
        "chat_changes": changes,
        "chats": each(store.chats(0, ALL), |chat| of_chat(&store, chat)),
        "search": each(store.search("usually", |_| true), |hit| json!([hit.chat.id, hit.text])),
        "skill_runs": each(store.skill_runs(), |chat| {
            let run = store.skill_run(&chat).unwrap().unwrap();
            json!([run.skill, run.asked_from, run.result])
        }),
        "writes": each(store.writes(None, ALL), |it| {
            json!([it.id, it.at, it.node, it.wording, it.sources, it.undo, it.answer, it.state, it.detail])
        }),
        "departures": each(store.departures(ALL), |it| json!([it, store.departure_body(it.id).unwrap()])),
        "purchases": each(store.purchases(), |it| {
            assert_eq!(store.purchase_of(&it.offer.media).unwrap().as_ref(), Some(&it));
            let left_at = store.resume_point(&MediaRef::Owned { id: it.id }).unwrap();
            json!([it.node, it.offer, it.at, it.paid, it.owned, fs::read(home.owned_file(it.id)).unwrap(), left_at])
        }),
        "tokens": each(store.tokens(), |it| json!([it.name, it.scope, it.created_at])),
        "playlists": each(store.playlists(), |it| json!([it, store.playlist(it.id).unwrap()])),
        "playlist_versions": store.playlist_versions().unwrap(),
        "wallet": wallet(&home, wallet_keys).await,
        "through_the_core": through_the_core(&home, &store).await,
    })
}

fn of_node(store: &Store, node: NodeRecord) -> Value {
    let last_known = store.last_known(&node.id, "apps_list").unwrap();
    json!({
        "record": [node.id, node.name, node.remote],
        "grants": Category::ALL.map(|category| node.grants.access(category)),
        "notes": store.notes(&node.id, "").unwrap(),
        "note_versions": store.note_versions(&node.id).unwrap(),
        "last_known": last_known.map(|it| json!([it.at, it.sentence, it.card, it.sources])),
    })
}

fn of_chat(store: &Store, chat: Chat) -> Value {
    let local = store.local_only(&chat.id).unwrap();
    let messages =
        each(store.messages(&chat.id, None, ALL), |it| json!([it.message, it.for_model, it.sources]));
    json!([chat, messages, local.session_id, local.transcript])
}

/// Taking everything out proves that the proofs are there.
async fn wallet(home: &Home, keys: &str) -> Value {
    let secrets = Secrets::in_memory();
    secrets.set("wallet", keys.into()).await.unwrap();
    let wallet = Wallet::new(home.clone(), secrets, Patience::default(), || Ok(Default::default()));
    wallet.check_files().await.unwrap();
    let summary = wallet.summary().await.unwrap();
    let ledger = each(wallet.ledger(None, ALL).await, |it| {
        json!([it.id, it.at, it.kind, it.state, it.sats, it.fee_sats])
    });
    json!([summary, ledger, wallet.withdraw(summary.balance_sats).await.unwrap().sats])
}

/// What the store holds in other crates' types, and the indexes.
async fn through_the_core(home: &Home, store: &Store) -> Value {
    let nowhere = RefusingAddress::reserve();
    let config = Config {
        home: home.clone(),
        host: Host::CommandLine,
        secrets: Secrets::in_memory(),
        docker_host: Some(nowhere.docker_host()),
        ollama_host: Some(nowhere.url()),
    };
    let door = Core::open(config).unwrap().door(Caller::SettingsWindow);
    let query = ContentQuery { node: Some(NODE.into()), limit: 100, ..ContentQuery::default() };
    let content =
        each(door.content(query).await.map(|page| page.items), |it| json!([it.title, it.kind, it.media]));
    let tracks = door.music_tracks(all_music(), None).await.map(|page| page.items);
    let documents = door.document_status(Some(NODE.into())).await.map(|status| status.places);
    let skill = door.skill_text(SKILL.into()).await.unwrap();
    let last_snapshot =
        store.writes(None, ALL).unwrap().into_iter().find(|write| write.answer == Answer::Applied);
    door.restore_snapshot(last_snapshot.unwrap().id).await.unwrap();
    json!({
        "content": content,
        "tracks": each(tracks, |it| json!([it.id, it.title, it.artists, it.album, it.year])),
        "documents": each(documents, |it| json!([it.folder, it.documents])),
        "skill": [skill, door.skill_text(SKILL.into()).await.unwrap()],
    })
}

/// An empty list would prove nothing.
#[track_caller]
fn each<T, E: std::fmt::Debug>(items: Result<Vec<T>, E>, describe: impl FnMut(T) -> Value) -> Value {
    let described: Vec<_> = items.unwrap().into_iter().map(describe).collect();
    assert!(!described.is_empty());
    described.into()
}
