//! A desk as it is in real use: a node added, its categories open, a real keyring and a model server.

use std::{env, time::Duration};

use skerry_protocol::{Author, Category, Input, MessageBody};
use skerry_store::{Home, NewMessage, Sources, Store};
use skerry_testkit::{Desk, ScriptedModel, SimNode, SimOptions};

const LATENCY: Duration = Duration::from_millis(20);

pub struct Setting {
    pub desk: Desk,
    pub node: SimNode,
    _model: ScriptedModel,
}

impl Setting {
    pub fn new(tls: bool) -> Self {
        let this_program = env::current_exe().expect("the program has a path");
        let mut desk = Desk::new(this_program.ancestors().nth(2).expect("examples are in the build folder"));
        let node = SimNode::start_with(SimOptions { tls, latency: LATENCY, ..SimOptions::default() });
        let model = ScriptedModel::start();
        desk.ollama_host = model.url();
        desk.add_node("attic", &node);
        desk.skerry(&["grant", "apps", "system"]);
        Self { desk, node, _model: model }
    }

    /// Each is a request and its reply.
    pub fn with_chats(self, count: usize) -> Self {
        let home = Home::at(self.desk.data_folder()).expect("the data folder is there");
        let store = Store::open(&home).expect("the database opens");
        let nodes = store.nodes().expect("the nodes are read");
        let node = &nodes.iter().find(|node| node.remote.is_some()).expect("a node was added").id;
        for number in 0..count {
            let text = format!("How full was the disk on day {number}?");
            let request = MessageBody::User {
                input: Input::Text { text: text.clone() },
                text: text.clone(),
                again: false,
            };
            let reply = MessageBody::Reply {
                text: "The disk is 62% full, with 684 GB free.".to_owned(),
                by: Author::Instant,
                partial: false,
                notice: None,
            };
            let reply =
                NewMessage { sources: Sources::of(node, Category::System), ..NewMessage::plain(reply) };
            store
                .begin_chat(&text, node, &NewMessage::plain(request))
                .and_then(|(chat, _)| store.add_message(&chat, &reply).and_then(|_| store.end_turn(&chat)))
                .expect("a chat is stored");
        }
        self
    }
}
