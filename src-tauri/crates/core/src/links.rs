//! Opens an address from untrusted text, once the owner has seen all of it.

use skerry_assistant::{Effect, quoted};
use skerry_protocol::{ErrorCode, Fact, Problem, Reply, Stake, Wording};
use url::Url;

use crate::Door;

/// More could not be read through in the confirmation window.
const LONGEST_ADDRESS: usize = 2000;

impl Door {
    pub(crate) async fn confirm_link(&self, address: &str) -> Reply<()> {
        let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| {
            Problem::new(
                ErrorCode::Invalid,
                "Only http and https links can be opened. Copy this one instead.",
            )
        })?;
        if url.as_str().len() > LONGEST_ADDRESS {
            let message = format!(
                "A link can be {LONGEST_ADDRESS} characters at most, so this one was not opened. Copy it instead."
            );
            return Err(Problem::new(ErrorCode::Limit, message));
        }
        // As parsed, which is what the browser gets: a look-alike host shows as its xn-- form.
        let values = vec![
            Fact::new("Site", quoted(url.host_str().unwrap_or_default())),
            Fact::new("Full address", quoted(url.as_str())),
        ];
        let consequences = vec!["Your browser will send this whole address to that site.".to_owned()];
        self.confirm(Wording {
            values,
            consequences,
            ..self.question(Stake::Link, "Open this link?".to_owned(), "Open")
        })
        .await?;
        self.core.assistant.screen.effect(Effect::OpenLink(url));
        Ok(())
    }
}
