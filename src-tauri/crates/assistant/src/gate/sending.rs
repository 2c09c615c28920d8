//! The owner's yes for words that a model or a token wants to send to the web.

use skerry_protocol::{Fact, Stake, Wording};
use skerry_store::NodeRecord;

use super::{Request, approval::check_unchanged};
use crate::{Assistant, Caller, tools::ToolError, words::quoted};

/// Returns the request under which exactly these words may be sent.
pub(crate) async fn confirm_sending(
    assistant: &Assistant,
    (caller, asker): (Caller, &str),
    request: &Request,
    node: &NodeRecord,
    words: String,
) -> Result<Request, ToolError> {
    let wording = Wording {
        stake: Stake::Link,
        title: "Search the web for this?".to_owned(),
        asker: asker.to_owned(),
        node: Some(node.name.clone()),
        changes: Vec::new(),
        values: vec![Fact::new("Search", quoted(&words))],
        consequences: vec![
            "These words go to outside search engines. Whoever wrote them had read your data.".to_owned(),
        ],
        verb: "Search".to_owned(),
    };
    assistant
        .confirmations
        .ask(caller, wording)
        .await
        .map_err(|refusal| ToolError::NotApproved(refusal.into()))?;
    check_unchanged(assistant, request, node)?;
    Ok(Request { may_send: Some(words), ..request.clone() })
}
