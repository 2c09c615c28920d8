use skerry_nodes::MeshMessage;
use skerry_protocol::{Badge, Category, Icon, Item, Tone};

use super::radio_fault;
use crate::{
    tools::{About, Context, Found, Group, NoArgs, Serves, Tool, ToolError, service::listing},
    words::{counted, since},
};

const ABOUT: About = About {
    name: "mesh_messages",
    title: "Mesh messages",
    description: "Recent mesh messages.",
    categories: &[Category::Network],
    groups: &[Group::Network],
    serves: Serves::Archipelago,
    paged: true,
    example: "any mesh messages?",
    phrasings: PHRASINGS,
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

const PHRASINGS: &str = r"
offer: any mesh messages?
topic: message|messages|messaged|inbox|texts|chat|said|wrote
hint: <mesh>
<messages> = messages|message|inbox|texts|dms|chatter|mail
<wrote> = messaged|texted|message|text|wrote|write|written|said|say|saying|sent|pinged|ping|posted|talking
  |reply|replied
also: <recent>|<period>|<mesh>|unread|read|open|network|radio|over|via|through
  |(come|came|coming) (in|through)|received|incoming|anyone|anybody|someone|who|people|anything|waiting|up
  |{_:number}|chat|<wrote>|missed|miss|out|new|there|any|<status>|log|history|left|catch up|chats|channel
  |from|peers|friends|arrive|arrived
any: <messages>
any: <mesh>|radio + chat|<wrote>|anything new|what is new|latest|(come|came) (in|through)
any: anyone|anybody|someone|who + messaged|texted|(written|write|wrote) to (me|us)|pinged
";
