//! The one proxy for all that leaves this computer.

use skerry_assistant::quoted;
use skerry_protocol::{Change, ErrorCode, Problem, Reply, Stake, Update, Wording};
use skerry_store::Preference;
use url::Url;

use crate::{Core, Door};

impl Core {
    pub(crate) fn proxy(&self) -> Reply<Option<Url>> {
        Ok(self.assistant.store.preference(Preference::PROXY)?)
    }
}

impl Door {
    /// Taking a proxy away shows servers who is asking, so that needs the owner's yes as much as setting one.
    pub(crate) async fn change_proxy(&self, typed: Option<&str>) -> Reply<Option<Url>> {
        let new = typed.map(skerry_net::parse_proxy).transpose().map_err(|why| {
            Problem::new(ErrorCode::Invalid, format!("{why}. Give one such as socks5://127.0.0.1:9050."))
        })?;
        let old = self.core.proxy()?;
        if new == old {
            return Ok(new);
        }
        let shown =
            |proxy: &Option<Url>| proxy.as_ref().map_or("None".to_owned(), |url| quoted(url.as_str()));
        let consequence = match new {
            Some(_) => "The proxy will see whom Skerry talks to, and can read whatever is not HTTPS.",
            None => "Skerry will connect directly, so servers will see this computer's address.",
        };
        self.confirm_unless_trusted(Wording {
            changes: vec![Change { what: "Proxy".to_owned(), from: shown(&old), to: shown(&new) }],
            consequences: vec![consequence.to_owned()],
            ..self.question(Stake::Access, "Change the proxy?".to_owned(), "Change")
        })
        .await?;
        self.core.assistant.store.set_preference(Preference::PROXY, new.clone())?;
        // A download under way would carry on by the old route.
        self.core.installing.cancel();
        self.core.assistant.fleet.announce_change();
        self.core.update(Update::Refresh);
        Ok(new)
    }
}
