use skerry_nodes::MeshMessage;
use skerry_protocol::{Badge, Category, Icon, Item, Tone};

use super::radio_fault;
use crate::{
    tools::{About, Context, Found, NoArgs, Serves, Tool, ToolError, service::listing},
    words::{counted, since},
};

const ABOUT: About = About {
    name: "mesh_messages",
    title: "Mesh messages",
    description: "Recent mesh messages.",
    categories: &[Category::Network],
    serves: Serves::Archipelago,
    paged: true,
    example: "any mesh messages?",
    phrasings: include_str!("messages.phrasings"),
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let node = cx.reads(Category::Network)?;
    let (mesh, messages) = tokio::join!(node.mesh(), node.mesh_messages());
    let (messages, place) = (messages?, cx.place());
    let fault = mesh.as_ref().ok().and_then(|mesh| radio_fault(place, mesh.radio));
    let Some(latest) = messages.first() else {
        return Ok(Found::saying(match (fault, mesh) {
            (Some(fault), _) => format!("{fault} Until then no message can arrive."),
            (None, Ok(_)) => format!("There are no mesh messages on {place}."),
            (None, Err(_)) => {
                format!("The mesh on {place} listed nothing and may be off: its state could not be read.")
            }
        }));
    };
    let count = counted(messages.len() as u64, "recent mesh message");
    let when = latest.at.and_then(since).map(|age| format!(", the latest {age} ago")).unwrap_or_default();
    let fault = fault.map(|fault| format!(" {fault}")).unwrap_or_default();
    let sentence = format!("Found {count} on {place}{when}.{fault}");
    Ok(listing(&cx, ABOUT.title, sentence, messages.iter().map(item).collect(), Vec::new()))
}

fn item(message: &MeshMessage) -> Item {
    let (icon, direction) = if message.sent { (Icon::Outgoing, "To") } else { (Icon::Message, "From") };
    let data = "An invoice, a position or other data. See it in the node's dashboard.";
    Item {
        icon: Some(icon),
        title: format!("{direction} {}", message.peer),
        detail: Some(message.text.clone().unwrap_or_else(|| data.to_owned())),
        at: message.at,
        badge: match (message.delivered, message.encrypted) {
            (Some(false), _) if message.sent => Some(Badge::new("Not delivered yet", Tone::Warning)),
            (_, Some(false)) => Some(Badge::new("Not encrypted", Tone::Neutral)),
            _ => None,
        },
        ..Item::default()
    }
}
