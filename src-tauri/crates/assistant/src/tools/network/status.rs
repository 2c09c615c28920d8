use skerry_nodes::{Interface, Network};
use skerry_protocol::{Badge, CardBody, Category, Fact, Tone};

use crate::{
    tools::{
        About, Context, Found, Group, NoArgs, Serves, Tool, ToolError,
        service::{fact, fact_records},
    },
    words::capitalised,
};

const ABOUT: About = About {
    name: "network_status",
    title: "Network status",
    description: "Internet, DNS, Tor and interfaces.",
    categories: &[Category::Network],
    groups: &[Group::Network],
    serves: Serves::Archipelago,
    paged: false,
    example: "network status",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let network = cx.reads(Category::Network)?.network().await?;
    let (internet, status) = internet(&network);
    let dns = either(network.dns_working, "working", "failing");
    let (tor, tor_is_down) = match (network.tor_running, network.tor_connected) {
        (Some(false), _) => (Some("not running"), true),
        (_, Some(false)) => (Some("not connected"), true),
        (_, Some(true)) => (Some("connected"), false),
        (Some(true), None) => (Some("running"), false),
        (None, None) => (None, false),
    };
    let status = match status.tone {
        Tone::Good if network.dns_working == Some(false) => Badge::new("DNS failing", Tone::Warning),
        Tone::Good if tor_is_down => Badge::new("Tor down", Tone::Warning),
        _ => status,
    };
    let [internet_is, dns_is, tor_is] = [internet, dns, tor].map(|state| state.unwrap_or("unknown"));
    let sentence = format!("On {}: internet {internet_is}, DNS {dns_is}, Tor {tor_is}.", cx.place());

    let upnp = either(network.upnp, "available", "not available");
    let states = [("Internet", internet), ("DNS", dns), ("Tor", tor), ("UPnP", upnp)];
    let mut facts = states.map(|(label, state)| fact(label, state.map(capitalised))).to_vec();
    facts.push(fact("Onion services", network.onion_services.map(|count| count.to_string())));
    match &network.interfaces {
        Some(interfaces) => {
            facts.extend([false, true].into_iter().flat_map(|wireless| links(interfaces, wireless)))
        }
        None => facts.push(fact("Interfaces", None)),
    }
    facts.extend(network.advice.iter().map(|advice| Fact::new("The node advises", advice)));

    let records = fact_records(&facts).collect();
    let body = CardBody::Figures { status: Some(status), gauges: Vec::new(), facts };
    Ok(Found { sentence, card: Some(cx.card(ABOUT.title, body, Vec::new())), records, show: None })
}

/// The look-up of a public address can fail by itself, so alone it proves no outage.
fn internet(network: &Network) -> (Option<&'static str>, Badge) {
    match (network.reaches_internet, network.dns_working, network.tor_connected) {
        (Some(true), ..) => (Some("reachable"), Badge::new("Online", Tone::Good)),
        (Some(false), Some(false), Some(false) | None) => {
            (Some("not reachable"), Badge::new("Offline", Tone::Bad))
        }
        (Some(false), ..) => {
            (Some("in doubt (no public address found)"), Badge::new("May be offline", Tone::Warning))
        }
        (None, ..) => (None, Badge::new("Unknown", Tone::Neutral)),
    }
}

/// Numbered, because an interface's real name can hold its MAC address.
fn links(interfaces: &[Interface], wireless: bool) -> impl Iterator<Item = Fact> {
    let kind = if wireless { "Wi-Fi" } else { "Ethernet" };
    let of_kind = interfaces.iter().filter(move |link| link.wireless == wireless).zip(1..);
    of_kind.map(move |(link, number)| {
        fact(&format!("{kind} {number}"), either(link.up, "Up", "Down").map(str::to_owned))
    })
}

fn either(state: Option<bool>, yes: &'static str, no: &'static str) -> Option<&'static str> {
    state.map(|state| if state { yes } else { no })
}

const PHRASINGS: &str = r"
offer: network status|am i online?
topic: <network>|online|offline|tor|vpn|ip|<wifi>|<dns>|router|tailscale|wireguard|onion|port|ports
also: <status>|<faring>|<well>|<up>|<down>|<network>|connected|connect|access|reach|can|health|test|run
  |<problem>|interfaces|diagnostics|and|local|address|outside|plugged in|over|via|through|talk|hidden service
  |onion|service|public|lan|external|internal|<faring>|world|web|from outside|speed|type|settings
any: <network>|onion|tor|vpn|tailscale|wireguard|ip|ip (address|addresses|addr)|interfaces
any: (i|we|<machine>) [still|back|get] (online|offline|connected)
any: <dns> + resolving|resolve|resolves|resolution|working|<well>|broken|down|lookups
any: <wifi> + connected|working|signal|connection|<well> ~ strength|strong
";
