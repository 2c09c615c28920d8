use skerry_nodes::{Peer, PeerTrust};
use skerry_protocol::{Badge, Category, Icon, Item, Tone};

use crate::{
    tools::{
        About, Context, Found, Group, NoArgs, Serves, Tool, ToolError,
        service::{details, listing},
    },
    words::counted,
};

const ABOUT: About = About {
    name: "peers_list",
    title: "List peers",
    description: "Federated peer nodes.",
    categories: &[Category::Network],
    groups: &[Group::Network],
    serves: Serves::Archipelago,
    paged: true,
    example: "show my peers",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let peers = cx.reads(Category::Network)?.peers().await?;
    let place = cx.place();
    if peers.is_empty() {
        return Ok(Found::saying(format!(
            "No node is federated with {place}. Invite one in the node's dashboard."
        )));
    }
    let trusted = peers.iter().filter(|peer| peer.trust == Some(PeerTrust::Trusted)).count();
    let count = counted(peers.len() as u64, "federated peer");
    let sentence = format!("Found {count} on {place}, {trusted} marked as trusted.");
    Ok(listing(&cx, "Peers", sentence, peers.iter().map(item).collect(), Vec::new()))
}

fn item(peer: &Peer) -> Item {
    Item {
        icon: Some(Icon::Node),
        title: peer.name.clone(),
        detail: details([
            peer.apps.map(|apps| counted(apps as u64, "app")),
            peer.disk.map(|disk| format!("disk {:.0}% used", disk.percent())),
            peer.last_seen.is_none().then(|| "Not seen yet".to_owned()),
        ]),
        at: peer.last_seen,
        badge: peer.trust.map(|trust| match trust {
            PeerTrust::Trusted => Badge::new("Trusted", Tone::Good),
            PeerTrust::Observer => Badge::new("Observer", Tone::Neutral),
            PeerTrust::Untrusted => Badge::new("Untrusted", Tone::Warning),
        }),
        ..Item::default()
    }
}

const PHRASINGS: &str = r"
offer: show my peers
topic: peer|peers|federation|federated|peered|trusted|friends|other nodes
also: <status>|<up>|<down>|<faring>|who|connected|nodes|other|members|known|trusted|count|number|friends
  |anyone|part|else|linked|paired|and
any: peers|peer|federated|federation|peered|peering|trusted nodes
any: who|(which|what) [other] nodes|other nodes + connected|linked|paired|talking|talk|know|trust|see
";
