use skerry_protocol::{AppState, CardBody, Category};

use super::{AppArgs, actions, badge, condition};
use crate::{
    tools::{About, Context, Found, Group, Serves, Tool, ToolError, service::known_facts},
    words::since,
};

const ABOUT: About = About {
    name: "app_status",
    title: "Check",
    description: "One app's state, version and uptime.",
    categories: &[Category::Apps],
    groups: &[Group::Apps, Group::General, Group::System, Group::Bitcoin, Group::Network, Group::Skerry],
    serves: Serves::AnyNode,
    paged: false,
    example: "is APP running?",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, args: AppArgs) -> Result<Found, ToolError> {
    let mut app = cx.app(&args.app).await?;
    let details = cx.apps()?.details(&app).await?;
    // The node's list can say "running" for up to a minute after the container has ended.
    if app.state == AppState::Running {
        app.state = details.state.unwrap_or(app.state);
    }
    app.exit_code = details.exit_code.or(app.exit_code);
    let uptime = details.started_at.filter(|_| app.state == AppState::Running).and_then(since);

    let mut sentence = format!("{} on {} is {}", app.title, cx.place(), condition(&app));
    sentence.extend(uptime.as_ref().map(|uptime| format!(", up for {uptime}")));
    sentence.push('.');
    sentence.extend(app.available_update.as_ref().map(|version| format!(" Version {version} is available.")));

    let exit_code = app.exit_code.filter(|_| app.state == AppState::Exited).map(|code| code.to_string());
    let facts = known_facts([
        ("Version", app.version.clone()),
        ("Update", app.available_update.clone()),
        ("Up for", uptime),
        ("Exit code", exit_code),
    ]);
    let records = app.version.iter().map(|version| format!("Version {version}")).collect();
    let body = CardBody::Figures { status: Some(badge(&app)), gauges: Vec::new(), facts };
    Ok(Found { sentence, card: Some(cx.card(&app.title, body, actions(&cx, &app))), records, show: None })
}

const PHRASINGS: &str = r"
offer: is APP running?|APP status
topic: <known_app>
hint: running|status|down|version|bitcoin
also: ping|<status>|<faring>|<well>|<up>|<down>|back|and|or|right|today|everything|there|now|started|fine
  |indeed|on (it is|its) feet|for real|doing|seems|quick|yet|currently
any: <app> + <status>|<faring>|<well>|<up>|<down>|health|uptime|version|installed|ready|started|<synced>
  |indexing|indexed|[come|came] back [up|online]|(come|came) up
  |(done|finished|finish) (starting|syncing|indexing|restarting|updating|installing|booting) [up]|how long
  |survive|survived|recover|recovered|make it|restart (ok|fine|properly)|go down|(start|started) (ok|fine|up)
  |in business|good to go|accepting connections ~ <duration>|power (cut|outage)|reboot|fully|run|how far [along]
(is|check (if|whether)) <app> [is] [still|back] [turned|switched] (on|off) [yet|again]
<app> [still] on
(check|look) [on|up on|in on] <named_app>
(what|how) about <named_app>
topic: (restart|reboot|bounce|stop|start|kill) bitcoin
";
