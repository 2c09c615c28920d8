//! Words news for a notification. A burst becomes one. No I/O.

use serde_json::json;
use skerry_assistant::listed;
use skerry_protocol::{Tone, ToolCall};

use super::ledger::News;

const MOST_AT_ONCE: usize = 3;

/// Plain text, which may hold a node's.
#[derive(Debug, Clone, PartialEq)]
pub struct Notice {
    pub title: String,
    pub body: String,
    /// `Good` for a recovery.
    pub tone: Tone,
    pub diagnosis: ToolCall,
}

pub fn notices(news: Vec<News>) -> Vec<Notice> {
    let (recoveries, troubles) = news.into_iter().map(Notice::from).partition(|it| it.tone == Tone::Good);
    [gathered(troubles, "new problems"), gathered(recoveries, "problems are over")].concat()
}

fn gathered(notices: Vec<Notice>, what: &str) -> Vec<Notice> {
    if notices.len() <= MOST_AT_ONCE {
        return notices;
    }
    let titles: Vec<_> = notices.iter().map(|notice| &notice.title).collect();
    let node = &notices[0].diagnosis.args["node"];
    let is_one_node = notices.iter().all(|notice| notice.diagnosis.args["node"] == *node);
    vec![Notice {
        title: format!("{} {what}", notices.len()),
        body: format!("{}.", listed(&titles, MOST_AT_ONCE)),
        tone: notices.iter().fold(Tone::Good, |worst, notice| worst.max(notice.tone)),
        diagnosis: ToolCall::new(
            "health_check",
            json!({ "node": if is_one_node { node.clone() } else { "all".into() } }),
        ),
    }]
}

impl From<News> for Notice {
    fn from(news: News) -> Self {
        match news {
            News::Began(it) => {
                Self { title: it.title, body: it.detail, tone: it.tone, diagnosis: it.diagnosis }
            }
            News::Ended { title, diagnosis } => {
                Self { title, body: String::new(), tone: Tone::Good, diagnosis }
            }
        }
    }
}
