//! An owner with chats, music, documents and a funded wallet, and the audit of all of them.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use rusqlite::Connection;
use serde_json::{Value, json};
use skerry_testkit::{Audio, Bazaar, Process, Script, ScriptedModel};

use crate::harness::{Rig, until};

const TRACKS_AN_ALBUM: usize = 10;
pub const QUESTION: &str = "Write a line on what fills a disk.";

pub struct Household {
    pub rig: Rig,
    /// Answers only a chat that asks for it. Any other pays a provider.
    _local_model: ScriptedModel,
    bazaar: Bazaar,
    shelf: PathBuf,
    albums: usize,
    /// What the last audit saw, or a command has since said to be stored. None of it may go.
    track_ids: Vec<Value>,
    replies: Vec<(String, String)>,
}

impl Household {
    pub fn settle_in(rig: Rig, albums: usize) -> Self {
        let (desk, local_model) = (&rig.desk, ScriptedModel::start());
        let bazaar = Bazaar::start(Path::new(desk.built("skerry-bazaar").get_program()));
        local_model.will_answer(|request| match request["messages"].as_array().and_then(|all| all.last()) {
            Some(last) if last["role"] == "tool" => {
                Script::new().say("Logs and blocks fill most disks.").paced(Duration::from_millis(5))
            }
            _ => Script::new().call("disk_status", json!({})),
        });
        desk.skerry(&["grant", "system", "files", "media"]);
        desk.skerry(&["routstr", "relays", &bazaar.its("relay")]);
        desk.skerry(&["routstr", "on"]);
        desk.skerry(&["routstr", "pin", &bazaar.its("provider")]);
        desk.skerry(&[
            "model",
            "add",
            "ollama",
            "--model",
            ScriptedModel::MODEL,
            "--url",
            &local_model.url(),
        ]);
        desk.skerry(&["model", "use", "routstr"]);
        desk.skerry(&["wallet", "mint", &bazaar.its("mint")]);
        desk.skerry(&["budget", "set", "100000"]);
        let (token, mut pasting) = std::io::pipe().unwrap();
        pasting.write_all(bazaar.its("token").as_bytes()).unwrap();
        drop(pasting);
        Process::start(desk.built("skerry").args(["wallet", "receive"]), token.into()).finish().unwrap();

        let shelf = desk.keyring.home().join("shelf");
        let mut household = Self {
            rig,
            _local_model: local_model,
            bazaar,
            shelf,
            albums: 0,
            track_ids: Vec::new(),
            replies: Vec::new(),
        };
        (0..albums).for_each(|_| household.add_album());
        household.rig.desk.skerry(&["folder", "add", household.shelf.to_str().unwrap()]);
        household.audit_indexes();
        household
    }

    /// With its sleeve notes, which are a document.
    pub fn add_album(&mut self) {
        self.albums += 1;
        let (album, folder) = (self.albums, self.shelf.join(self.albums.to_string()));
        fs::create_dir_all(&folder).unwrap();
        for track in 1..=TRACKS_AN_ALBUM {
            let tags = format!("title=Tide {track}|album=Sea {album}|artist=Gull|tracknumber={track}");
            fs::write(folder.join(format!("{track}.flac")), Audio::tagged(&tags).flac()).unwrap();
        }
        fs::write(folder.join("sleeve.txt"), format!("Recorded at sea on voyage{album}.\n").repeat(20))
            .unwrap();
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.rig.desk.built("skerry");
        command.args(args).arg("--json");
        command
    }

    /// A reply that was printed as done must be in its chat from then on.
    pub fn note_replies(&mut self, printed: &[u8]) {
        let printed = String::from_utf8_lossy(printed);
        let events = printed.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        for done in events.filter(|event| event["type"] == "done") {
            self.replies.push((done["chat"].as_str().unwrap().into(), done["text"].as_str().unwrap().into()));
        }
    }

    /// Skerry is the first to open each file, and then SQLite's own fuller check has its say.
    pub async fn audit(&mut self) {
        let checks = self.json(&["doctor"]);
        assert!(checks.as_array().unwrap().iter().all(|check| check["state"] != "failed"), "{checks}");
        for file in ["skerry.db", "library.db", "documents.db"] {
            let db = self.database(file);
            let verdict: String = db.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
            assert_eq!(verdict, "ok", "{file}");
            assert!(!db.prepare("PRAGMA foreign_key_check").unwrap().exists([]).unwrap(), "{file}");
        }
        self.audit_chats();
        self.audit_wallet().await;
    }

    /// The next scan finishes whatever was cut short, and every track keeps its id.
    pub fn audit_indexes(&mut self) {
        self.json(&["music", "scan"]);
        let tracks = self.json(&["music", "tracks"]);
        let ids: Vec<_> = tracks.as_array().unwrap().iter().map(|track| track["id"].clone()).collect();
        assert_eq!(ids.len(), self.albums * TRACKS_AN_ALBUM);
        assert!(self.track_ids.iter().all(|id| ids.contains(id)), "a track lost its id");
        self.track_ids = ids;

        self.json(&["documents", "scan"]);
        let sql = "SELECT count(*), count(version), (SELECT count(*) FROM words WHERE words MATCH 'recorded')
                   FROM documents";
        let counts: (usize, usize, usize) =
            self.database("documents.db").query_row(sql, [], |row| row.try_into()).unwrap();
        assert_eq!(counts, (self.albums, self.albums, self.albums));
    }

    fn audit_chats(&self) {
        let db = self.database("skerry.db");
        let finds = |sql: &str, values: &[&String]| {
            db.prepare_cached(sql).unwrap().exists(rusqlite::params_from_iter(values)).unwrap()
        };
        assert!(!finds("SELECT 1 FROM chats WHERE turn_status = 'running' OR runner IS NOT NULL", &[]));
        assert!(!finds("SELECT 1 FROM chats WHERE id NOT IN (SELECT chat FROM messages)", &[]));
        db.execute_batch("INSERT INTO search (search) VALUES ('integrity-check')").unwrap();
        for (chat, text) in &self.replies {
            let sql = "SELECT 1 FROM messages JOIN search ON search.rowid = id WHERE chat = ? AND text = ?";
            assert!(finds(sql, &[chat, text]), "the reply {text:?} is gone from {chat}");
        }
    }

    /// By the mint's own books, all ecash that no provider holds is the wallet's, and no deposit is forgotten.
    async fn audit_wallet(&mut self) {
        let mut wallet = self.json(&["wallet"]);
        if wallet["is_pending"] == true {
            let settled =
                async || Some(self.json(&["wallet", "settle"])).filter(|it| it["is_pending"] == false);
            wallet = until("the wallet to settle", settled).await;
        }
        assert_eq!(self.bazaar.books(), json!({ "with_customers": wallet["balance_sats"], "unrefunded": 0 }));
        assert_eq!(wallet["loss"], Value::Null);
    }

    pub fn json(&self, args: &[&str]) -> Value {
        let ended = self.command(args).output().unwrap();
        let printed = String::from_utf8_lossy(&ended.stdout);
        assert!(ended.status.success(), "{args:?}: {printed}{}", String::from_utf8_lossy(&ended.stderr));
        serde_json::from_str(&printed).unwrap()
    }

    pub fn database(&self, file: &str) -> Connection {
        Connection::open(self.rig.desk.data_folder().join(file)).unwrap()
    }
}
