//! Has llama-server running for each request, and lets go of it some idle time after the last.

use std::{fs::File, path::PathBuf, sync::Arc, time::Duration};

use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use skerry_net::{Client, Deadlines};
use tokio::{
    process::Child,
    runtime::Handle,
    time::{sleep, timeout},
};
use tokio_util::task::AbortOnDropHandle;
use url::Url;

use super::keeper::{Keeper, Lifeline, Ticket};
use crate::{LocalError, error::quotable};

/// For another run's reply to end and for a large model to load from a slow disk.
const READY_MINUTES: u64 = 5;
const POLL: Duration = Duration::from_millis(50);
const HEALTH_DEADLINE: Deadlines = Deadlines::within(Duration::from_secs(5));
const STOP_DEADLINE: Duration = Duration::from_secs(10);
/// Shared by every request under way, so that no process swaps the model beneath one.
const IN_USE: &str = "in-use";

/// Cheap to clone. Dropping the last clone lets go of the server.
#[derive(Debug, Clone)]
pub struct LlamaServer(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    keeper: Keeper,
    lingering: Mutex<Option<AbortOnDropHandle<()>>>,
}

pub(super) struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<String>,
    /// Changes when the file behind the same path does.
    pub file_version: String,
}

/// Keeps the server running for one request, and for the idle time after it. So a request that is
/// cancelled while the model loads leaves it loading for the next.
pub(super) struct Lease {
    server: LlamaServer,
    idle: Duration,
    lifeline: Option<Lifeline>,
    in_use: Option<File>,
}

impl LlamaServer {
    /// Does no I/O. Processes that give the same folder share one server.
    pub fn in_folder(folder: PathBuf) -> Self {
        Self(Arc::new(Shared { keeper: Keeper { folder }, lingering: Mutex::default() }))
    }

    pub fn is_running(&self) -> bool {
        self.0.keeper.hold().is_some()
    }

    /// Stops it now, for every process. The next request starts it again.
    pub async fn unload(&self) {
        let Some(lifeline) = self.0.keeper.hold() else { return };
        lifeline.cut();
        let ended = async {
            while self.is_running() {
                sleep(POLL).await;
            }
        };
        // It is past SIGKILL by then, and nothing more can be done.
        let _ = timeout(STOP_DEADLINE, ended).await;
    }

    pub(super) async fn lease(&self, launch: &Launch, idle: Duration) -> Result<(Lease, Ticket), LocalError> {
        let mut lease = Lease { server: self.clone(), idle, lifeline: None, in_use: None };
        match timeout(Duration::from_secs(READY_MINUTES * 60), self.make_ready(launch, &mut lease)).await {
            Ok(ticket) => Ok((lease, ticket?)),
            Err(_) => {
                self.stop_unless_in_use(&mut lease)?;
                Err(LocalError::NeverReady(READY_MINUTES))
            }
        }
    }

    async fn make_ready(&self, launch: &Launch, lease: &mut Lease) -> Result<Ticket, LocalError> {
        let (keeper, fingerprint) = (&self.0.keeper, launch.fingerprint());
        let mut started: Option<Child> = None;
        loop {
            if let Some(child) = &mut started
                && child.try_wait()?.is_some()
            {
                return Err(LocalError::DidNotLoad(quotable(&keeper.last_words())));
            }
            if lease.in_use.is_none() {
                lease.in_use = keeper.lock(IN_USE, File::try_lock_shared)?;
            }
            match keeper.hold() {
                _ if lease.in_use.is_none() => {}
                Some(lifeline) => {
                    lease.lifeline = Some(lifeline);
                    match keeper.ticket() {
                        Some(ticket) if ticket.fingerprint != fingerprint => {
                            self.stop_unless_in_use(lease)?
                        }
                        Some(ticket) if is_healthy(&ticket).await => {
                            keeper.cap_log()?;
                            if let Some(mut child) = started {
                                // Waited for, so that it leaves no zombie.
                                tokio::spawn(async move { child.wait().await });
                            }
                            return Ok(ticket);
                        }
                        _ => {}
                    }
                }
                None if started.is_some() => {}
                None => {
                    let new = keeper.start(&fingerprint, &launch.program, &launch.arguments).await?;
                    (started, lease.lifeline) = new.unzip();
                }
            }
            sleep(POLL).await;
        }
    }

    fn stop_unless_in_use(&self, lease: &mut Lease) -> Result<(), LocalError> {
        lease.in_use = None;
        if let Some(_alone) = self.0.keeper.lock(IN_USE, File::try_lock)?
            && let Some(lifeline) = lease.lifeline.take()
        {
            lifeline.cut();
        }
        Ok(())
    }
}

impl Launch {
    fn fingerprint(&self) -> String {
        hex::encode(Sha256::digest(format!("{:?}", (&self.program, &self.arguments, &self.file_version))))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let (Some(lifeline), Ok(runtime)) = (self.lifeline.take(), Handle::try_current()) else { return };
        let idle = self.idle;
        let lingering = runtime.spawn(async move {
            sleep(idle).await;
            drop(lifeline);
        });
        *self.server.0.lingering.lock() = Some(AbortOnDropHandle::new(lingering));
    }
}

pub(super) fn address(ticket: &Ticket) -> Url {
    Url::parse(&format!("http://127.0.0.1:{}", ticket.port)).expect("any port makes a URL")
}

/// It answers 503 while it loads.
async fn is_healthy(ticket: &Ticket) -> bool {
    let client = Client::new(address(ticket), None);
    client.get("/health").send(HEALTH_DEADLINE).await.is_ok_and(|response| response.status() == 200)
}
