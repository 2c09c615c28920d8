use skerry_nodes::{Channel, ChannelState, Unread, total_sats};
use skerry_protocol::{Badge, Category, Icon, Item, Tone};

use crate::{
    tools::{
        About, Context, Found, Group, NoArgs, Serves, Tool, ToolError,
        service::{LND, details, grouped, listing, sats, share},
    },
    words::counted,
};

const ABOUT: About = About {
    name: "lightning_channels",
    title: "Lightning channels",
    description: "Lightning channels and their liquidity.",
    categories: &[Category::Wallet],
    groups: &[Group::Bitcoin],
    serves: Serves::Archipelago,
    paged: true,
    example: "show my channels",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let channels = match cx.reads(Category::Wallet)?.channels().await {
        Ok(channels) => channels,
        Err(Unread::Service(outage)) => return Ok(LND.found(&cx, ABOUT.title, outage)),
        Err(Unread::Node(error)) => return Err(error.into()),
    };
    if channels.is_empty() {
        let place = cx.place();
        return Ok(Found::saying(format!(
            "LND on {place} has no channels. Open one in the node's dashboard."
        )));
    }

    let active: Vec<_> = channels.iter().filter(|channel| channel.state == ChannelState::Active).collect();
    let can_send = total_sats(active.iter().map(|channel| channel.local_sats));
    let can_receive = total_sats(active.iter().map(|channel| channel.remote_sats));
    let liquidity = match can_send.zip(can_receive) {
        _ if active.is_empty() => "none active".to_owned(),
        Some((send, receive)) => {
            format!(
                "{} active, with about {} to send and {} to receive",
                active.len(),
                sats(send),
                grouped(receive)
            )
        }
        None => format!("{} active", active.len()),
    };
    let sentence =
        format!("LND on {} has {}, {liquidity}.", cx.place(), counted(channels.len() as u64, "channel"));
    Ok(listing(&cx, ABOUT.title, sentence, channels.iter().zip(1..).map(item).collect(), Vec::new()))
}

fn item((channel, number): (&Channel, usize)) -> Item {
    let side = |amount: Option<u64>, whose| amount.map(|amount| format!("{} {whose}", grouped(amount)));
    Item {
        icon: Some(Icon::Channel),
        title: format!("Channel {number}"),
        detail: details([side(channel.local_sats, "yours"), side(channel.remote_sats, "theirs")]),
        value: channel.capacity_sats.map(sats),
        percent: share(channel.local_sats, channel.capacity_sats),
        badge: Some(match channel.state {
            ChannelState::Active => Badge::new("Active", Tone::Good),
            ChannelState::Inactive => Badge::new("Inactive", Tone::Warning),
            ChannelState::Opening => Badge::new("Opening", Tone::Busy),
            ChannelState::Closing => Badge::new("Closing", Tone::Busy),
            ChannelState::ForceClosing => Badge::new("Force closing", Tone::Bad),
            ChannelState::Unknown => Badge::new("Unknown", Tone::Neutral),
        }),
        ..Item::default()
    }
}

const PHRASINGS: &str = r"
offer: show my channels
topic: channel|channels|liquidity|inbound|outbound|routing|capacity
hint: <lightning>
also: <status>|<faring>|<well>|<up>|<down>|<lightning>|<left>|pending|capacity|balance|balances|balanced
  |inbound|outbound|liquidity|who|count|number|local|remote|and|or|health|sats|network|enough
  |(have|are|got|any|many|my|list|show) open|open $|open with|^ open (channels|<lightning> channels) $
  |partners|peers|size|sizes|biggest|closed|stuck|<problem>|side|locked|tied up|have|funds
any: channels|chans|liquidity|inbound|outbound|channel (<status>|list|balance|balances|capacity|health|count)
any: how much can (i|we) receive ~ over|via
any: <lightning> capacity
can (i|we) receive [payments] (on|over|via) <lightning>
";
