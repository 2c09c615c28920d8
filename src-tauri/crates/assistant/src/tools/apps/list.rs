use skerry_nodes::App;
use skerry_protocol::{AppState, AppTile, CardBody, Category, Tone};

use super::{actions, badge, condition};
use crate::{
    tools::{About, Context, Found, Group, NoArgs, Serves, Tool, ToolError},
    words::{counted, listed},
};

const ABOUT: About = About {
    name: "apps_list",
    title: "List apps",
    description: "List the installed apps and their states.",
    categories: &[Category::Apps],
    groups: &[Group::Apps, Group::General, Group::System, Group::Library, Group::Skerry],
    serves: Serves::AnyNode,
    paged: true,
    example: "show my apps",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let list = cx.apps()?.list().await?;
    let mut sentence = summary(cx.place(), &list.apps);
    if !list.complete {
        sentence.push_str(" The node is still finding its apps, so there may be more.");
    }
    let apps = list.apps.iter().map(|app| tile(&cx, app)).collect();
    Ok(Found {
        sentence,
        card: Some(cx.card("Apps", CardBody::Apps { apps }, Vec::new())),
        records: list
            .apps
            .iter()
            .map(|app| format!("{} ({}): {}", app.id, app.title, condition(app)))
            .collect(),
        show: None,
    })
}

pub fn summary(place: &str, apps: &[App]) -> String {
    if apps.is_empty() {
        return format!("There are no apps on {place}.");
    }
    let running = apps.iter().filter(|app| app.state == AppState::Running).count();
    let verb = if running == 1 { "is" } else { "are" };
    let others: Vec<_> = apps
        .iter()
        .filter(|app| badge(app).tone != Tone::Good)
        .map(|app| format!("{} is {}", app.title, condition(app)))
        .collect();
    let others = if others.is_empty() { String::new() } else { format!(" {}.", listed(&others, 4)) };
    format!("{running} of {} on {place} {verb} running.{others}", counted(apps.len() as u64, "app"))
}

fn tile(cx: &Context, app: &App) -> AppTile {
    AppTile {
        id: app.id.clone(),
        title: app.title.clone(),
        description: app.description.clone(),
        version: app.version.clone(),
        update: app.available_update.clone(),
        state: app.state,
        status: badge(app),
        actions: actions(cx, app),
    }
}

const PHRASINGS: &str = r"
offer: show my apps|which apps are stopped?
topic: <apps>|app|container|(stop|start|restart|update) (everything|all)
hint: <known_app>|installed|everything|stop|start|restart
also: rundown|<status>|<up>|<down>|installed|not (running|up)|stuff|things|everything|full|complete|and
  |docker|set up|hosting|hosted|run|their|self|again|all|loaded|deployed|ones|names|states|statuses|which
  |present|sitting|living|home
any: <apps>
any: all [of] <apps> + rundown|overview|list|status|summary
any: what (am i|is <machine>) (running|hosting)
any: (app|container|service) (list|<status>|inventory)
any: (what|everything|which ones) [all|stuff|things] [that is|is|are|do i have|have i got|have i|am i|i have]
  (installed|running|hosting|stopped)
[<show>] (installed|running) [stuff|things]
what (is|do i have|have i got) on <machine>
(docker|podman) ps
(is|do i have|have i got) {_:words-<glue>} installed [yet]
any: software + installed|what|which ~ running
(list|show) everything [that is] [running|installed]
";
