//! What the health check finds in the machine, the Bitcoin services and the network.

use serde_json::json;
use skerry_diagnose::Root;
use skerry_nodes::{Channel, ChannelState, Network, Outage};
use skerry_protocol::{Badge, Tone};

use super::{
    finding::{Finding, Subject},
    surroundings::{Service, Surroundings, Trouble, known},
};
use crate::{
    tools::{Context, system::tone},
    words::{bytes, counted},
};

/// Where common processors begin to slow themselves down.
const HOT_CELSIUS: f64 = 85.0;

pub fn machine(cx: &Context, around: &Surroundings) -> Vec<Finding> {
    let mut findings = Vec::new();
    let strain = |percent| match tone(percent) {
        Tone::Good => None,
        Tone::Bad => Some(Badge::new("Nearly full", Tone::Bad)),
        tone => Some(Badge::new("Filling up", tone)),
    };
    for (index, disk) in known(&around.disks).into_iter().flatten().enumerate() {
        let Some(badge) = strain(disk.used_percent) else { continue };
        let (title, subject) =
            if index == 0 { ("Disk", Subject::Machine(Root::Disk)) } else { (&*disk.label, Subject::Other) };
        let detail = format!("It is {:.0}% full, with {} free.", disk.used_percent, bytes(disk.free_bytes));
        findings.push(Finding { subject, ..row(cx, title, badge, detail, "disk_status") });
    }
    if let Some((percent, badge)) =
        around.memory_percent().and_then(|percent| Some((percent, strain(percent)?)))
    {
        let finding = row(cx, "Memory", badge, format!("{percent:.0}% is in use."), "system_processes");
        findings.push(Finding { subject: Subject::Machine(Root::Memory), ..finding });
    }
    if let Some(degrees @ HOT_CELSIUS..) = known(&around.stats).and_then(|stats| stats.temperature_celsius) {
        let detail = format!("The hottest sensor reads {degrees:.0} °C. Check the fan and the airflow.");
        findings.push(row(cx, "Temperature", Badge::new("Hot", Tone::Warning), detail, "system_status"));
    }
    findings
}

/// For when the apps cannot be examined, which would otherwise report the same.
pub fn services(cx: &Context, around: &Surroundings) -> Vec<Finding> {
    let services = [
        (Service::Bitcoin, "Bitcoin", "bitcoin_status", "It may be starting or stuck."),
        (Service::Indexer, "Electrum index", "bitcoin_status", "It may be starting or stuck."),
        (Service::Lightning, "Lightning wallet", "wallet_balance", "It may be locked."),
    ];
    let outages = [
        known(&around.bitcoin).and_then(|bitcoin| bitcoin.outage),
        known(&around.indexer).and_then(|indexer| indexer.as_ref().err().copied()),
        known(&around.lightning).and_then(|lightning| lightning.as_ref().err().copied()),
    ];
    let finding = |((service, title, tool, if_silent), outage)| {
        let (badge, detail) = match around.trouble(service) {
            Some(Trouble::NotAnswering) => (Badge::new("Not answering", Tone::Warning), if_silent),
            Some(Trouble::Syncing { .. }) => {
                (Badge::new("Syncing", Tone::Busy), "Wait until it has caught up.")
            }
            None if outage == Some(Outage::Stopped) => {
                (Badge::new("Down", Tone::Warning), "It is not running.")
            }
            None => return None,
        };
        Some(row(cx, title, badge, detail, tool))
    };
    services.into_iter().zip(outages).filter_map(finding).collect()
}

pub fn peers(cx: &Context, around: &Surroundings) -> Option<Finding> {
    let bitcoin = known(&around.bitcoin)?;
    let detail = "It gets no new blocks without them. Check the network and Tor.";
    (bitcoin.outage.is_none() && bitcoin.peers == Some(0))
        .then(|| row(cx, "Bitcoin", Badge::new("No peers", Tone::Warning), detail, "bitcoin_status"))
}

/// One channel whose peer is offline is everyday life, so only all of them make a finding.
pub fn channels(cx: &Context, channels: &[Channel]) -> Option<Finding> {
    let count = |state| channels.iter().filter(|channel| channel.state == state).count() as u64;
    let (text, detail) = match [ChannelState::ForceClosing, ChannelState::Active, ChannelState::Inactive]
        .map(count)
    {
        [closing, ..] if closing > 0 => {
            ("Force-closing", format!("The funds of {} are locked for a time.", counted(closing, "channel")))
        }
        [_, 0, inactive] if inactive > 0 => {
            ("All offline", "Lightning payments cannot be sent or received.".to_owned())
        }
        _ => return None,
    };
    Some(row(cx, "Lightning channels", Badge::new(text, Tone::Warning), detail, "lightning_channels"))
}

/// Only the first broken link, because the later ones depend on it.
pub fn network(cx: &Context, network: &Network) -> Option<Finding> {
    let links = [
        (network.reaches_internet, "Internet", Tone::Bad, "The node cannot reach the internet."),
        (network.dns_working, "DNS", Tone::Bad, "The node cannot look up host names."),
        (
            network.tor_connected.or(network.tor_running),
            "Tor",
            Tone::Warning,
            "Onion addresses cannot be reached.",
        ),
    ];
    let (_, title, tone, detail) = links.into_iter().find(|(works, ..)| *works == Some(false))?;
    Some(row(cx, title, Badge::new("Down", tone), detail, "network_status"))
}

fn row(cx: &Context, title: &str, badge: Badge, detail: impl Into<String>, tool: &str) -> Finding {
    Finding::new(title, badge, detail, cx.action("Details", tool, json!({})))
}
