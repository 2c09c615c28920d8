//! `radio ...`

use clap::Subcommand;
use skerry_protocol::{Manage, RadioAssistant, RadioChange, Reply, WriteState};

use super::Context;
use crate::{
    args::Switch,
    exit::Exit,
    readable::{Ink, Line, labelled, local_time, table},
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum RadioCommand {
    /// Show its controls, whom it refused, and what the node opens to it
    Status,
    /// Answer questions that arrive over the radio
    On,
    /// Answer nobody
    Off,
    /// On: answer only trusted nodes and allowed contacts. Off: answer anyone in range
    TrustedOnly { switch: Switch },
    /// Always answer the contact with this key
    Allow { key: String },
    /// Take a key off the allowed contacts
    Disallow { key: String },
}

pub async fn run(context: &Context<'_>, command: RadioCommand) -> Reply<Exit> {
    let Context { core, out, node } = context;
    let change = match command {
        RadioCommand::Status => {
            let radio = core.radio_assistant(node.clone()).await?;
            out.result(&radio, || describe(&radio));
            return Ok(Exit::Ok);
        }
        RadioCommand::On => RadioChange::Enabled { on: true },
        RadioCommand::Off => RadioChange::Enabled { on: false },
        RadioCommand::TrustedOnly { switch } => RadioChange::TrustedOnly { on: switch == Switch::On },
        RadioCommand::Allow { key } => RadioChange::Allow { key: key.trim().to_owned() },
        RadioCommand::Disallow { key } => RadioChange::Disallow { key: key.trim().to_owned() },
    };
    context.expect_confirmation();
    let receipt = context.attending(core.change_radio_assistant(node.clone(), change)).await?;
    out.sentence(&receipt, &receipt.detail);
    Ok(match receipt.state {
        WriteState::Done => Exit::Ok,
        WriteState::Failed => Exit::Failed,
        WriteState::Working | WriteState::Unverified => Exit::Unverified,
    })
}

fn describe(radio: &RadioAssistant) -> Vec<Line> {
    let switch = |on| if on { "on" } else { "off" };
    let categories = match radio.categories.as_deref() {
        None => "unknown".to_owned(),
        Some([]) => "nothing".to_owned(),
        Some(open) => open.iter().map(|category| category.name()).collect::<Vec<_>>().join(", "),
    };
    let controls = [
        ("Enabled", switch(radio.enabled)),
        ("Trusted only", switch(radio.trusted_only)),
        ("Answers come from", radio.backend.as_deref().unwrap_or("unknown")),
        ("The node opens to it", &categories),
    ];
    let row = |cells: &[Option<&str>]| cells.iter().map(|cell| Line::new(cell.unwrap_or("-"))).collect();
    let allowed = radio.allowed.iter().map(|contact| row(&[Some(&contact.key), contact.name.as_deref()]));
    let refused = radio.refused.iter().map(|asker| {
        row(&[asker.at.map(local_time).as_deref(), asker.key.as_deref(), asker.name.as_deref()])
    });

    let mut lines = labelled(controls);
    for (title, rows) in
        [("Allowed contacts", table(allowed.collect())), ("Refused", table(refused.collect()))]
    {
        lines.extend([Line::default(), Line::inked(title, Ink::Bold)]);
        lines.extend(rows.is_empty().then(|| Line::inked("none", Ink::Dim).indented()));
        lines.extend(rows.into_iter().map(Line::indented));
    }
    lines
}
