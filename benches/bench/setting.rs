//! A desk as it is in real use: a node added, its categories open, a real keyring and a model server.

use std::time::Duration;

use skerry_protocol::{Author, Category, ChatId, Input, MessageBody};
use skerry_store::{Home, NewMessage, NodeId, Sources, Store};
use skerry_testkit::{Desk, ScriptedModel, SimNode, SimOptions};

use crate::programs;

pub struct Setting {
    pub desk: Desk,
    pub node: SimNode,
    pub model: ScriptedModel,
}

/// Writes straight to the database.
pub struct History {
    pub store: Store,
    pub node: NodeId,
}

impl Setting {
    pub const LATENCY: Duration = Duration::from_millis(20);

    pub fn new(tls: bool) -> Self {
        Self::with_node(SimOptions { tls, ..SimOptions::default() })
    }

    pub fn with_node(options: SimOptions) -> Self {
        let mut desk = Desk::new(&programs::folder());
        let node = SimNode::start_with(SimOptions { latency: Self::LATENCY, ..options });
        let model = ScriptedModel::start();
        desk.ollama_host = model.url();
        desk.add_node("attic", &node);
        desk.skerry(&["grant", "apps", "system"]);
        Self { desk, node, model }
    }

    /// Each is a request and its reply.
    pub fn with_chats(self, count: usize) -> Self {
        let history = self.history();
        for number in 0..count {
            let request = format!("How full was the disk on day {number}?");
            history.add_chat([(
                request,
                "The disk is 62% full, with 684 GB free.".to_owned(),
                Author::Instant,
            )]);
        }
        self
    }

    pub fn history(&self) -> History {
        let home = Home::at(self.desk.data_folder()).expect("the data folder is there");
        let store = Store::open(&home).expect("the database opens");
        let mut nodes = store.nodes().expect("the nodes are read").into_iter();
        History { node: nodes.find(|node| node.name == "attic").expect("it was added").id, store }
    }
}

impl History {
    /// Each turn is a request, its reply and who gave that.
    pub fn add_chat(&self, turns: impl IntoIterator<Item = (String, String, Author)>) -> ChatId {
        let (store, mut chat) = (&self.store, None);
        for (text, reply, by) in turns {
            let input = Input::Text { text: text.clone() };
            let request = NewMessage::plain(MessageBody::User { input, text: text.clone(), again: false });
            match &chat {
                Some(chat) => drop(store.add_message(chat, &request).expect("a request is stored")),
                None => chat = Some(store.begin_chat(&text, &self.node, &request).expect("a chat begins").0),
            }
            let reply = NewMessage {
                sources: Sources::of(&self.node, Category::System),
                ..NewMessage::plain(MessageBody::Reply { text: reply, by, partial: false, notice: None })
            };
            store.add_message(chat.as_ref().expect("it has begun"), &reply).expect("a reply is stored");
        }
        let chat = chat.expect("a chat has a turn");
        store.end_turn(&chat).expect("the turn ends");
        chat
    }
}
