//! Runs a scan of the music, and shows how far it is and what it found.

use std::time::Duration;

use skerry_protocol::{Manage, MusicOrigin, MusicPlace, NodeKind, Reply, ScanProgress, ScanReport};

use super::Context;
use crate::readable::{Ink, Line};

const POLL: Duration = Duration::from_millis(250);

pub async fn this_computer(context: &Context<'_>) -> Reply<ScanReport> {
    let nodes = context.core.nodes().await?;
    let computer = nodes.iter().find(|node| node.info.kind == NodeKind::ThisComputer);
    scan(context, computer.map(|node| node.info.name.clone()), false).await
}

pub async fn scan(context: &Context<'_>, node: Option<String>, reindex: bool) -> Reply<ScanReport> {
    let Context { core, out, .. } = context;
    let show_progress = async {
        loop {
            tokio::time::sleep(POLL).await;
            if let Some(scan) = core.music_status().await.ok().and_then(|status| status.scan) {
                out.spinner.show(&progress(scan));
            }
        }
    };
    out.spinner.show("Looking for music");
    tokio::select! {
        report = core.scan_music(node, reindex) => report,
        never = show_progress, if out.spinner.is_visible => never,
    }
}

pub fn progress(scan: ScanProgress) -> String {
    match scan.to_read {
        Some(to_read) => format!("Reading music: {} of {to_read} files", scan.read),
        None => format!("Looking for music: {} files", scan.found),
    }
}

pub fn describe(place: &MusicPlace) -> Vec<Line> {
    let count = |count: u32, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let name = match place.origin {
        MusicOrigin::Folder => place.path.clone(),
        MusicOrigin::Node | MusicOrigin::Purchase => format!("{} on {}", place.path, place.node),
    };
    let mut lines = vec![Line::new(&format!(
        "{name}: {} in {}.",
        count(place.tracks, "track"),
        count(place.albums, "album")
    ))];
    lines.extend(place.problem.iter().map(|problem| Line::inked(problem, Ink::Warning).indented()));
    for file in &place.skipped {
        lines.push(
            Line::inked("skipped ", Ink::Warning)
                .plain(&format!("{}: {}", file.path, file.reason))
                .indented(),
        );
    }
    if place.more_skipped > 0 {
        lines.push(Line::new(&format!("and {} skipped", count(place.more_skipped, "other file"))).indented());
    }
    lines
}
