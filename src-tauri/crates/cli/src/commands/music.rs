//! `music ...`

use std::path::PathBuf;

use clap::Subcommand;
use futures::{Stream, StreamExt, TryStreamExt, future::join_all, stream};
use skerry_protocol::{
    Album, AlbumId, Artist, ArtistId, ErrorCode, Everyday, MAX_PAGE_ITEMS, Manage, MusicPage, MusicPlace,
    MusicQuery, Problem, Reply, Track,
};

use super::{Context, folders, scanning};
use crate::readable::{Ink, Line};

const PAGES_AT_ONCE: usize = 4;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum MusicCommand {
    /// Add a folder and index its music, or with none look for changes everywhere
    Scan { folder: Option<PathBuf> },
    /// List the tracks, album by album
    Tracks {
        /// Only this album, by its id in `skerry music albums`
        #[arg(long, value_name = "ID")]
        album: Option<i64>,
    },
    /// List the albums, or those that match
    Albums {
        text: Vec<String>,
        /// Only those with this artist, by the id in `skerry music artists --json`
        #[arg(long, value_name = "ID")]
        artist: Option<i64>,
    },
    /// List the artists, or those that match
    Artists { text: Vec<String> },
    /// Find tracks by title, artist, album or genre
    Search {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Print the path of an album's cover thumbnail
    Cover {
        /// Its id in `skerry music albums`
        album: i64,
    },
    /// Show what is indexed, and what was skipped and why
    Status,
    /// Read every file again, keeping the ids
    Reindex,
    /// Stop the desktop app's scan
    Cancel,
}

pub async fn run(context: &Context<'_>, command: MusicCommand) -> Reply<()> {
    let Context { core, out, node } = context;
    match command {
        MusicCommand::Scan { folder: Some(path) } => {
            let folder = folders::add(context, path).await?;
            let mut report = scanning::this_computer(context).await?;
            report.places.retain(|place| place.path == folder.path);
            out.result(&report, || places(&report.places));
        }
        MusicCommand::Scan { folder: None } | MusicCommand::Reindex => {
            let report =
                scanning::scan(context, node.clone(), matches!(command, MusicCommand::Reindex)).await?;
            out.result(&report, || places(&report.places));
        }
        MusicCommand::Tracks { album } => tracks(context, &[], album.map(AlbumId)).await?,
        MusicCommand::Search { text } if text.concat().trim().is_empty() => {
            return Err(Problem::new(
                ErrorCode::Invalid,
                "The search is empty. Give part of a title or a name.",
            ));
        }
        MusicCommand::Search { text } => tracks(context, &text, None).await?,
        MusicCommand::Albums { text, artist } => {
            let page = async |query| core.music_albums(query, artist.map(ArtistId)).await;
            let header = ["ALBUM", "ARTIST", "YEAR", "TRACKS", "ID"];
            out.long_listing(pages(context, &text, &page), &header, album_row, if_none(&text)).await?;
        }
        MusicCommand::Artists { text } => {
            let page = async |query| core.music_artists(query).await;
            let header = ["ARTIST", "ALBUMS", "TRACKS"];
            out.long_listing(pages(context, &text, &page), &header, artist_row, if_none(&text)).await?;
        }
        MusicCommand::Cover { album } => {
            let none = || {
                Problem::new(ErrorCode::NotFound, "That album has no cover. Put a cover.jpg in its folder.")
            };
            let path = core.album_cover(AlbumId(album)).await?.ok_or_else(none)?;
            out.sentence(&path, &path);
        }
        MusicCommand::Status | MusicCommand::Cancel => {
            if matches!(command, MusicCommand::Cancel) {
                core.cancel_scan().await?;
            }
            let status = core.music_status().await?;
            let scan = status.scan.map(|scan| Line::new(&scanning::progress("music", scan)));
            out.result(&status, || scan.into_iter().chain(places(&status.places)).collect());
        }
    }
    Ok(())
}

async fn tracks(context: &Context<'_>, text: &[String], album: Option<AlbumId>) -> Reply<()> {
    let page = async |query| match context.core.0.own_door() {
        Some(door) => door.music_tracks(query, album).await,
        None => context.core.music_tracks(query, album).await,
    };
    let header = ["TITLE", "ARTISTS", "ALBUM", "NO.", "LENGTH"];
    context.out.long_listing(pages(context, text, &page), &header, track_row, if_none(text)).await
}

/// Several are asked for at once. None is left waiting meanwhile, since a pager may hold the output past its deadline.
pub(super) fn pages<'a, T: 'a, Page: AsyncFn(MusicQuery) -> Reply<MusicPage<T>>>(
    context: &Context<'_>,
    text: &[String],
    page: &'a Page,
) -> impl Stream<Item = Reply<Vec<T>>> + use<'a, T, Page> {
    let (node, text) = (context.node.clone(), text.join(" "));
    let from = move |offset| {
        page(MusicQuery {
            node: node.clone(),
            text: text.clone(),
            order: None,
            offset,
            limit: MAX_PAGE_ITEMS,
        })
    };
    let all = stream::once(from(0)).map_ok(move |first| {
        let offsets = (MAX_PAGE_ITEMS..first.total).step_by(MAX_PAGE_ITEMS as usize);
        let batches = stream::iter(offsets).map(from.clone()).chunks(PAGES_AT_ONCE).then(join_all);
        stream::iter([Ok(first)]).chain(batches.flat_map(stream::iter))
    });
    all.try_flatten().map_ok(|page| page.items)
}

fn if_none(sought: &[String]) -> &'static str {
    match sought {
        [] => "No music found. `skerry music scan FOLDER` adds some.",
        _ => "Nothing matches. Try fewer words, or see what is indexed with `skerry music status`.",
    }
}

fn places(places: &[MusicPlace]) -> Vec<Line> {
    match places {
        [] => vec![Line::new("No music is indexed. Add some with `skerry music scan FOLDER`.")],
        places => places.iter().flat_map(scanning::describe).collect(),
    }
}

fn track_row(track: &Track) -> Vec<Line> {
    let number = match (track.disc.filter(|&disc| disc > 1), track.track) {
        (Some(disc), Some(number)) => Some(format!("{disc}-{number}")),
        (_, number) => number.map(|number| number.to_string()),
    };
    let (title, album) = (Line::new(&track.title), Line::new(&track.album));
    vec![
        title,
        Line::new(&track.artists.join(", ")),
        album,
        cell(number),
        cell(track.length()),
        mark(track.available),
    ]
}

fn album_row(album: &Album) -> Vec<Line> {
    let (title, id) = (Line::new(&album.title), cell(Some(album.id.0)));
    vec![
        title,
        cell(album.artist.as_ref()),
        cell(album.year),
        cell(Some(album.tracks)),
        id,
        mark(album.available),
    ]
}

fn artist_row(artist: &Artist) -> Vec<Line> {
    vec![Line::new(&artist.name), cell(Some(artist.albums)), cell(Some(artist.tracks))]
}

fn cell(value: Option<impl ToString>) -> Line {
    Line::new(&value.map(|value| value.to_string()).unwrap_or_default())
}

fn mark(is_available: bool) -> Line {
    Line::inked(if is_available { "" } else { "unavailable" }, Ink::Warning)
}
