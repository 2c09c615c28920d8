//! `watch ...`

use clap::{Subcommand, builder::BoolishValueParser};
use skerry_protocol::{Everyday, Manage, Reply, Watch, WatchSettings};

use super::Context;
use crate::readable::{Line, card, local_time};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum WatchCommand {
    /// Hold notifications back. What is still wrong afterwards is told then
    Snooze {
        /// 0 ends the snooze
        #[arg(default_value_t = 60)]
        minutes: u32,
    },
    /// Change the settings
    #[command(arg_required_else_help = true)]
    Set {
        /// Whether to show notifications
        #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
        notify: Option<bool>,
        /// How full a disk may get, from 50 to 99
        #[arg(long, value_name = "PERCENT")]
        disk: Option<u8>,
    },
    /// Show what the nodes recorded while the desktop app was closed or this computer slept
    Away,
}

pub async fn run(context: &Context<'_>, command: Option<WatchCommand>) -> Reply<()> {
    let Context { core, out, .. } = context;
    match command {
        None => {}
        Some(WatchCommand::Snooze { minutes }) => core.snooze(minutes).await?,
        Some(WatchCommand::Set { notify, disk }) => {
            let before = core.watching().await?.settings;
            let (notify, disk_percent) =
                (notify.unwrap_or(before.notify), disk.unwrap_or(before.disk_percent));
            core.set_watch(WatchSettings { notify, disk_percent }).await?;
        }
        Some(WatchCommand::Away) => {
            let away = core.away().await?;
            out.result(&away, || match &away {
                Some(away) => card(&away.card),
                None if core.0.hosted().is_some() => {
                    vec![Line::new("Start the desktop app, which looks back.")]
                }
                None => vec![Line::new("There is nothing to catch up on.")],
            });
            return Ok(());
        }
    }
    let mut watch = core.watching().await?;
    if let Some(name) = &context.node {
        let node = context.find_node(Some(name)).await?.info.name;
        watch.nodes.retain(|health| health.node == node);
    }
    out.result(&watch, || lines(&watch));
    Ok(())
}

fn lines(watch: &Watch) -> Vec<Line> {
    let mut lines = Vec::new();
    if !watch.running {
        lines.push(Line::new(
            "Nothing is watched now. The desktop app watches, given a tray or notifications.",
        ));
    }
    for health in &watch.nodes {
        lines.push(Line::new(&format!("{}: {}", health.node, health.status.text)));
        lines.extend(health.incidents.iter().map(|it| {
            Line::new(&format!("{}  {}. {}", local_time(it.since), it.title, it.detail)).indented()
        }));
    }
    let state = match watch.snoozed_until {
        _ if !watch.settings.notify => "off".to_owned(),
        Some(until) => format!("snoozed until {}", local_time(until)),
        None => "on".to_owned(),
    };
    let threshold = watch.settings.disk_percent;
    lines.push(Line::new(&format!("Notifications are {state}. A disk's threshold is {threshold}%.")));
    lines
}
