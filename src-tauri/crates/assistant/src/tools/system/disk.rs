use serde_json::json;
use skerry_nodes::Disk;
use skerry_protocol::{Badge, CardBody, Category, Fact, Tone};

use super::{gauge, tone};
use crate::{
    tools::{About, Context, Found, Group, NoArgs, Serves, Tool, ToolError},
    words::bytes,
};

const ABOUT: About = About {
    name: "disk_status",
    title: "Disk space",
    description: "Used and free disk space.",
    categories: &[Category::System],
    groups: &[Group::System, Group::General, Group::Bitcoin, Group::Library],
    serves: Serves::AnyNode,
    paged: false,
    example: "disk space",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let disks = cx.system()?.disks().await?;
    let Some(main) = disks.first() else {
        let body = CardBody::Figures { status: None, gauges: vec![gauge("Disk", None)], facts: Vec::new() };
        let sentence = format!(
            "The disk on {} could not be read, so its free space is unknown. Try again shortly.",
            cx.place()
        );
        return Ok(Found { card: Some(cx.card("Disk space", body, Vec::new())), ..Found::saying(sentence) });
    };

    let mut sentence =
        format!("The disk on {} has {} ({:.0}% used).", cx.place(), room(main), main.used_percent.round());
    let fullest = disks.iter().max_by(|a, b| a.used_percent.total_cmp(&b.used_percent)).unwrap_or(main);
    let status = match tone(fullest.used_percent) {
        Tone::Bad => Badge::new("Nearly full", Tone::Bad),
        Tone::Warning => Badge::new("Filling up", Tone::Warning),
        tone => Badge::new("Enough room", tone),
    };
    if status.tone != Tone::Good {
        let which = if fullest == main { "It" } else { &fullest.label };
        sentence += &format!(" {which} is {}.", status.text.to_lowercase());
    }

    let mut facts =
        vec![Fact::new("Used", bytes(main.usage.used_bytes)), Fact::new("Free", bytes(main.free_bytes))];
    facts
        .extend(main.encrypted.map(|encrypted| Fact::new("Encrypted", if encrypted { "Yes" } else { "No" })));
    let gauges = disks.iter().map(|disk| gauge(&disk.label, Some((disk.used_percent, room(disk))))).collect();
    let records = disks[1..].iter().map(|disk| format!("{}: {}", disk.label, room(disk))).collect();
    let history =
        cx.is_archipelago().then(|| cx.action("History", "system_history", json!({ "metric": "disk" })));
    let card = cx.card(
        "Disk space",
        CardBody::Figures { status: Some(status), gauges, facts },
        Vec::from_iter(history),
    );
    Ok(Found { sentence, card: Some(card), records, show: None })
}

fn room(disk: &Disk) -> String {
    format!("{} free of {}", bytes(disk.free_bytes), bytes(disk.usage.total_bytes))
}

const PHRASINGS: &str = r"
offer: disk space
topic: <disk>|space|room|full|gb|tb|fit|free up
also: <usage>|<left>|<status>|<faring>|<well>|<disk>|space|room|full|capacity|size|big|large|filling [up]
  |filled [up]|nearly|almost|close|near|running|low|out|short|enough|plenty|tight|gb|gigs|gigabytes|tb
  |terabytes|taken [up]|up|data|main|maxed [out]|today|too|and|empty|occupied|far|run|going to
  |for [another|more] {_:words-<glue>}|roughly|left over|total|hard|eaten [up]|got|approaching|limit
  |at capacity|packed|stuffed|breakdown|check|health|healthy|gone|being|{_:number}|mb|lately|recently|another
any: <disk>|space
any: room|tb|gb|gigs|gigabytes|terabytes + <left>|how (much|many)|enough|running (out|low)|got|have
any: how full|filling up + <machine>|am i|are we
df [h]
";
