//! Each database damaged, newer and read-only, and a locked keyring. `make soak` fills the disk.

use std::{fs, os::unix::fs::PermissionsExt};

use skerry_testkit::{Audio, SimModel};
use skerry_testmint::TestMint;

use crate::{
    process::{Finished, Running},
    rig::{Rig, SKERRY},
};

/// Each with a command that writes to it.
const DATABASES: [(&str, &[&str]); 5] = [
    ("skerry.db", &["ask", "disk space"]),
    ("library.db", &["music", "scan"]),
    ("documents.db", &["documents", "scan"]),
    ("wallet/journal.db", &["budget", "set", "9"]),
    ("wallet/proofs.db", &["wallet", "fund", "8", "--no-wait"]),
];

async fn with_every_database() -> (Rig, TestMint) {
    let (rig, mint) = (Rig::with_keyring(), TestMint::start());
    let shelf = rig.keyring.home().join("shelf");
    fs::create_dir(&shelf).unwrap();
    fs::write(shelf.join("tide.mp3"), Audio::tagged("title=Tide").mp3()).unwrap();
    fs::write(shelf.join("boiler.txt"), "The boiler is blue.").unwrap();
    rig.run(&["grant", "system", "files", "media"]).await.exits(0);
    rig.run(&["folder", "add", shelf.to_str().unwrap()]).await.exits(0);
    rig.run(&["wallet", "mint", &mint.url()]).await.exits(0);
    rig.run_with(&["wallet", "receive"], mint.token(65)).await.exits(0);
    // It leaves no log beside a sound file, so each is whole by itself.
    rig.run(&["doctor"]).await.exits(0);
    (rig, mint)
}

/// Root may write to any file, unless it gives that power up.
async fn run_unprivileged(rig: &Rig, args: &[&str]) -> Finished {
    let is_root = rustix::process::geteuid().is_root();
    let program: &[&str] = if is_root { &["setpriv", "--bounding-set=-all", SKERRY] } else { &[SKERRY] };
    Running::piped(rig.command(program, args)).finish().await
}

#[tokio::test]
async fn a_damaged_newer_or_read_only_database_is_explained_and_left_as_it_is() {
    let (rig, _mint) = with_every_database().await;
    for (name, write) in DATABASES {
        let path = rig.home.join(name);
        let sound = fs::read(&path).unwrap();
        let mut newer = sound.clone();
        newer[60..64].copy_from_slice(&99_u32.to_be_bytes());
        let mut cases = vec![
            (b"not a database\n".repeat(500), 0o600, "is damaged"),
            (sound[..sound.len() / 2].to_vec(), 0o600, "is damaged"),
            (sound.clone(), 0o400, "writable"),
        ];
        // The journal's version is encrypted, and has a test beside it.
        cases.extend((!name.starts_with("wallet")).then_some((newer, 0o600, "newer Skerry")));
        cases.extend(name.ends_with("proofs.db").then_some((Vec::new(), 0o600, "missing or empty")));
        // A scan writes only if something has changed.
        fs::write(rig.keyring.home().join(format!("shelf/{}.txt", write[0])), "New.").unwrap();
        fs::write(rig.keyring.home().join(format!("shelf/{}.mp3", write[0])), Audio::tagged("").mp3())
            .unwrap();

        for (bytes, mode, words) in cases {
            fs::write(&path, &bytes).unwrap();
            fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
            run_unprivileged(&rig, write).await.exits(1).says(words);
            if mode == 0o600 {
                rig.run(&["doctor"]).await.exits(1).says(words);
            }
            assert!(fs::read(&path).unwrap() == bytes, "{name} was changed though it {words}");
            for ending in ["", "-wal", "-shm"] {
                let _ = fs::remove_file(rig.home.join(format!("{name}{ending}")));
            }
        }
        fs::write(&path, sound).unwrap();
    }
    assert_eq!(rig.run(&["budget", "--json"]).await.exits(0).json()["balance_sats"], 64);
    rig.run(&["doctor"]).await.exits(0);
}

#[tokio::test]
async fn the_advice_for_a_damaged_wallet_brings_its_balance_back() {
    let (rig, mint) = with_every_database().await;
    fs::write(rig.home.join("wallet/journal.db"), "not a database\n".repeat(500)).unwrap();
    rig.run(&["wallet"]).await.exits(1).says("move the `wallet` folder");

    fs::rename(rig.home.join("wallet"), rig.keyring.home().join("kept")).unwrap();
    assert_eq!(rig.run(&["wallet", "mint", &mint.url(), "--json"]).await.exits(0).json()["balance_sats"], 64);
}

#[tokio::test]
async fn a_locked_keyring_is_not_taken_for_an_empty_one() {
    let (mut rig, node) = Rig::with_node().await;
    rig.run(&["budget", "set", "50"]).await.exits(0);
    let entries = rig.keyring.entries();

    rig.keyring.lock();
    for args in [&["ask", "disk space"][..], &["budget"], &["budget", "set", "9"], &["doctor"]] {
        rig.run(args).await.exits(1).says("Unlock it");
    }
    let add = ["node", "add", "cellar", &node.url(), "--password-stdin"];
    rig.run_with(&add, node.password()).await.exits(1).says("Unlock it");
    assert_eq!(rig.listing(&["chats", "list"], "title").await, ["disk space"]);

    rig.keyring.unlock();
    assert_eq!(rig.keyring.entries(), entries);
    rig.run(&["ask", "disk space"]).await.exits(0);
    assert_eq!(rig.run(&["budget", "--json"]).await.exits(0).json()["budget_sats"], 50);
}

#[tokio::test]
async fn a_key_from_the_keyring_is_not_stored_when_pasted_into_a_fresh_process() {
    let (rig, cloud) = (Rig::with_keyring(), skerry_testkit::ScriptedModel::start());
    let key = "plover-4471-heron";
    cloud.set_models([SimModel::chat("far")]);
    let add = ["model", "add", "openai", "--model", "far", "--url", &cloud.url(), "--key-stdin"];
    rig.run_with(&add, key).await.exits(0);
    cloud.will_say("No idea.");

    rig.run(&["ask", &format!("what is {key} for?")]).await.exits(0);

    let chat = rig.run(&["chats", "export", &rig.latest_chat().await, "--json"]).await.exits(0);
    assert!(!chat.says("what is [redacted] for?").printed().contains(key));
}
