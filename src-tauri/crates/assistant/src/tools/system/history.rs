use std::time::Duration;

use serde_json::json;
use skerry_nodes::{Sample, Usage};
use skerry_protocol::{CardBody, Category, Series, Unit};

use crate::{
    tools::{About, Context, Found, Group, Serves, Tool, ToolError},
    words::{bytes, duration},
};

const ABOUT: About = About {
    name: "system_history",
    title: "Show the history of",
    description: "A chart of one figure over the last day.",
    categories: &[Category::System],
    groups: &[Group::System],
    serves: Serves::Archipelago,
    paged: false,
    example: "cpu history",
    phrasings: PHRASINGS,
};

const SPAN: Duration = Duration::from_secs(24 * 3600);
/// For a node that started too recently to have more than a few of the day's coarse samples.
const SHORT_SPAN: Duration = Duration::from_secs(2 * 3600);
const FEWEST_SAMPLES: usize = 8;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    metric: Metric,
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Metric {
    Cpu,
    Memory,
    Disk,
    Load,
    Network,
}

const LABELS: [(Metric, &str); 5] = [
    (Metric::Cpu, "Processor"),
    (Metric::Memory, "Memory"),
    (Metric::Disk, "Disk"),
    (Metric::Load, "Load"),
    (Metric::Network, "Network"),
];

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { metric }: Args) -> Result<Found, ToolError> {
    let samples = match cx.history(SPAN).await? {
        few if few.len() < FEWEST_SAMPLES => cx.history(SHORT_SPAN).await?,
        day => day,
    };
    let line = |label: &str, value: fn(&Sample) -> Option<f64>| {
        vec![Series { label: label.to_owned(), values: samples.iter().map(value).collect() }]
    };
    let (title, unit, series) = match metric {
        Metric::Cpu => ("Processor use", Unit::Percent, line("Processor", |sample| sample.cpu_percent)),
        Metric::Memory => {
            ("Memory use", Unit::Percent, line("Memory", |sample| sample.memory.map(Usage::percent)))
        }
        Metric::Disk => ("Disk use", Unit::Percent, line("Disk", |sample| sample.disk.map(Usage::percent))),
        Metric::Load => ("Load", Unit::Number, line("Load", |sample| sample.load)),
        Metric::Network => {
            let both =
                vec![rates("Received", &samples, |bytes| bytes.0), rates("Sent", &samples, |bytes| bytes.1)];
            ("Network traffic", Unit::BytesPerSecond, both)
        }
    };

    let summaries: Vec<_> = series.iter().filter_map(|one| summary(one, unit, series.len() > 1)).collect();
    let ([first, .., last], false) = (samples.as_slice(), summaries.is_empty()) else {
        return Ok(Found::saying(format!(
            "There is no history of that on {} yet. Ask again in a few minutes.",
            cx.place()
        )));
    };
    let minutes = last.at.abs_diff(first.at) / 60_000;
    let span = duration(60 * if minutes < 120 { minutes } else { (minutes + 30) / 60 * 60 });
    let sentence = format!("{title} on {} over {span}: {}.", cx.place(), summaries.join("; "));

    let others = LABELS.iter().filter(|(other, _)| *other != metric);
    let actions =
        others.map(|(other, label)| cx.action(label, "system_history", json!({ "metric": other }))).collect();
    let body = CardBody::Chart { unit, times: samples.iter().map(|sample| sample.at).collect(), series };
    Ok(Found { card: Some(cx.card(title, body, actions)), ..Found::saying(sentence) })
}

/// Turns a counter into bytes a second. It starts again at a reboot, which leaves a gap.
fn rates(label: &str, samples: &[Sample], counter: fn((u64, u64)) -> u64) -> Series {
    let rate = |pair: &[Sample]| {
        let moved = counter(pair[1].network_bytes?).checked_sub(counter(pair[0].network_bytes?))?;
        (pair[1].at > pair[0].at).then(|| moved as f64 * 1000.0 / pair[1].at.abs_diff(pair[0].at) as f64)
    };
    Series {
        label: label.to_owned(),
        values: [None].into_iter().chain(samples.windows(2).map(rate)).collect(),
    }
}

fn summary(series: &Series, unit: Unit, labelled: bool) -> Option<String> {
    let values: Vec<f64> = series.values.iter().flatten().copied().collect();
    let show = |value: f64| match unit {
        Unit::Percent => format!("{value:.0}%"),
        Unit::BytesPerSecond => format!("{}/s", bytes(value as u64)),
        Unit::Number => format!("{value:.2}"),
    };
    let (latest, peak) = (*values.last()?, values.iter().copied().reduce(f64::max)?);
    let average = values.iter().sum::<f64>() / values.len() as f64;
    let label = if labelled { format!("{} ", series.label.to_lowercase()) } else { String::new() };
    Some(format!(
        "{label}{} on average, {} at the peak, {} at the end",
        show(average),
        show(peak),
        show(latest)
    ))
}

const PHRASINGS: &str = r"
offer: cpu history|memory history|network traffic graph
topic: graph|chart|plot|trend|spike|spikes|over time|bandwidth|traffic
hint: <cpu>|<memory>|load|history
<metric> = <cpu> [load] @metric=cpu|<memory> @metric=memory|<disk> [space] @metric=disk
  |load [average] @metric=load|(network|bandwidth|traffic|throughput|net) @metric=network
<chart> = history|historical|graph|graphs|chart|charts|plot|trend|trends|trending|timeline|over time|spike
  |spikes|spiked|peak|peaks|graphed|(creeping|going|gone|climbing|went) up|climbing|growing|grown|growth
  |changed|changing|spiking|fluctuating|curve|been like|looked like|look like (earlier|before)
also: <usage>|<chart>|<period>|<faring>|lately|recently|recent|over|during|through|throughout|activity|looked
  |changed|changing|draw|high|data|day|grown|growing|busy|<status>|up|gone|much|moved|pushed|transferred
  |up and down|in and out|averaged|average|were|while i (slept|was (asleep|away))|since|did
any: <metric> + <chart>|<period>|lately|recently|(over|through|throughout|during) (day|night)
any: (bandwidth|throughput|network (traffic|usage|activity)) @metric=network
";
