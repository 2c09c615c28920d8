use std::cmp::Reverse;

use serde_json::json;
use skerry_protocol::{Badge, CardBody, Category, Item, Tone};

use super::{
    app_findings,
    finding::Finding,
    node_findings,
    surroundings::{Check, Service, Surroundings, check, known, or_outage},
};
use crate::{
    tools::{About, Context, Found, Group, NoArgs, Serves, Tool, ToolError},
    words::{capitalised, counted, listed},
};

const ABOUT: About = About {
    name: "health_check",
    title: "Health check",
    description: "Everything that is wrong on the node, worst first.",
    categories: &[Category::Apps, Category::System, Category::Bitcoin, Category::Network, Category::Wallet],
    groups: &[Group::System, Group::General, Group::Bitcoin, Group::Network],
    serves: Serves::AnyNode,
    paged: true,
    example: "is everything ok?",
    phrasings: PHRASINGS,
};

const MOST_FINDINGS: usize = 30;

/// How far one category was checked.
struct Coverage<'a> {
    category: Category,
    /// Shows the category, or offers to open it.
    tool: &'static str,
    /// The error of each of its reads. Empty where the node has no such category.
    reads: Vec<Option<&'a ToolError>>,
    /// False when a reply lacked a figure.
    is_whole: bool,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let is_remote = cx.is_archipelago();
    let (list, around, network, channels) = tokio::join!(
        check(true, async { Ok(cx.apps()?.list().await?) }),
        Surroundings::read(&cx, &[Service::Bitcoin, Service::Indexer, Service::Lightning]),
        check(is_remote, async { Ok(cx.reads(Category::Network)?.network().await?) }),
        check(is_remote, async { or_outage(cx.reads(Category::Wallet)?.channels().await) }),
    );
    let has_figures = around.disk_percent().and(around.memory_percent()).is_some();
    let has_links =
        known(&network).is_some_and(|links| links.reaches_internet.and(links.dns_working).is_some());
    let coverage = [
        Coverage::new(
            Category::Apps,
            "apps_list",
            [error(&list)],
            known(&list).is_some_and(|list| list.complete),
        ),
        Coverage::new(
            Category::System,
            "system_status",
            [error(&around.disks), error(&around.stats)],
            has_figures,
        ),
        Coverage::new(
            Category::Bitcoin,
            "bitcoin_status",
            [error(&around.bitcoin), error(&around.indexer)],
            true,
        ),
        Coverage::new(Category::Network, "network_status", [error(&network)], has_links),
        Coverage::new(Category::Wallet, "wallet_balance", [error(&around.lightning), error(&channels)], true),
    ];
    let coverage: Vec<_> = coverage.into_iter().filter(|part| !part.reads.is_empty()).collect();
    if coverage.iter().all(|part| part.reads.iter().all(Option::is_some)) {
        // Nothing was read: the node is out of reach, or else everything is closed.
        return Err(match coverage.iter().find_map(Coverage::failure) {
            Some(error) => error.problem().into(),
            None => cx.open(Category::Apps).err().unwrap_or_else(ToolError::needs_archipelago),
        });
    }

    let mut findings = node_findings::machine(&cx, &around);
    findings.extend(known(&network).and_then(|network| node_findings::network(&cx, network)));
    match known(&list) {
        Some(list) => app_findings::add(&cx, list, &around, &mut findings).await,
        None => findings.extend(node_findings::services(&cx, &around)),
    }
    findings.extend(node_findings::peers(&cx, &around));
    findings
        .extend(known(&channels).and_then(|channels| node_findings::channels(&cx, channels.as_ref().ok()?)));
    findings.sort_by_key(|finding| (Reverse(finding.badge.tone), Reverse(finding.holds_up.len())));

    let sentence = sentence(cx.place(), &findings, &coverage);
    let is_sound = findings.is_empty();
    let more = findings.len().saturating_sub(MOST_FINDINGS) as u32;
    findings.truncate(MOST_FINDINGS);
    findings.extend(
        coverage.iter().filter(|part| part.is_closed() || part.is_unread()).map(|part| part.row(&cx)),
    );
    findings.sort_by_key(|finding| Reverse(finding.badge.tone));
    let records = findings.iter().map(Finding::record).collect();
    let mut items: Vec<_> = findings.into_iter().map(Finding::into_item).collect();
    if is_sound {
        let passed = coverage.iter().filter(|part| !part.is_closed() && !part.is_unread());
        let row = |part: &Coverage| Item {
            title: part.title(),
            detail: known(&list)
                .filter(|_| part.category == Category::Apps)
                .map(|list| crate::tools::apps::list::summary(cx.place(), &list.apps)),
            badge: Some(Badge::new("Fine", Tone::Good)),
            ..Item::default()
        };
        items.extend(passed.map(row));
    }
    let card = cx.card("Health check", CardBody::List { items, more }, Vec::new());
    Ok(Found { sentence, card: Some(card), records, show: None })
}

fn sentence(place: &str, findings: &[Finding], coverage: &[Coverage]) -> String {
    let names = |wanted: fn(&Coverage) -> bool| {
        let names: Vec<_> =
            coverage.iter().filter(|part| wanted(part)).map(|part| part.category.to_string()).collect();
        (!names.is_empty()).then(|| listed(&names, names.len()))
    };
    let (closed, unread) = (names(|part| part.is_closed()), names(|part| part.is_unread()));
    let problems = findings.iter().filter(|finding| finding.badge.tone >= Tone::Warning).count() as u64;
    let headlines: Vec<_> = findings.iter().map(Finding::headline).collect();
    let mut sentence = match (problems, findings) {
        (1.., _) => {
            format!(
                "Found {} on {place}: {}.",
                counted(problems, "problem"),
                listed(&headlines[..problems as usize], 3)
            )
        }
        (0, [_, ..]) => format!("Found no fault on {place}, but wait for {}.", listed(&headlines, 3)),
        _ if unread.is_some() => format!("The check of {place} is incomplete."),
        _ if closed.is_some() => format!("Found no fault in what is open on {place}."),
        _ => format!("All is well on {place}."),
    };
    sentence.extend(unread.map(|names| format!(" Could not be read in full: {names}.")));
    sentence.extend(closed.map(|names| format!(" Closed, so not checked: {names}.")));
    sentence
}

fn error<T>(check: &Check<T>) -> Option<Option<&ToolError>> {
    check.as_ref().map(|read| read.as_ref().err())
}

impl<'a> Coverage<'a> {
    fn new(
        category: Category,
        tool: &'static str,
        reads: impl IntoIterator<Item = Option<Option<&'a ToolError>>>,
        is_whole: bool,
    ) -> Self {
        Self { category, tool, reads: reads.into_iter().flatten().collect(), is_whole }
    }

    fn is_closed(&self) -> bool {
        matches!(self.reads[0], Some(ToolError::Closed { .. }))
    }

    fn failure(&self) -> Option<&'a ToolError> {
        self.reads.iter().find_map(|read| *read).filter(|_| !self.is_closed())
    }

    fn is_unread(&self) -> bool {
        !self.is_closed() && (self.failure().is_some() || !self.is_whole)
    }

    fn row(&self, cx: &Context) -> Finding {
        let (badge, detail, label) = if self.is_closed() {
            (Badge::new("Not checked", Tone::Neutral), "This category is closed.".to_owned(), "Open")
        } else {
            let lacking = || "The node did not report everything.".to_owned();
            let detail = self.failure().map_or_else(lacking, |error| error.problem().message);
            (Badge::new("Could not be read", Tone::Warning), detail, "Try again")
        };
        Finding::new(self.title(), badge, detail, cx.action(label, self.tool, json!({})))
    }

    fn title(&self) -> String {
        capitalised(&self.category.to_string())
    }
}

const PHRASINGS: &str = r"
offer: is everything ok?|health check
topic: health|healthy|checkup|worry|attention
hint: everything|anything|<trouble>|<problem>|fix
<whole> = everything|all|things|<machine>|all systems|whole (thing|<machine_word>)|stuff|we
<worry> = <problem>|<broken>|alerts|warnings|errors|red flags|concerns|on fire
  |(need|needs|needing|require|requires) [my] (attention|fixing|looking at)
  |[i] (should|need to) (worry|know|be (worried|concerned|aware)|look at|fix)
  |should i (worry|be (worried|concerned))|to worry|worrying|concerning|not (working|ok|right)|break|on fire
  |exploded|blow up|blew up|crash|die|miss|out of (ordinary|place)|unusual|urgent|bad|concern|off $
  |i should (do|check)
also: <whole>|<well>|<faring>|<period>|<status>|<apps>|anything|something|run|full|quick|general|complete|up
  |and|running|working|with|over|perform|or|else|while i was (away|gone|out|asleep)|out|needs|picture|over
  |scan|checks|there|should|big|around|status|fine|report
any: health|healthcheck|checkup|check up|diagnostics|diagnostic|sanity check|once over|self test|sitrep
  |system check|full check|(status|health) report
any: <whole> + [running|working] <well>|<faring>
any: everything|all systems + <up>|go|<status>
any: all [of] <apps> + <well>
any: anything|something|any|what|<machine>|everything + <worry> ~ <down>|why
any: anything|something + down|off|dead|offline|stopped
(check|diagnose|check on|check over|look over|scan|troubleshoot) (everything|[whole] <machine>|things)
  [for <problem>]
[is] <machine> [still] (up|alive|working|running)
how is it (going|looking) <where>
problems|issues|alerts
any: anything|something + (go|went|gone) wrong
any: (overall|big) picture|state of (things|play|union)|lay of land|what did i miss
  |what is (going on|up|happening|new) (with|on) <machine>|should i (worry|be (worried|concerned))
is everything (running|working) <well>
";
