//! Stands between Skerry and the outside: it stops a request that holds a secret, and records every one.

use std::fmt;

use skerry_net::{Leaving, Witness};
use skerry_protocol::{ChatId, ErrorCode, Problem, Reply};
use skerry_scrub::{Leak, Scrubber};
use skerry_store::{NewDeparture, Store};
use url::Position;

pub(crate) struct LastGuard {
    pub store: Store,
    /// It must know every secret in the keyring by now.
    pub scrubber: Scrubber,
    /// Who reads the request in the end, if that is not the server in its address.
    pub recipient: Option<String>,
    pub chat: Option<ChatId>,
}

impl Witness for LastGuard {
    fn admit(&self, Leaving { method, url, body }: Leaving<'_>) -> Reply<()> {
        let to = self.recipient.as_deref().unwrap_or(&url[Position::BeforeHost..Position::AfterPort]);
        let chat = self.chat.as_ref();
        let Some(leak) = self.scrubber.find_leak(url, body) else {
            let sent = NewDeparture { to, method, url: url.as_str(), body, blocked: None, chat };
            return self.store.record_departure(&sent).map_err(|error| {
                let message =
                    format!("Nothing was sent, because the privacy record could not be kept. {error}");
                Problem::new(ErrorCode::Storage, message)
            });
        };
        let (url, reason) = (&url[..Position::AfterPort], format!("It held what looks like {leak}."));
        let stopped = NewDeparture { to, method, url, body: None, blocked: Some(&reason), chat };
        if let Err(error) = self.store.record_departure(&stopped) {
            tracing::error!(%error, "a blocked request was not recorded");
        }
        let message = format!("Skerry stopped this request before it left. {reason} {}", advice(leak));
        Err(Problem::new(ErrorCode::HoldsSecret, message))
    }
}

fn advice(leak: Leak) -> &'static str {
    match leak {
        Leak::KnownSecret | Leak::Ecash => "Start a new chat without it, or use a local model.",
        Leak::PrivateKey | Leak::SeedPhrase => {
            "Start a new chat without it, or use a local model. If an earlier message held a part of it, that \
             part may have left: Privacy, in Settings, shows what did."
        }
    }
}

impl fmt::Debug for LastGuard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("LastGuard")
    }
}
