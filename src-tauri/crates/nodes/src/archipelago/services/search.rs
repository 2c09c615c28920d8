//! Web search through the node's SearXNG, which passes the query on to outside engines.

use serde_json::Value;
use skerry_net::{Leaving, NetError, Outside};
use skerry_protocol::{ErrorCode, Problem};
use url::{Url, form_urlencoded};

use super::{Unread, rows};
use crate::{NodeError, archipelago::Reads, text};

const MAX_RESULTS: usize = 20;
const MAX_LINK_BYTES: usize = 1_000;
const TITLE_CHARS: usize = 120;

#[derive(Debug, Clone, PartialEq)]
pub struct WebResults {
    pub hits: Vec<WebHit>,
    /// Some engines did not answer, so an empty list proves little.
    pub engines_failed: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct WebHit {
    pub title: String,
    pub summary: Option<String>,
    /// Always `http` or `https`.
    pub link: Option<Url>,
}

impl Reads<'_> {
    /// `outside` only witnesses: the node has its own routes.
    pub async fn search_web(self, query: &str, outside: &Outside) -> Result<WebResults, Unread> {
        if self.0.scrubber.secrets(query) != query || query.contains(skerry_scrub::REDACTED) {
            return Err(looks_secret().into());
        }
        // A literal `+` is already `%2B`, and `%20` is a space to every decoder.
        let query = form_urlencoded::byte_serialize(query.as_bytes()).collect::<String>().replace('+', "%20");
        let path = format!("/aiui/api/web-search?q={query}");
        let url = self
            .0
            .session
            .rpc
            .client
            .base()
            .join(&path)
            .map_err(|_| NodeError::from(NetError::Unsendable))?;
        let stopped = |Problem { code, message }| NodeError::Particular(code, message);
        outside.admit(Leaving { method: "GET", url: &url, body: None }).map_err(stopped)?;
        // The node gives the engines three times as long as an ordinary reply may take.
        let deadline = self.0.patience.reply * 7 / 2;
        let reply = match self.relayed("searxng", &path, deadline).await {
            Err(Unread::Node(NodeError::Refused(why))) if why == "HTTP 400" => Err(looks_secret().into()),
            other => other,
        }?;
        Ok(WebResults {
            hits: rows(&reply["results"])?.filter_map(|row| self.hit(row)).take(MAX_RESULTS).collect(),
            engines_failed: reply["unresponsive_engines"].as_array().is_some_and(|failed| !failed.is_empty()),
        })
    }

    fn hit(self, row: &Value) -> Option<WebHit> {
        let link = row["url"].as_str().and_then(|link| self.safe_link(link));
        let title = row["title"].as_str().and_then(|title| text::line(&self.0.scrubber, title, TITLE_CHARS));
        let title = title.or_else(|| Some(link.as_ref()?.host_str()?.to_owned()))?;
        Some(WebHit { title, summary: self.sentence(&row["content"]), link })
    }

    /// A link that the scrubber would change is dropped whole, since what is left leads nowhere.
    fn safe_link(self, given: &str) -> Option<Url> {
        let link = Url::parse(given).ok().filter(|link| link.as_str().len() <= MAX_LINK_BYTES)?;
        let is_plain = matches!(link.scheme(), "http" | "https")
            && link.username().is_empty()
            && link.password().is_none();
        let is_clean = |text: &str| self.0.scrubber.outside_text(text) == text;
        let hides_nothing = link.query_pairs().all(|(_, value)| is_clean(&value));
        (is_plain && is_clean(given) && is_clean(link.as_str()) && hides_nothing).then_some(link)
    }
}

fn looks_secret() -> NodeError {
    let message = "That looks like a password, key or seed phrase, so it was not sent to any search engine. \
                   Search again without it.";
    NodeError::Particular(ErrorCode::Invalid, message.to_owned())
}
