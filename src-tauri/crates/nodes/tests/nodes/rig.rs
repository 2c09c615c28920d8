//! A simulated node with a client, and a follower whose signals a test can wait for.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use skerry_nodes::{
    App, AppAction, Apps, Archipelago, Node, NodeError, Patience, Resolver, Signal, WriteOutcome, locate,
};
use skerry_protocol::{Entered, Link, Login};
use skerry_scrub::Scrubber;
use skerry_store::{NodeId, Remote, Secrets};
use skerry_testkit::SimNode;
use tokio::{sync::mpsc, task::JoinHandle, time::timeout};

/// For a wait that the test means to run out.
pub const BRIEF: Duration = Duration::from_millis(100);
/// For a wait that runs out only if the test fails.
pub const AMPLE: Duration = Duration::from_secs(30);

pub fn quick() -> Patience {
    Patience { steady: BRIEF, ..Patience::default() }
}

/// For a test in which a request hangs, but the others must still get through on a busy machine.
pub fn impatient() -> Patience {
    Patience { reply: Duration::from_millis(1500), ..quick() }
}

/// No test asks the system about a name.
pub fn no_names() -> Resolver {
    Resolver::from_fn(|_| Vec::new())
}

pub fn login(password: &str, code: Option<&str>) -> Login {
    Login { password: Entered::new(password), code: code.map(Entered::new) }
}

pub struct Rig {
    pub sim: SimNode,
    pub id: NodeId,
    pub remote: Remote,
    pub secrets: Secrets,
    pub node: Archipelago,
}

impl Rig {
    pub async fn signed_out(sim: SimNode) -> Self {
        let remote = locate(&sim.url(), false, &no_names()).await.unwrap();
        let (id, secrets) = (NodeId::random(), Secrets::in_memory());
        let node = Archipelago::new(&id, remote.clone(), &no_names(), secrets.clone(), Scrubber::default());
        Self { sim, id, remote, secrets, node: node.with_patience(quick()) }
    }

    pub async fn signed_in_to(sim: SimNode) -> Self {
        let rig = Self::signed_out(sim).await;
        rig.sign_in().await.unwrap();
        rig.sim.forget_requests();
        rig
    }

    pub async fn new() -> Self {
        Self::signed_in_to(SimNode::start()).await
    }

    pub async fn with(patience: Patience) -> Self {
        let rig = Self::new().await;
        Self { node: rig.node.with_patience(patience), ..rig }
    }

    pub async fn sign_in(&self) -> Result<(), NodeError> {
        self.node.sign_in(&login(self.sim.password(), None)).await
    }

    /// The same node as another process has it: only the keyring is shared.
    pub fn next_run(&self) -> Archipelago {
        Archipelago::new(
            &self.id,
            self.remote.clone(),
            &no_names(),
            self.secrets.clone(),
            Scrubber::default(),
        )
        .with_patience(quick())
    }

    /// The addresses that the next run has.
    pub fn reach_at<const N: usize>(&mut self, sockets: [SocketAddr; N]) {
        let scheme = self.remote.addresses[0].url.scheme();
        let urls = sockets.map(|socket| url::Url::parse(&format!("{scheme}://{socket}")).unwrap());
        self.remote.addresses = urls.map(Into::into).to_vec();
    }

    pub fn entry_name(&self) -> String {
        format!("node-{}", self.id.as_str())
    }

    pub async fn entry(&self) -> Option<String> {
        use secrecy::ExposeSecret;
        self.secrets.get(&self.entry_name()).await.unwrap().map(|entry| entry.expose_secret().to_owned())
    }

    pub async fn app(&self, id: &str) -> App {
        find(&self.node, id).await
    }
}

pub async fn find(node: &dyn Apps, id: &str) -> App {
    node.list_fresh().await.unwrap().apps.into_iter().find(|app| app.id == id).expect("the app is listed")
}

/// The outcome as "done", "failed: …" or "unverified: …". `on_step` sees each progress sentence.
pub async fn apply<N: Apps + skerry_nodes::AppControl>(
    node: &N,
    action: AppAction,
    id: &str,
    on_step: impl Fn(&str) + Send + Sync,
) -> String {
    let app = find(node, id).await;
    describe(timeout(AMPLE, node.apply(action, &app, &|step| on_step(&step))).await.expect("the watch ends"))
}

pub fn describe(outcome: WriteOutcome) -> String {
    match outcome {
        WriteOutcome::Done { .. } => "done".to_owned(),
        WriteOutcome::Failed { reason } => format!("failed: {reason}"),
        WriteOutcome::Unverified { reason } => format!("unverified: {reason}"),
    }
}

#[track_caller]
pub fn assert_starts(text: &str, start: &str) {
    assert!(text.starts_with(start), "expected {start:?} at the start of {text:?}");
}

#[track_caller]
pub fn assert_says(text: impl ToString, words: &str) {
    let text = text.to_string();
    assert!(text.contains(words), "expected {words:?} in {text:?}");
}

pub struct Follower {
    pub node: Arc<Node>,
    signals: mpsc::UnboundedReceiver<Signal>,
    task: JoinHandle<()>,
}

impl Follower {
    pub fn start(node: Node) -> Self {
        let (node, (sender, signals)) = (Arc::new(node), mpsc::unbounded_channel());
        let followed = node.clone();
        let task = tokio::spawn(async move { followed.follow(&|signal| sender.send(signal).unwrap()).await });
        Self { node, signals, task }
    }

    pub async fn next(&mut self) -> Signal {
        timeout(AMPLE, self.signals.recv()).await.expect("a signal comes").expect("it still follows")
    }

    pub async fn until(&mut self, link: Link) {
        while self.next().await != Signal::Link(link) {}
    }

    pub async fn until_apps(&mut self, wanted: impl Fn(&[App]) -> bool) {
        while self.next().await != Signal::AppsChanged
            || !wanted(&self.node.apps().list().await.unwrap().apps)
        {}
    }

    pub async fn stop(self) -> Arc<Node> {
        self.task.abort();
        assert!(self.task.await.unwrap_err().is_cancelled());
        self.node
    }
}
