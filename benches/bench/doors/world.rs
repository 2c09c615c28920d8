//! One owner's apps, nodes, chats and music, made for this run.

use std::iter;

use skerry_protocol::{Author, ChatId};
use skerry_testkit::{Script, SimApp, SimNode, SimOptions};
use tempfile::TempDir;

use crate::{
    music_files::{Blanks, most_songs},
    programs::{self, output},
    random,
    setting::Setting,
};

pub const MODEL_REPLY: &str = "The tide turns at noon.";
pub const STOPPED_APP: &str = "mempool";
pub const OUTDATED_APP: &str = "immich";
const CATEGORIES: [&str; 10] =
    ["apps", "system", "network", "wallet", "files", "media", "search", "ai-local", "notes", "bitcoin"];

pub struct World {
    pub setting: Setting,
    pub nodes: usize,
    /// For HTTP and for MCP, since one may be told no only a few times. They reach every node, at any rate.
    pub tokens: [String; 2],
    /// The owner's and the first token's.
    pub long_chats: [ChatId; 2],
    _other_nodes: Vec<SimNode>,
    _music: TempDir,
}

impl World {
    /// With the sizes that must feel instant, each divided by `share`.
    pub fn new(share: usize) -> Self {
        let [apps, nodes, chats, messages, tracks] =
            [200, 20, 10_000, 2000, most_songs()].map(|size| size / share);
        eprintln!(
            "Making {apps} apps, {nodes} nodes, {chats} chats, {messages} messages and {tracks} tracks."
        );
        let setting = Setting::with_node(SimOptions { tls: true, apps: Some(apps), ..SimOptions::default() });
        let desk = &setting.desk;
        setting.node.edit_app("searxng", SimApp::start);
        setting.node.edit_app(STOPPED_APP, SimApp::stop);
        setting.model.will_always(Script::new().say(MODEL_REPLY));

        let names: Vec<_> = (1..nodes).map(|number| format!("node-{number}")).collect();
        let add = |name: &String| {
            let node = SimNode::start_tls();
            desk.add_node(name, &node);
            desk.skerry(&["grant", "apps", "system"]);
            node.set_latency(Setting::LATENCY);
            node
        };
        let _other_nodes = names.iter().map(add).collect();
        desk.skerry(&["node", "use", "attic"]);
        desk.skerry(&["grant", "--all"]);

        let music = programs::roomy_scratch();
        Blanks::tiny(desk, music.path()).scanned(desk, &music.path().join("library"), tracks);
        desk.skerry(&["grant", "files", "--node", "This computer"]);

        let tokens = ["http", "mcp"].map(|name| {
            let mut create = desk.built("skerry");
            create.args(["token", "create", name, "--rate", "0", "--write", "--grant"]).args(CATEGORIES);
            output(create.args(["--nodes", "attic", "This computer"]).args(&names)).trim().to_owned()
        });

        let history = setting.history();
        let mut random = random::numbers(share as u64);
        let mut turn = || {
            let (model, provider) = ("scripted".to_owned(), "ollama".to_owned());
            let by = Author::Model { provider, model, local: true, cost: None };
            let [request, first, second] = [6, 20, 12].map(|count| random::words(&mut random, count));
            (request, format!("{first}.\n\n- **{second}**"), by)
        };
        (2..chats).for_each(|_| drop(history.add_chat([turn()])));
        let long_chats = [(); 2].map(|()| history.add_chat(iter::repeat_with(&mut turn).take(messages / 2)));
        let owner = history.store.tokens().expect("the tokens are read")[0].id;
        history.store.give_chat(&long_chats[1], Some(owner)).expect("the token gets its chat");
        history.store.rename_chat(&long_chats[0], "The long chat").expect("it is renamed");
        history.store.save_note(&history.node, None, "Fan", "Replace the fan.").expect("a note is stored");

        Self { setting, nodes, tokens, long_chats, _other_nodes, _music: music }
    }
}
