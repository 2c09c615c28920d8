use skerry_nodes::SystemUpdate;
use skerry_protocol::{Badge, CardBody, Category, Fact, Tone};

use crate::{
    tools::{About, Context, Found, Group, NoArgs, Serves, Tool, ToolError, service::fact_records},
    words::{listed, since},
};

const ABOUT: About = About {
    name: "updates_status",
    title: "Check for updates",
    description: "Whether updates are waiting.",
    categories: &[Category::System],
    groups: &[Group::System, Group::Network],
    serves: Serves::Archipelago,
    paged: false,
    example: "check for updates",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let (update, apps) = futures::join!(cx.system_update(), app_updates(&cx));
    let update = update?;
    let (mut sentence, mut status) = describe(cx.place(), &update);

    let mut facts = vec![Fact::new("Archipelago", update.current_version.as_deref().unwrap_or("Unknown"))];
    facts.extend(update.new_version.as_ref().map(|version| Fact::new("Available", version)));
    facts
        .extend(update.last_check.and_then(since).map(|age| Fact::new("Last checked", format!("{age} ago"))));
    match apps {
        Ok(waiting) if waiting.is_empty() => sentence.push_str(" No app has an update."),
        Ok(waiting) => {
            let titles: Vec<_> = waiting.iter().map(|fact| &fact.label).collect();
            sentence += &format!(" {} can be updated.", listed(&titles, 6));
            facts.extend(waiting);
            if status.tone == Tone::Good {
                status = Badge::new("App updates waiting", Tone::Warning);
            }
        }
        Err(_) => sentence.push_str(" Apps were not checked."),
    }
    let records = fact_records(&facts).collect();
    let card =
        cx.card("Updates", CardBody::Figures { status: Some(status), gauges: Vec::new(), facts }, Vec::new());
    Ok(Found { sentence, card: Some(card), records, show: None })
}

/// Apps' names belong to their own category, so this fails while that is closed.
async fn app_updates(cx: &Context) -> Result<Vec<Fact>, ToolError> {
    let apps = cx.apps()?.list().await?.apps;
    let waiting = apps.into_iter().filter_map(|app| {
        Some(Fact::new(
            app.title,
            format!("{} → {}", app.version.as_deref().unwrap_or("?"), app.available_update?),
        ))
    });
    Ok(waiting.collect())
}

fn describe(place: &str, update: &SystemUpdate) -> (String, Badge) {
    let version = update.new_version.as_ref().map(|version| format!(" ({version})")).unwrap_or_default();
    match update.available {
        _ if update.in_progress => {
            (format!("A system update is under way on {place}."), Badge::new("Updating", Tone::Busy))
        }
        Some(true) => (
            format!("A system update{version} is waiting on {place}; apply it from the node's dashboard."),
            Badge::new("Update waiting", Tone::Warning),
        ),
        Some(false) => {
            (format!("The system on {place} is up to date."), Badge::new("Up to date", Tone::Good))
        }
        None => {
            (format!("Whether {place} has a system update is unknown."), Badge::new("Unknown", Tone::Neutral))
        }
    }
}

const PHRASINGS: &str = r"
offer: check for updates
topic: <updates>|updating|up to date|outdated|out of date|version|changelog
<outdated> = (software|system|os|firmware|everything|apps) [is|are] current|up to date|uptodate|outdated
  |out of date|(latest|newest|current) (version|release|software|firmware)
  |(need|needs|needing) (updating|upgrading|to be updated)|on latest|fully (updated|patched)
  |(to|can i|can be) (update|updated|upgrade)
also: <apps>|app|<status>|available|pending|waiting|new|out|ready|anything|everything|something|needs|os
  |firmware|running|due|outstanding|today|search|scan|install|missing|behind|lately|security|released
  |software|latest|newest|archipelago|packages|go|installed|apply|to do|should know|came out|come out|dropped
  |(i|we) should (install|apply|do)|should (install|apply)|i (can|could) (install|apply|get)
  |(i|we) (need to|have to) (install|apply)|worth|fresh
any: updates|upgrades|patches|new software|(new|newer) (version|versions|release|releases|firmware)|<outdated>
any: update|upgrade + is there|any|available|pending|waiting|check|status|have|got|ready|due|needs|need
any: <updates>|<outdated> + <known_app> [server]|uptime kuma|bitcoin knots + is there|any|available|pending
  |waiting|check for|is|does
what version (is <machine> [on|running]|am i (on|running)|of archipelago [is this|am i (on|running)])
topic: (install|apply) [{_:words}] <updates>|<updates> [{_:words}] (install|apply)
(do|does) (i|we|<machine>|anything) need [to] (update|updates|upgrade|updating) [anything]
";
