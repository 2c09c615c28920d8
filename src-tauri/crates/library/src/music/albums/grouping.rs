//! Which of a shelf's files make an album: those with one album name, unless their album artists,
//! releases or track numbers show that there are several.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Grouped, Song, copies, credit, most_common, naming::folder_names};
use crate::text::{key, tidy};

/// Files at the top of a root have no folder of their own, and take its name.
pub(crate) fn group<F>(songs: Vec<Song<F>>, shelf: &str, root_name: &str) -> Vec<Grouped<F>> {
    let (mut named, unnamed): (Vec<_>, Vec<_>) =
        songs.into_iter().partition(|song| song.tags.album.is_some());
    let folder = folder_names(shelf);
    let folder_title = || tidy(folder.album).unwrap_or_else(|| root_name.to_owned());
    let mut loose = Vec::new();
    if !unnamed.is_empty() {
        let host = only_album(&named).filter(|_| !shelf.is_empty());
        let known: HashSet<_> = named.iter().filter_map(lead).chain(folder.artist.map(key)).collect();
        for mut song in unnamed {
            if host.is_some() && lead(&song).is_none_or(|artist| known.contains(&artist)) {
                song.tags.album.clone_from(&host);
                named.push(song);
            } else {
                loose.push(song);
            }
        }
    }
    let by_title = split(named, |song| song.tags.album.as_deref().map(key));
    let albums = by_title.into_iter().flat_map(by_release).flat_map(by_album_artist);
    let finish = |songs: Vec<Song<F>>| {
        let title = most_common(songs.iter().filter_map(|song| song.tags.album.as_deref()));
        let title = title.map_or_else(folder_title, str::to_owned);
        let year = most_common(songs.iter().filter_map(|song| song.tags.year)).or(folder.year);
        let tracks = copies::merge(songs);
        let (artists, compilation) = credit::of(&tracks);
        Grouped { title, artists, compilation, year, tracks }
    };
    albums.chain((!loose.is_empty()).then_some(loose)).map(finish).collect()
}

fn only_album<F>(songs: &[Song<F>]) -> Option<String> {
    let mut albums = songs.iter().filter_map(|song| song.tags.album.as_deref());
    let first = albums.next()?;
    albums.all(|album| key(album) == key(first)).then(|| first.to_owned())
}

fn by_release<F>(songs: Vec<Song<F>>) -> Vec<Vec<Song<F>>> {
    let release = |song: &Song<F>| song.tags.musicbrainz.as_ref()?.release.clone();
    if songs.iter().all(|song| release(song).is_some()) && numbers_clash(&songs, release) {
        return split(songs, release);
    }
    vec![songs]
}

fn by_album_artist<F>(songs: Vec<Song<F>>) -> Vec<Vec<Song<F>>> {
    let first = &songs[0].tags;
    let is_alike = |song: &Song<F>| {
        song.tags.album_artists == first.album_artists
            && (!first.album_artists.is_empty() || song.tags.artists == first.artists)
    };
    if songs.iter().all(is_alike) {
        return vec![songs];
    }
    let tagged = |song: &Song<F>| song.tags.album_artists.first().map(|artist| key(artist));
    let owner = |song: &Song<F>| tagged(song).or_else(|| lead(song));
    let album_artists = songs.iter().filter_map(tagged).collect::<HashSet<_>>().len();
    let owners = songs.iter().map(owner).collect::<HashSet<_>>().len();
    // A compilation's numbers can clash too, but it has about as many artists as tracks.
    let are_few = owners <= 2 || songs.len() >= 2 * owners;
    let is_flagged = songs.iter().all(|song| song.tags.compilation);
    let are_several = if numbers_clash(&songs, owner) {
        album_artists > 1 || (are_few && !is_flagged)
    } else {
        album_artists > 1 && are_few && !is_flagged
    };
    if are_several { split(songs, owner) } else { vec![songs] }
}

/// Whether two owners each have a track with the same number.
fn numbers_clash<F>(songs: &[Song<F>], owner: impl Fn(&Song<F>) -> Option<String>) -> bool {
    let mut owners = HashMap::new();
    songs.iter().filter(|song| song.tags.track.is_some()).any(|song| {
        let (number, owner) = ((song.tags.disc.unwrap_or(1), song.tags.track), owner(song));
        *owners.entry(number).or_insert_with(|| owner.clone()) != owner
    })
}

fn lead<F>(song: &Song<F>) -> Option<String> {
    song.tags.artists.first().map(|artist| key(artist))
}

fn split<F>(songs: Vec<Song<F>>, by: impl Fn(&Song<F>) -> Option<String>) -> Vec<Vec<Song<F>>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for song in songs {
        groups.entry(by(&song)).or_default().push(song);
    }
    groups.into_values().collect()
}
