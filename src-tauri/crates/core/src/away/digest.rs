//! Picks from a node's own records what happened during an absence. No I/O.

use std::cmp::Reverse;

use serde_json::{Value, json};
use skerry_assistant::{Past, bytes, duration};
use skerry_nodes::{Alert, AlertKind, Sample, Usage};
use skerry_protocol::{Action, Badge, Category, Icon, Input, Item, Millis, Tone, ToolCall};

use super::Absence;
use crate::sleep::{MINUTE, SECOND};

/// After a shorter absence, that nothing happened is no news.
const WORTH_A_SUMMARY: Millis = 60 * MINUTE;

/// Each row comes with the category that it tells of.
pub fn rows(node: &str, past: &Past, absence: Absence) -> Vec<(Category, Item)> {
    let mut rows = alerts(node, past, absence);
    let started_at = past.uptime_secs.map(|secs| absence.read_at - (secs as Millis).saturating_mul(SECOND));
    if let Some(at) = started_at.filter(|at| *at > absence.since) {
        let detail = format!("It has been up for {}.", duration(((absence.read_at - at) / SECOND) as u64));
        let item = Item {
            icon: Some(Icon::Node),
            title: format!("{node} was restarted"),
            detail: Some(detail),
            at: Some(at),
            actions: vec![action(node, "Check", "health_check", json!({}))],
            ..Item::default()
        };
        rows.push((Category::System, item));
    }
    if !rows.is_empty() || absence.until - absence.since >= WORTH_A_SUMMARY {
        let is_quiet = rows.is_empty() && past.alerts.is_some();
        rows.extend(summary(node, past, absence, is_quiet).map(|item| (Category::System, item)));
    }
    rows
}

/// A node repeats an alert while its cause lasts, so only the latest of each is shown.
fn alerts(node: &str, past: &Past, absence: Absence) -> Vec<(Category, Item)> {
    let mut raised: Vec<_> = past.alerts.iter().flatten().filter(|(_, it)| it.at >= absence.since).collect();
    raised.sort_by_key(|(_, alert)| Reverse(alert.at));
    let is_same =
        |a: &Alert, b: &Alert| a.kind == b.kind && (a.kind != AlertKind::Crash || a.message == b.message);
    let mut rows = Vec::new();
    while let Some(&(category, latest)) = raised.first() {
        let before = raised.len();
        raised.retain(|(_, alert)| !is_same(alert, latest));
        let times = before - raised.len();
        let (what, tone, tool) = match latest.kind {
            AlertKind::Crash => ("Crash", Tone::Bad, "health_check"),
            AlertKind::Disk => ("Disk", Tone::Warning, "disk_status"),
            AlertKind::Memory => ("Memory", Tone::Warning, "system_processes"),
            AlertKind::Processor => ("Processor", Tone::Warning, "system_processes"),
            AlertKind::Errors => ("Errors", Tone::Warning, "health_check"),
            AlertKind::Certificate => ("Certificate", Tone::Warning, "health_check"),
        };
        let often = if times > 1 { format!(", {times} times") } else { String::new() };
        let item = Item {
            icon: Some(if latest.kind == AlertKind::Crash { Icon::App } else { Icon::Node }),
            title: latest.message.clone(),
            detail: Some(format!("Raised by {node}{often}.")),
            at: Some(latest.at),
            badge: Some(Badge::new(what, tone)),
            actions: vec![action(node, "Check", tool, json!({}))],
            ..Item::default()
        };
        rows.push((*category, item));
    }
    rows
}

fn summary(node: &str, past: &Past, absence: Absence, is_quiet: bool) -> Option<Item> {
    let samples: Vec<_> = past.history.iter().flatten().filter(|sample| sample.at >= absence.since).collect();
    let peak = |what, figure: fn(&Sample) -> Option<f64>| {
        let most = samples.iter().filter_map(|sample| figure(sample)).reduce(f64::max)?;
        Some(format!("{what} peaked at {most:.0}%."))
    };
    let mut used = samples.iter().filter_map(|sample| Some(sample.disk?.used_bytes));
    let disk =
        used.next().zip(used.next_back()).filter(|(first, last)| first != last).map(|(first, last)| {
            format!(
                "Disk use {} by {}.",
                if last > first { "grew" } else { "shrank" },
                bytes(last.abs_diff(first))
            )
        });
    let sentences = [
        peak("The processor", |sample| sample.cpu_percent),
        peak("Memory", |sample| sample.memory.map(Usage::percent)),
        disk,
    ];
    let detail = sentences.into_iter().flatten().reduce(|text, next| format!("{text} {next}"))?;
    Some(Item {
        icon: Some(Icon::Node),
        title: node.to_owned(),
        detail: Some(detail),
        badge: is_quiet.then(|| Badge::new("No system alerts", Tone::Good)),
        actions: vec![action(node, "History", "system_history", json!({ "metric": "cpu" }))],
        ..Item::default()
    })
}

fn action(node: &str, label: &str, tool: &str, mut args: Value) -> Action {
    args["node"] = node.into();
    Action { label: label.to_owned(), input: Input::Call { call: ToolCall::new(tool, args) } }
}
