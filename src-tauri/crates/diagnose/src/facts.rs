//! What a diagnosis is made from, and what it says.

/// `None` is a fact that could not be read.
#[derive(Debug, Clone, Default)]
pub struct Facts<'a> {
    pub state: State,
    pub exit_code: Option<i32>,
    /// Oldest first within each stream. The order of the streams does not matter.
    pub log: Option<&'a [String]>,
    pub disk_percent: Option<f64>,
    pub memory_percent: Option<f64>,
    /// It holds a wallet and gives no answer, which is how a locked one behaves.
    pub may_be_locked: bool,
    /// The most basic first, so that the root of a chain is the one named.
    pub needs: Vec<Need>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum State {
    #[default]
    Running,
    Unhealthy,
    Starting,
    /// Running, and by its own report still catching up.
    Syncing {
        percent: Option<f64>,
    },
    Restarting,
    /// Ended by itself.
    Exited,
    /// Stopped on purpose.
    Stopped,
    Paused,
    /// The node is installing, updating, backing up, stopping or removing it.
    Managed,
    Unknown,
}

/// An app that this one cannot work without.
#[derive(Debug, Clone, PartialEq)]
pub struct Need {
    pub title: String,
    pub readiness: Readiness,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Readiness {
    Ready,
    Missing,
    Stopped,
    Failing,
    Starting,
    Syncing,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Diagnosis {
    pub verdict: Verdict,
    /// One or two sentences about "it".
    pub cause: String,
    pub next_step: String,
    /// At most five lines of the log, in their order.
    pub evidence: Vec<String>,
    /// For an app that is down, this means starting it.
    pub restart_advised: bool,
    /// Set when the fault lies outside the app.
    pub root: Option<Root>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Healthy,
    Stopped,
    /// Busy with something that ends by itself.
    Waiting,
    /// The node calls it fine, but its log does not.
    Suspect,
    Explained,
    Unexplained,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Root {
    Disk,
    Memory,
    /// An index into [`Facts::needs`].
    Need(usize),
}

impl State {
    pub(crate) fn is_down(self) -> bool {
        matches!(self, Self::Exited | Self::Restarting | Self::Stopped)
    }
}
