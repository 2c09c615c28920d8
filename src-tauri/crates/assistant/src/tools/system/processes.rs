use skerry_nodes::Process;
use skerry_protocol::{CardBody, Category, Cell};

use crate::tools::{About, Context, Found, Group, NoArgs, Serves, Tool, ToolError};

const ABOUT: About = About {
    name: "system_processes",
    title: "Busiest processes",
    description: "The processes using the most processor and memory.",
    categories: &[Category::System],
    groups: &[Group::System],
    serves: Serves::AnyNode,
    paged: false,
    example: "what is using the most memory?",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let processes = cx.system()?.processes().await?;
    let most = |of: fn(&Process) -> f64| processes.iter().max_by(|a, b| of(a).total_cmp(&of(b)));
    let (Some(busiest), Some(largest)) =
        (most(|process| process.cpu_percent), most(|process| process.memory_percent))
    else {
        return Ok(Found::saying(format!(
            "The processes on {} could not be read. Try again shortly.",
            cx.place()
        )));
    };
    let other = if busiest == largest { String::new() } else { format!("{} ", largest.name) };
    let sentence = format!(
        "On {}, {} uses the most processor ({:.1}%) and {other}the most memory ({:.1}%).",
        cx.place(),
        busiest.name,
        busiest.cpu_percent,
        largest.memory_percent
    );
    // A process on several cores can pass 100%, which its bar cannot.
    let share =
        |percent: f64| Cell { text: format!("{percent:.1}%"), percent: Some(percent.clamp(0.0, 100.0)) };
    let row = |process: &Process| {
        vec![
            Cell { text: process.name.clone(), percent: None },
            share(process.cpu_percent),
            share(process.memory_percent),
        ]
    };
    let body = CardBody::Table {
        columns: ["Process", "Processor", "Memory"].map(str::to_owned).to_vec(),
        rows: processes.iter().map(row).collect(),
    };
    let record =
        |p: &Process| format!("{}: processor {:.1}%, memory {:.1}%", p.name, p.cpu_percent, p.memory_percent);
    let card = cx.card("Busiest processes", body, Vec::new());
    Ok(Found { sentence, card: Some(card), records: processes.iter().map(record).collect(), show: None })
}

const PHRASINGS: &str = r"
offer: what is using the most memory?|top processes
topic: process|processes|hog|hogs|hogging|<cpu>|<memory>|resources
hint: slow|eating|using|uses|consuming
<resource> = <cpu>|<memory>|resources|resource|load|cycles|power
<consuming> = using|eating|hogging|taking|consuming|chewing [through]|uses|eats|hogs|takes|consumes|burning
  |sucking|gobbling|hammering|maxing [out]|pegging|pinning|spiking|killing|causing|munching|draining
  |thrashing|use|eat|driving|loading|hog|slamming|stressing|gulping|grabbing|holding|responsible for|behind
  |running up|heavy on|hardest on|working
also: <resource>|<usage>|<apps>|app|container|most|up|top|biggest|heaviest|highest|busiest|largest|running|by
  |sorted|sort|and|or|who|whole|high|{_:number}|lot|too|one|ones|active|hell|heck|breakdown|something|hard
  |much|so|list|ranked|rank|each|every|per|<machine> is
any: processes|process|procs|top tasks ~ <consuming>
any: (what|which|who|something|anything) [app|<apps>|process|processes|container|program|one|thing] [is|are]
  <consuming> + <resource>
any: hog|hogs|consumers|hungriest|hungry|offenders|users|per app|by app|per process + <resource>
any: (heaviest|busiest|hungriest) (app|<apps>|container)|top <apps>
any: what is (slowing|bogging) [down] (<machine>|everything|things|it) [down]
  |what is (keeping|making) <machine> [so] (busy|slow)
any: why + <resource> + high|maxed [out]|pegged|full
[<show>|run] (top|htop|btop|ps aux)
any: <resource> + (what|who) is (doing|causing) (it|that|this) ~ pegged|maxed [out]|full|spiking|100
any: why + fan|fans + loud|spinning|running|going|noisy ~ so|hard|crazy
where (is|did|has) [all] [of] <resource> (going|go|gone)
";
