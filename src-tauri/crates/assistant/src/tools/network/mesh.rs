use serde_json::json;
use skerry_nodes::{MeshPeer, Radio};
use skerry_protocol::{Badge, Category, Icon, Item, Tone};

use super::radio_fault;
use crate::{
    tools::{
        About, Context, Found, Group, NoArgs, Serves, Tool, ToolError,
        service::{details, grouped, listing},
    },
    words::counted,
};

const ABOUT: About = About {
    name: "mesh_status",
    title: "Mesh status",
    description: "The mesh radio and its peers.",
    categories: &[Category::Network],
    groups: &[Group::Network],
    serves: Serves::Archipelago,
    paged: true,
    example: "is the mesh up?",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let node = cx.reads(Category::Network)?;
    let (mesh, peers) = tokio::join!(node.mesh(), node.mesh_peers());
    let place = cx.place();
    let mesh = match mesh {
        Ok(mesh) => mesh,
        Err(error) => {
            let peers = peers.ok().filter(|peers| !peers.is_empty()).ok_or(error)?;
            let known = counted(peers.len() as u64, "peer");
            let sentence = format!("The mesh radio on {place} could not be read. It knows {known}.");
            return Ok(listing(&cx, ABOUT.title, sentence, peers.iter().map(item).collect(), Vec::new()));
        }
    };

    let count = peers.as_ref().ok().map(|peers| peers.len() as u64).or(mesh.peer_count);
    let mut sentence = radio_fault(place, mesh.radio).unwrap_or_else(|| {
        let known = count.map(|count| format!(" and knows {}", counted(count, "peer"))).unwrap_or_default();
        format!("The mesh on {place} is up{known}.")
    });
    let is_on = mesh.radio != Radio::Off;
    if is_on && peers.is_err() {
        sentence += " Its list of peers could not be read.";
    }
    let traffic =
        |count: Option<u64>, verb| count.filter(|_| is_on).map(|count| format!("{} {verb}", grouped(count)));
    let radio = Item {
        title: mesh.kind.map_or("Radio".to_owned(), |kind| format!("{kind} radio")),
        detail: details([traffic(mesh.sent, "sent"), traffic(mesh.received, "received")]),
        badge: Some(match mesh.radio {
            Radio::Connected => Badge::new("Connected", Tone::Good),
            Radio::Disconnected => Badge::new("Not connected", Tone::Warning),
            Radio::Missing => Badge::new("Not plugged in", Tone::Warning),
            Radio::Off => Badge::new("Off", Tone::Neutral),
        }),
        ..Item::default()
    };
    let items = [radio].into_iter().chain(peers.iter().flatten().map(item)).collect();
    let actions = Vec::from_iter(is_on.then(|| cx.action("Messages", "mesh_messages", json!({}))));
    Ok(listing(&cx, ABOUT.title, sentence, items, actions))
}

fn item(peer: &MeshPeer) -> Item {
    // LoRa is lost in the noise at about -125 dBm, and gains nothing above -50.
    let strength = |dbm: i64| ((dbm as f64 + 125.0) / 75.0 * 100.0).clamp(0.0, 100.0);
    Item {
        icon: Some(Icon::Node),
        title: peer.name.clone(),
        detail: peer
            .hops
            .map(|hops| if hops == 0 { "Direct".to_owned() } else { counted(hops, "hop") + " away" }),
        value: peer.signal_dbm.map(|dbm| format!("{dbm} dBm")),
        at: peer.last_heard,
        percent: peer.signal_dbm.map(strength),
        badge: (peer.reachable == Some(false)).then(|| Badge::new("Out of reach", Tone::Neutral)),
        ..Item::default()
    }
}

const PHRASINGS: &str = r"
offer: is the mesh up?
topic: <mesh>|radio|radios|off grid
also: <status>|<faring>|<well>|<up>|<down>|network|radio|radios|connected|connection|link|signal|nodes|peers
  |neighbors|neighbours|range|nearby|health|detected|plugged in|can|hear|people|anyone|anybody|who|devices|around
  |visible|contacts|enabled
any: <mesh>
any: radio|radios + <status>|<up>|connected|range|nearby|signal|<well>|detected|plugged in|on $
";
