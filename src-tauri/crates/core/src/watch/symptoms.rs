//! Says what counts as trouble, and in which words. No I/O: it is given what was read, and the time.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skerry_assistant::{Vitals, bytes, duration, place, visible};
use skerry_nodes::{App, AppList, ChainSync, Health, Outage};
use skerry_protocol::{AppState, Link, Millis, Tone, ToolCall};
use skerry_store::NodeRecord;

use super::ledger::{Condition, Subject, Trouble};
use crate::sleep::{MINUTE, SECOND};

/// A container that is restarted by hand is down for a moment too.
const CRASH_HOLD: Millis = 5 * SECOND;
/// Longer than Bitcoin is given to stop.
const STUCK_HOLD: Millis = 15 * MINUTE;
const LINK_HOLD: Millis = MINUTE;
const LOOP_FALLS: usize = 3;
const LOOP_PERIOD: Millis = 10 * MINUTE;
/// By chance alone, two hours pass without a block about once in three years.
const CHAIN_HOLD: Millis = 120 * MINUTE;
/// For a chain that knows of later blocks.
const BEHIND_HOLD: Millis = 30 * MINUTE;
/// So that a disk that hovers at its threshold is one incident.
const DISK_MARGIN_PERCENT: f64 = 2.0;

/// One node at one moment.
pub struct Sight<'a> {
    pub node: &'a NodeRecord,
    pub link: Link,
    /// This computer has no network, and misses a node for that reason.
    pub cut_off: bool,
    pub apps: Option<&'a AppList>,
    pub vitals: &'a Vitals,
    pub disk_percent: u8,
}

/// What no single sight shows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Trends {
    /// The height of the chain, and when it was first seen.
    tip: Option<(u64, Millis)>,
    /// When that height was last read. A stall is never inferred from an old figure.
    #[serde(skip)]
    tip_read_at: Millis,
    #[serde(skip)]
    down: Option<Vec<String>>,
    /// Each time of late that an app went down.
    #[serde(skip)]
    falls: Vec<(String, Millis)>,
}

impl Trends {
    pub fn note_apps(&mut self, list: &AppList, now: Millis) {
        let is_down = |app: &&App| matches!(app.state, AppState::Exited | AppState::Restarting);
        let down: Vec<_> = list.apps.iter().filter(is_down).map(|app| app.id.clone()).collect();
        self.falls.retain(|(_, at)| (0..LOOP_PERIOD).contains(&(now - at)));
        if let Some(before) = &self.down {
            self.falls.extend(down.iter().filter(|id| !before.contains(id)).map(|id| (id.clone(), now)));
        }
        self.down = Some(down);
    }

    pub fn note_vitals(&mut self, vitals: &Vitals, now: Millis) {
        let Some(bitcoin) = &vitals.bitcoin else { return };
        // The time for which the owner keeps Bitcoin stopped is no stall.
        if bitcoin.outage == Some(Outage::Stopped) {
            self.tip = None;
            return;
        }
        let Some(chain) = &bitcoin.chain else { return };
        if self.tip.is_none_or(|(height, seen_at)| height != chain.blocks || seen_at > now) {
            self.tip = Some((chain.blocks, now));
        }
        self.tip_read_at = now;
    }
}

impl Sight<'_> {
    pub fn subjects(&self) -> Vec<Subject> {
        let reach = if self.node.remote.is_some() { Subject::Link } else { Subject::Network };
        let apps = self.apps.iter().flat_map(|list| &list.apps).map(|app| Subject::App(app.id.clone()));
        let disks = self.vitals.disks.iter().flatten().map(|disk| Subject::Disk(disk.label.clone()));
        let channels = (0..self.vitals.force_closing_channels.unwrap_or(0)).map(Subject::Channel);
        [reach, Subject::Chain].into_iter().chain(apps).chain(disks).chain(channels).collect()
    }

    pub fn condition(&self, subject: &Subject, trends: &Trends) -> Condition {
        if !is_open(self.node, subject) {
            return Condition::Gone;
        }
        match subject {
            Subject::Network => self.network(),
            Subject::Link => self.link(),
            _ if self.link != Link::Online => Condition::Unknown,
            Subject::App(id) => self.app(id, trends),
            Subject::Disk(label) => self.disk(label),
            Subject::Chain => self.chain(trends),
            Subject::Channel(nth) => self.channel(*nth),
        }
    }

    fn network(&self) -> Condition {
        if !self.cut_off {
            return Condition::Well;
        }
        Condition::Sick(Trouble {
            title: "This computer is offline".to_owned(),
            detail: "Your nodes may well be fine. Skerry watches them again once there is a network."
                .to_owned(),
            tone: Tone::Warning,
            hold: LINK_HOLD,
            recovery: "This computer is back online".to_owned(),
            diagnosis: ToolCall::new("health_check", json!({ "node": "all" })),
        })
    }

    fn link(&self) -> Condition {
        let (what, detail, hold) = match self.link {
            Link::Online => return Condition::Well,
            Link::Unknown | Link::Connecting => return Condition::Unknown,
            Link::Offline if self.cut_off => return Condition::Unknown,
            Link::Offline => {
                ("is not answering", "It is down, or out of reach from this network.", LINK_HOLD)
            }
            Link::SignedOut => ("has signed Skerry out", "Sign in again in Settings.", 0),
            Link::CertificateChanged => ("has a different certificate", "Review it in Settings.", 0),
            Link::Moved => ("seems to have moved", "Review its new address in Settings.", 0),
        };
        Condition::Sick(Trouble {
            title: format!("{} {what}", self.place()),
            detail: detail.to_owned(),
            tone: Tone::Bad,
            hold,
            recovery: format!("{} is back", self.place()),
            diagnosis: self.call("health_check", json!({})),
        })
    }

    fn app(&self, id: &str, trends: &Trends) -> Condition {
        use AppState::*;
        let Some(list) = self.apps else { return Condition::Unknown };
        let Some(app) = list.apps.iter().find(|app| app.id == id) else {
            return if list.complete { Condition::Gone } else { Condition::Unknown };
        };
        let falls = trends.falls.iter().filter(|(fallen, _)| fallen == id).count();
        let (what, detail, tone, hold) = match (app.state, app.health) {
            (Stopped | Paused | Removing, _) => return Condition::Gone,
            (Stopping | Installing | Updating | BackingUp | Unknown, _) => return Condition::Unknown,
            _ if falls >= LOOP_FALLS => {
                let detail = format!("It went down {LOOP_FALLS} times or more in {}.", span(LOOP_PERIOD));
                ("keeps restarting", detail, Tone::Bad, 0)
            }
            (Exited, _) => {
                let code = app.exit_code.map(|code| format!(", with exit code {code}")).unwrap_or_default();
                ("crashed", format!("It ended by itself{code}."), Tone::Bad, CRASH_HOLD)
            }
            (Starting | Restarting, _) | (Running, Some(Health::Starting)) => {
                let detail = format!("It has been starting for over {}.", span(STUCK_HOLD));
                ("is stuck starting", detail, Tone::Warning, STUCK_HOLD)
            }
            (Running, Some(Health::Unhealthy)) => {
                let detail = format!("It has failed its health check for over {}.", span(STUCK_HOLD));
                ("is not working", detail, Tone::Warning, STUCK_HOLD)
            }
            (Running, Some(Health::Healthy) | None) => return Condition::Well,
        };
        let (title, place) = (visible(&app.title), self.place());
        Condition::Sick(Trouble {
            title: format!("{title} {what} on {place}"),
            detail,
            tone,
            hold,
            recovery: format!("{title} is running again on {place}"),
            diagnosis: self.call("app_diagnose", json!({ "app": id })),
        })
    }

    fn disk(&self, label: &str) -> Condition {
        let Some(disks) = &self.vitals.disks else { return Condition::Unknown };
        let Some(disk) = disks.iter().find(|disk| disk.label == label) else { return Condition::Gone };
        let threshold = f64::from(self.disk_percent);
        if disk.used_percent < threshold - DISK_MARGIN_PERCENT {
            return Condition::Well;
        } else if disk.used_percent < threshold {
            return Condition::Unknown;
        }
        let which =
            if disks.len() == 1 { "The disk".to_owned() } else { format!("The disk {}", visible(label)) };
        Condition::Sick(Trouble {
            title: format!("{which} on {} is filling up", self.place()),
            detail: format!("It is {:.0}% full, with {} free.", disk.used_percent, bytes(disk.free_bytes)),
            tone: Tone::Warning,
            hold: 0,
            recovery: format!("{which} on {} has room again", self.place()),
            diagnosis: self.call("disk_status", json!({})),
        })
    }

    fn chain(&self, trends: &Trends) -> Condition {
        let Some(bitcoin) = &self.vitals.bitcoin else { return Condition::Unknown };
        if matches!(bitcoin.outage, Some(Outage::Stopped | Outage::NotInstalled)) {
            return Condition::Gone;
        }
        let (Some(chain), Some((height, since))) = (&bitcoin.chain, trends.tip) else {
            return Condition::Unknown;
        };
        let allowed = match chain.sync {
            // It gets a block only when its owner makes one.
            _ if chain.network.as_deref() == Some("regtest") => return Condition::Gone,
            ChainSync::Syncing { behind: Some(_) } => BEHIND_HOLD,
            _ => CHAIN_HOLD,
        };
        if trends.tip_read_at - since < allowed {
            return Condition::Well;
        }
        Condition::Sick(Trouble {
            title: format!("Bitcoin has stopped advancing on {}", self.place()),
            detail: format!("It has been at block {height} for over {}.", span(allowed)),
            tone: Tone::Warning,
            hold: 0,
            recovery: format!("Bitcoin is advancing again on {}", self.place()),
            diagnosis: self.call("bitcoin_status", json!({})),
        })
    }

    fn channel(&self, nth: usize) -> Condition {
        match self.vitals.force_closing_channels {
            None => Condition::Unknown,
            Some(count) if count <= nth => Condition::Well,
            Some(_) => Condition::Sick(Trouble {
                title: format!("A Lightning channel was force-closed on {}", self.place()),
                detail: "Its funds are locked for a time.".to_owned(),
                tone: Tone::Warning,
                hold: 0,
                recovery: format!("A force-closed channel has settled on {}", self.place()),
                diagnosis: self.call("lightning_channels", json!({})),
            }),
        }
    }

    fn place(&self) -> &str {
        place(self.node)
    }

    fn call(&self, tool: &str, mut args: Value) -> ToolCall {
        args["node"] = self.node.name.as_str().into();
        ToolCall::new(tool, args)
    }
}

pub fn is_open(node: &NodeRecord, subject: &Subject) -> bool {
    subject.category().is_none_or(|category| node.is_open(category))
}

/// Whether the nodes that do not answer are missed because this computer is offline. A node that
/// answers proves a network, and one on loopback needs none.
pub fn is_cut_off(links_beyond_loopback: &[Link], has_network: impl FnOnce() -> bool) -> bool {
    links_beyond_loopback.contains(&Link::Offline)
        && !links_beyond_loopback.contains(&Link::Online)
        && !has_network()
}

fn span(length: Millis) -> String {
    duration((length / SECOND) as u64)
}
