//! Runs a scan, and shows how far it is and what it found.

use std::time::Duration;

use skerry_core::counted;
use skerry_protocol::{
    Manage, MusicOrigin, MusicPlace, NodeKind, Reply, ScanProgress, ScanReport, SkippedFile,
};

use super::Context;
use crate::readable::{Ink, Line};

const POLL: Duration = Duration::from_millis(250);

pub async fn this_computer(context: &Context<'_>) -> Reply<ScanReport> {
    scan(context, computer_name(context).await?, false).await
}

pub async fn computer_name(context: &Context<'_>) -> Reply<Option<String>> {
    let nodes = context.core.nodes().await?.into_iter();
    Ok(nodes.map(|node| node.info).find(|info| info.kind == NodeKind::ThisComputer).map(|info| info.name))
}

pub async fn scan(context: &Context<'_>, node: Option<String>, reindex: bool) -> Reply<ScanReport> {
    let progress = async || context.core.music_status().await.ok()?.scan;
    showing(context, "music", progress, context.core.scan_music(node, reindex)).await
}

pub async fn showing<T>(
    Context { out, .. }: &Context<'_>,
    sought: &str,
    how_far: impl AsyncFn() -> Option<ScanProgress>,
    scan: impl Future<Output = T>,
) -> T {
    let show_progress = async {
        loop {
            tokio::time::sleep(POLL).await;
            if let Some(scan) = how_far().await {
                out.spinner.show(&progress(sought, scan));
            }
        }
    };
    out.spinner.show(&format!("Looking for {sought}"));
    tokio::select! {
        report = scan => report,
        never = show_progress, if out.spinner.is_visible => never,
    }
}

pub fn progress(sought: &str, scan: ScanProgress) -> String {
    match scan.to_read {
        Some(to_read) => format!("Reading {sought}: {} of {to_read} files", scan.read),
        None => format!("Looking for {sought}: {} files", scan.found),
    }
}

pub fn describe(place: &MusicPlace) -> Vec<Line> {
    let name = match place.origin {
        MusicOrigin::Folder => place.path.clone(),
        MusicOrigin::Node | MusicOrigin::Purchase => format!("{} on {}", place.path, place.node),
    };
    let mut lines = vec![Line::new(&format!(
        "{name}: {} in {}.",
        counted(place.tracks.into(), "track"),
        counted(place.albums.into(), "album")
    ))];
    lines.extend(place.problem.iter().map(|problem| Line::inked(problem, Ink::Warning).indented()));
    lines.extend(left_out("skipped", &place.skipped, place.more_skipped));
    lines
}

pub fn left_out(how: &str, files: &[SkippedFile], more: u32) -> Vec<Line> {
    let line = |file: &SkippedFile| {
        Line::inked(how, Ink::Warning).plain(&format!(" {}: {}", file.path, file.reason))
    };
    let rest = (more > 0).then(|| Line::new(&format!("and {} {how}", counted(more.into(), "other file"))));
    files.iter().map(line).chain(rest).map(Line::indented).collect()
}
