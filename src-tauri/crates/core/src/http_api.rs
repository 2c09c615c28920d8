//! The switch of the desktop's HTTP API. The listener is a door, so it is told of the switch and reports back.

use parking_lot::Mutex;
use skerry_protocol::{ErrorCode, Fact, HttpApi, Problem, Reply, Stake, Update, Wording};
use skerry_store::Preference;
use tokio::sync::Notify;

use crate::{Core, Door};

const LOWEST_PORT: u16 = 1024;

#[derive(Default)]
pub(crate) struct HttpSwitch {
    flipped: Notify,
    /// The address, or why there is none.
    report: Mutex<Option<Reply<String>>>,
}

impl Core {
    pub fn http_port(&self) -> Reply<Option<u16>> {
        Ok(self.assistant.store.preference(Preference::HTTP_PORT)?)
    }

    /// Resolves after the switch is set, for the one task that follows it.
    pub async fn http_switched(&self) {
        self.http.flipped.notified().await;
    }

    pub fn report_http(&self, url: Reply<String>) {
        *self.http.report.lock() = Some(url);
        self.update(Update::Overview);
    }

    pub(crate) fn http_api(&self) -> Reply<HttpApi> {
        let port = self.http_port()?;
        let report = self.http.report.lock().clone().filter(|_| port.is_some());
        Ok(HttpApi { port, url: report.clone().and_then(Result::ok), problem: report.and_then(Result::err) })
    }
}

impl Door {
    pub(crate) async fn switch_http(&self, port: Option<u16>) -> Reply<()> {
        if let Some(port) = port {
            if port < LOWEST_PORT {
                let message = format!("Choose a port from {LOWEST_PORT} to {}.", u16::MAX);
                return Err(Problem::new(ErrorCode::Invalid, message));
            }
            self.confirm_unless_trusted(Wording {
                values: vec![Fact::new("Port", port.to_string())],
                consequences: vec![
                    "Any program on this computer that has a token can then call Skerry.".to_owned(),
                ],
                ..self.question(Stake::Access, "Switch on the HTTP API?".to_owned(), "Switch on")
            })
            .await?;
        }
        self.core.assistant.store.set_preference(Preference::HTTP_PORT, port)?;
        *self.core.http.report.lock() = None;
        self.core.http.flipped.notify_one();
        self.core.update(Update::Overview);
        Ok(())
    }
}
