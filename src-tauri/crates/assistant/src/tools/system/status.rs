use serde_json::json;
use skerry_nodes::Usage;
use skerry_protocol::{CardBody, Category};

use super::gauge;
use crate::{
    tools::{
        About, Context, Found, Group, NoArgs, Serves, Tool, ToolError,
        service::{fact, fact_records},
    },
    words::{bytes, duration},
};

const ABOUT: About = About {
    name: "system_status",
    title: "System status",
    description: "Processor, memory, temperature and uptime now.",
    categories: &[Category::System],
    groups: &[Group::System, Group::General, Group::Skerry],
    serves: Serves::AnyNode,
    paged: false,
    example: "system status",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let stats = cx.system()?.stats().await?;
    let share = |usage: Usage| {
        (usage.percent(), format!("{} of {}", bytes(usage.used_bytes), bytes(usage.total_bytes)))
    };
    let gauges = vec![
        gauge("Processor", stats.cpu_percent.map(|percent| (percent, "in use".to_owned()))),
        gauge("Memory", stats.memory.map(share)),
        gauge("Disk", stats.disk.map(share)),
    ];
    let uptime = stats.uptime_secs.map(duration);
    let temperature = stats.temperature_celsius.map(|degrees| format!("{degrees:.0}\u{a0}°C"));
    let load = stats.load.map(|load| load.map(|value| format!("{value:.2}")).join(", "));

    let mut parts: Vec<_> = gauges
        .iter()
        .map(|gauge| match gauge.percent {
            Some(percent) => format!("{} {percent:.0}%", gauge.label.to_lowercase()),
            None => format!("{} unknown", gauge.label.to_lowercase()),
        })
        .collect();
    parts.extend(temperature.clone());
    parts.extend(uptime.as_ref().map(|uptime| format!("up for {uptime}")));
    let sentence = format!("On {}: {}.", cx.place(), parts.join(", "));

    let facts = vec![fact("Up for", uptime), fact("Temperature", temperature), fact("Load", load)];
    let records = gauges[1..].iter().map(|gauge| format!("{}: {}", gauge.label, gauge.detail));
    let records = records.chain(fact_records(&facts[1..])).collect();

    let mut actions = vec![cx.action("Busiest processes", "system_processes", json!({}))];
    actions.extend(
        cx.is_archipelago().then(|| cx.action("History", "system_history", json!({ "metric": "cpu" }))),
    );
    let card = cx.card("System", CardBody::Figures { status: None, gauges, facts }, actions);
    Ok(Found { sentence, card: Some(card), records, show: None })
}

const PHRASINGS: &str = r"
offer: system status|cpu temperature|how long has the node been up?
topic: <cpu>|<memory>|<heat>|<hot>|load|uptime|fan|fans|resources|been up
topic: faster|sluggish|performance|speed up
hint: slow|<machine_word>
<strain> = load|load average|load averages|system load|loadavg|busy|loaded|overloaded|under [heavy] load
  |stressed|strained|maxed [out]|pegged|working hard
also: <usage>|<left>|<status>|<faring>|<cpu>|<memory>|<heat>|<hot>|<strain>|and|running|high|low|out|too
  |enough|under|heavy|hard|gb|full|up|much|hardware|total|installed|chip|sensors|idle|headroom|spare|gigs|busy
any: <cpu>|<memory>|<heat>|uptime|vitals|specs|resource (<usage>|<status>)|resources ~ <well>|short|tight
any: <strain> ~ <well>
any: <hot> + <machine>|<cpu>|running|overheating
any: <machine> + <status>|performance
any: how (long|many (days|hours))|since when + <machine>|it|we|i + up|running|on|online ~ for|without reboot
any: when|how long|time + <machine>|we + [last] (reboot|rebooted|boot|booted|restart|restarted) ~ last|since
  |ago|time
any: how hard + <machine> + working
[<show>|what is] (status|stats|overview)
how long since [last] (reboot|boot)
when was last (reboot|boot)
";
