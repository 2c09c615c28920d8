//! `backup ...`

use std::path::PathBuf;

use clap::{
    Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use skerry_core::bytes;
use skerry_protocol::{
    BackupFile, BackupPeriod, BackupSchedule, Backups, Change, ImportChoices, ImportPlan, Manage, NodeMatch,
    Reply,
};

use super::{Context, folders::absolute};
use crate::{
    exit::Exit,
    readable::{Ink, Line, local_time, table},
};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum BackupCommand {
    /// Write chats, notes, skills, playlists and settings to one file, without secrets
    Export {
        /// A new file, or a folder to make one in
        #[arg(default_value = ".")]
        path: PathBuf,
    },
    /// Add what a backup holds to what is here. Nothing is overwritten, so it can be repeated
    Import {
        file: PathBuf,
        /// A node of the backup that has another name here. `OLD=` gives it to no node
        #[arg(long, value_name = "OLD=NEW", value_parser = node_match)]
        map: Vec<NodeMatch>,
        /// Leave the skills out
        #[arg(long)]
        no_skills: bool,
        /// Leave the settings out
        #[arg(long)]
        no_settings: bool,
        /// Check the file and say what would happen, but change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Export to a folder now, and again regularly while the desktop app runs
    Schedule {
        folder: PathBuf,
        #[arg(long, default_value = "day", value_parser = period())]
        every: BackupPeriod,
        /// How many files stay. The schedule's older ones are deleted
        #[arg(long, default_value_t = 7, value_name = "COUNT")]
        keep: u32,
    },
    /// Make the schedule's next backup now, as cron can where the desktop app does not run
    Now,
    /// End the schedule. Its files stay
    Off,
}

pub async fn run(context: &Context<'_>, command: Option<BackupCommand>) -> Reply<Exit> {
    let Context { core, out, .. } = context;
    let report_file = |file: BackupFile| out.result(&file, || describe_file(&file));
    let report_schedule = |backups: &Backups| out.result(backups, || describe_schedule(backups));
    match command {
        None => {
            let backups = core.backups().await?;
            report_schedule(&backups);
            return Ok(if backups.failure.is_some() { Exit::Failed } else { Exit::Ok });
        }
        Some(BackupCommand::Export { path }) => {
            out.spinner.show("Exporting");
            context.expect_confirmation();
            report_file(core.export_backup(absolute(path)?).await?);
        }
        Some(BackupCommand::Import { file, map, no_skills, no_settings, dry_run }) => {
            let choices = ImportChoices { nodes: map, skills: !no_skills, settings: !no_settings };
            import(context, absolute(file)?, choices, dry_run).await?;
        }
        Some(BackupCommand::Schedule { folder, every, keep }) => {
            context.expect_confirmation();
            let schedule = BackupSchedule { folder: absolute(folder)?, every, keep };
            report_schedule(&core.schedule_backups(Some(schedule)).await?);
        }
        Some(BackupCommand::Now) => {
            out.spinner.show("Exporting");
            report_file(core.back_up_now().await?);
        }
        Some(BackupCommand::Off) => report_schedule(&core.schedule_backups(None).await?),
    }
    Ok(Exit::Ok)
}

async fn import(context: &Context<'_>, path: String, choices: ImportChoices, dry_run: bool) -> Reply<()> {
    let Context { core, out, .. } = context;
    out.spinner.show("Reading the backup");
    if dry_run {
        let plan = core.plan_import(path, choices).await?;
        out.result(&plan, || describe_plan(&plan, "Nothing was changed. An import would do this:"));
        return Ok(());
    }
    context.expect_confirmation();
    let report = core.import_backup(path, choices).await?;
    let outcome = match report.added == Default::default() {
        true => "No chat, note, skill or playlist was new here.".to_owned(),
        false => format!("Added {}.", report.added),
    };
    out.result(&report, || describe_plan(&report.plan, &outcome));
    Ok(())
}

fn describe_file(file: &BackupFile) -> Vec<Line> {
    let wrote = format!("Wrote {} to {} ({}).", file.holds, file.path, bytes(file.size_bytes));
    [Line::new(&wrote)].into_iter().chain(warnings(&file.remarks)).collect()
}

fn describe_plan(plan: &ImportPlan, outcome: &str) -> Vec<Line> {
    let node = |NodeMatch { name, here }: &NodeMatch| match here {
        Some(here) => format!("{name} is {here} here"),
        None => format!("{name} waits for a node of that name. If it has another here, use --map"),
    };
    let setting = |Change { what, from, to }: &Change| format!("{what}: {from} to {to}");
    let rows = (plan.nodes.iter().map(|it| ("Node", node(it))))
        .chain(plan.skills.iter().map(|it| ("Skill", it.label.clone())))
        .chain(plan.settings.iter().map(|it| ("Setting", setting(it))))
        .chain(plan.by_hand.iter().map(|it| ("By hand", it.clone())))
        .map(|(kind, text)| vec![Line::inked(kind, Ink::Dim), Line::new(&text)]);
    let holds = format!("The backup of {} holds {}.", local_time(plan.made_at), plan.holds);
    let rows = table(rows.collect()).into_iter().map(Line::indented);
    [Line::new(&holds), Line::new(outcome)].into_iter().chain(rows).chain(warnings(&plan.remarks)).collect()
}

fn describe_schedule(Backups { schedule, made, failure, next_at }: &Backups) -> Vec<Line> {
    let Some((BackupSchedule { folder, every, keep }, next_at)) = schedule.as_ref().zip(*next_at) else {
        return vec![Line::new("No schedule. Set one with `skerry backup schedule FOLDER`.")];
    };
    let every = if *every == BackupPeriod::Day { "day" } else { "week" };
    let mut lines = vec![
        Line::new(&format!("Every {every} to {folder}, keeping {keep}.")),
        Line::new(&format!("The next is due at {}, if the desktop app runs.", local_time(next_at))),
    ];
    lines.extend(failure.iter().map(|failure| {
        Line::inked(&format!("Failed at {}: ", local_time(failure.at)), Ink::Bad)
            .plain(&failure.problem.message)
    }));
    lines.extend(made.first().into_iter().flat_map(|latest| warnings(&latest.remarks)));
    let row = |file: &BackupFile| [local_time(file.made_at), bytes(file.size_bytes), file.path.clone()];
    lines.extend(table(made.iter().map(|file| row(file).map(|cell| Line::new(&cell)).into()).collect()));
    lines
}

fn warnings(remarks: &[String]) -> impl Iterator<Item = Line> {
    remarks.iter().map(|remark| Line::inked(remark, Ink::Warning))
}

fn period() -> impl TypedValueParser<Value = BackupPeriod> {
    PossibleValuesParser::new(["day", "week"])
        .map(|name| if name == "day" { BackupPeriod::Day } else { BackupPeriod::Week })
}

fn node_match(text: &str) -> Result<NodeMatch, &'static str> {
    let (name, here) = text.split_once('=').ok_or("write the name in the backup, `=`, and the name here")?;
    Ok(NodeMatch {
        name: name.to_owned(),
        here: Some(here.to_owned()).filter(|here| !here.trim().is_empty()),
    })
}
