//! `playlist ...`

use clap::Subcommand;
use futures::TryStreamExt;
use skerry_protocol::{ErrorCode, Everyday, Playable, Playlist, PlaylistEdit, Problem, Reply, Track};

use super::{Context, music};
use crate::readable::{Line, table_with_header};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum PlaylistCommand {
    /// List the playlists
    List,
    /// List a playlist's items
    Show { name: String },
    /// Add the tracks that `skerry music search TEXT` finds, making the playlist if it is new
    Add {
        name: String,
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Take out the item with this number in `skerry playlist show`
    Remove {
        name: String,
        #[arg(value_parser = clap::value_parser!(u32).range(1..))]
        number: u32,
    },
    /// Give a playlist another name
    Rename { name: String, new_name: String },
    /// Delete a playlist. It can be restored for 30 days
    Delete { name: String },
    /// Undo the last change to a playlist, or its deletion
    Restore { name: String },
}

pub async fn run(context: &Context<'_>, command: PlaylistCommand) -> Reply<()> {
    let Context { core, out, .. } = context;
    let playlists = core.playlists().await?;
    let named = |name: &str| {
        let found = playlists.iter().find(|playlist| playlist.is_named(name));
        found
            .map(|playlist| playlist.id)
            .ok_or_else(|| not_found(format!("There is no playlist called {name:?}")))
    };
    let edit = async |name: &str, edit| core.edit_playlist(named(name)?, edit).await.map(drop);
    match command {
        PlaylistCommand::List => {}
        PlaylistCommand::Show { name } => {
            let items = core.playlist_items(named(&name)?).await?;
            out.result(&items, || {
                table_with_header(&["NO.", "TITLE", "ARTIST"], (1..).zip(&items).map(item_row))
            });
            return Ok(());
        }
        PlaylistCommand::Add { name, text } => {
            let page = async |query| core.music_tracks(query, None).await;
            let tracks = music::pages(context, &text, &page).try_concat().await?;
            if tracks.is_empty() {
                return Err(Problem::new(ErrorCode::NotFound, "No track matches. Try fewer words."));
            }
            let items = tracks.into_iter().map(Track::playable).collect();
            match named(&name) {
                Ok(_) => edit(&name, PlaylistEdit::Add { items }).await?,
                Err(_) => drop(core.create_playlist(name, items).await?),
            }
        }
        PlaylistCommand::Remove { name, number } => {
            edit(&name, PlaylistEdit::Remove { at: number - 1 }).await?
        }
        PlaylistCommand::Rename { name, new_name } => {
            edit(&name, PlaylistEdit::Rename { name: new_name }).await?
        }
        PlaylistCommand::Delete { name } => edit(&name, PlaylistEdit::Delete).await?,
        PlaylistCommand::Restore { name } => {
            let id = named(&name).ok();
            let latest = core.playlist_versions().await?.into_iter().find(|old| match id {
                Some(id) => old.playlist.id == id,
                None => old.playlist.is_named(&name),
            });
            let latest =
                latest.ok_or_else(|| not_found(format!("No earlier version of {name:?} is kept")))?;
            core.restore_playlist(latest.version).await?;
        }
    }
    let playlists = core.playlists().await?;
    let none = "No playlists. Make one with `skerry playlist add NAME TEXT`.";
    out.listing(&playlists, &["PLAYLIST", "ITEMS"], playlist_row, none);
    Ok(())
}

fn playlist_row(playlist: &Playlist) -> Vec<Line> {
    vec![Line::new(&playlist.name), Line::new(&playlist.length.to_string())]
}

fn item_row((number, item): (u32, &Option<Playable>)) -> Vec<Line> {
    let title = item.as_ref().map_or("(closed, or no longer in the library)", |item| &item.title);
    let artist = item.as_ref().and_then(|item| item.artist.as_deref()).unwrap_or_default();
    vec![Line::new(&number.to_string()), Line::new(title), Line::new(artist)]
}

fn not_found(what: String) -> Problem {
    Problem::new(ErrorCode::NotFound, format!("{what}. `skerry playlist list` shows the playlists."))
}
