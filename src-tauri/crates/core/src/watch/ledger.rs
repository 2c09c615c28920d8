//! Turns what is seen of one node into incidents, each told once, and once more when it is over.
//! No I/O: the time is passed in.
//!
//! ```text
//! sick for its `hold` -> incident, told when not muted -> well for its `steady` -> recovery, if told
//! ```

use serde::{Deserialize, Serialize};
use skerry_protocol::{Category, Incident, Millis, Tone, ToolCall};

use crate::sleep::{MINUTE, SECOND};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    /// This computer's own connection.
    Network,
    Link,
    App(String),
    Disk(String),
    Chain,
    /// Channels have no id here, so the nth that is being force-closed stands for one.
    Channel(usize),
}

pub enum Condition {
    Sick(Trouble),
    Well,
    /// An incident stands, and what was not yet one must begin again.
    Unknown,
    /// It is of no more concern, as when the owner stops a crashed app. That is no recovery.
    Gone,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trouble {
    /// The same for as long as the trouble is.
    pub title: String,
    pub detail: String,
    pub tone: Tone,
    /// How long it must last to be an incident.
    pub hold: Millis,
    pub recovery: String,
    pub diagnosis: ToolCall,
}

#[derive(Debug, Clone, PartialEq)]
pub enum News {
    Began(Incident),
    Ended { title: String, diagnosis: ToolCall },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    open: Vec<Open>,
    #[serde(skip)]
    suspects: Vec<Suspect>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Open {
    subject: Subject,
    trouble: Trouble,
    since: Millis,
    told: bool,
    #[serde(skip)]
    well_since: Option<Millis>,
}

#[derive(Debug, Clone, PartialEq)]
struct Suspect {
    subject: Subject,
    trouble: Trouble,
    since: Millis,
}

impl Subject {
    /// `None` for what the window shows with every category closed.
    pub fn category(&self) -> Option<Category> {
        match self {
            Self::Network | Self::Link => None,
            Self::App(_) => Some(Category::Apps),
            Self::Disk(_) => Some(Category::System),
            Self::Chain => Some(Category::Bitcoin),
            Self::Channel(_) => Some(Category::Wallet),
        }
    }

    /// How long it must be well to have recovered, so that flapping is one incident.
    fn steady(&self) -> Millis {
        match self {
            Self::App(_) => MINUTE,
            Self::Network | Self::Link => 15 * SECOND,
            Self::Disk(_) | Self::Chain | Self::Channel(_) => 0,
        }
    }
}

impl Ledger {
    /// Judges every subject that is `present`, and every one that the ledger holds already.
    pub fn review(
        &mut self,
        present: Vec<Subject>,
        condition: impl Fn(&Subject) -> Condition,
        muted: bool,
        now: Millis,
    ) -> Vec<News> {
        let earlier = std::mem::take(&mut self.suspects);
        let absent = self.open.iter().map(|open| open.subject.clone()).filter(|held| !present.contains(held));
        let subjects: Vec<_> = absent.chain(present.iter().cloned()).collect();
        let mut news = Vec::new();
        for subject in subjects {
            let index = self.open.iter().position(|open| open.subject == subject);
            match (condition(&subject), index) {
                (Condition::Sick(trouble), _) => {
                    let same =
                        earlier.iter().find(|it| it.subject == subject && it.trouble.title == trouble.title);
                    let since = same.map_or(now, |suspect| suspect.since.min(now));
                    news.extend(self.suspect(Suspect { subject, trouble, since }, index, muted, now));
                }
                (Condition::Well, Some(index)) => news.extend(self.mend(index, muted, now)),
                (Condition::Unknown, Some(index)) => self.open[index].well_since = None,
                (Condition::Gone, Some(index)) => drop(self.open.remove(index)),
                (_, None) => {}
            }
        }
        news
    }

    /// After sleep nothing is known to have lasted: a node needs its time to be found again.
    pub fn wake(&mut self) {
        self.suspects.clear();
        self.open.iter_mut().for_each(|open| open.well_since = None);
    }

    /// When a review may have news although nothing has changed.
    pub fn due_after(&self, now: Millis) -> Option<Millis> {
        let holds = self.suspects.iter().map(|suspect| suspect.since + suspect.trouble.hold);
        let recoveries = self.open.iter().filter_map(|open| Some(open.well_since? + open.subject.steady()));
        holds.chain(recoveries).filter(|due| *due > now).min()
    }

    pub fn incidents(&self) -> impl Iterator<Item = (&Subject, Incident)> {
        self.open.iter().map(|open| (&open.subject, open.incident()))
    }

    fn suspect(&mut self, suspect: Suspect, index: Option<usize>, muted: bool, now: Millis) -> Option<News> {
        let Suspect { subject, trouble, since } = suspect.clone();
        self.suspects.push(suspect);
        if let Some(index) = index {
            self.open[index].well_since = None;
        }
        if now - since < trouble.hold {
            return None;
        }
        let index = index.unwrap_or_else(|| {
            self.open.push(Open { subject, trouble: trouble.clone(), since, told: false, well_since: None });
            self.open.len() - 1
        });
        let open = &mut self.open[index];
        open.trouble = trouble;
        (!muted && !std::mem::replace(&mut open.told, true)).then(|| News::Began(open.incident()))
    }

    fn mend(&mut self, index: usize, muted: bool, now: Millis) -> Option<News> {
        let open = &mut self.open[index];
        let well_since = *open.well_since.insert(open.well_since.map_or(now, |since| since.min(now)));
        if now - well_since < open.subject.steady() {
            return None;
        }
        let Open { trouble, told, .. } = self.open.remove(index);
        (told && !muted).then_some(News::Ended { title: trouble.recovery, diagnosis: trouble.diagnosis })
    }
}

impl Open {
    fn incident(&self) -> Incident {
        let Trouble { title, detail, tone, diagnosis, .. } = self.trouble.clone();
        Incident { title, detail, tone, since: self.since, diagnosis }
    }
}
