register! {
    search,
    read,
}

use serde_json::json;
use skerry_protocol::{Action, Card, CardBody, Input, ToolCall};

/// The manual is about no node.
fn card(title: String, body: CardBody, actions: Vec<Action>) -> Option<Card> {
    Some(Card { title, node: None, body, actions, as_of: None })
}

fn read_button(label: &str, address: &str) -> Action {
    let call = ToolCall::new("help_read", json!({ "page": address }));
    Action { label: label.to_owned(), input: Input::Call { call } }
}
