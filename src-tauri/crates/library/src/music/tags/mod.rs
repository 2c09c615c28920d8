//! What a file says about itself. A value that makes no sense is left out, and costs nothing else.

mod id3;
mod keys;
mod read;
mod salvage;
mod secrets;
mod values;

use lofty::tag::{ItemKey, Tag};
pub(super) use read::{Unread, picture, read};
pub(super) use secrets::TagScrubber;
use serde::{Deserialize, Serialize};
use skerry_protocol::{MusicBrainzIds, ReplayGain, SortNames};
pub(super) use values::{artists_in, year_in};

use crate::text::tidy;

/// Stored as JSON, so a field may be added but never renamed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tags {
    #[serde(skip_serializing_if = "is_default")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub artists: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub album: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub album_artists: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub disc: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub track: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub year: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub genres: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub millis: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub compilation: bool,
    /// Boxed, because most files have none of these, and a scan holds many files.
    #[serde(skip_serializing_if = "is_default")]
    pub sort: Option<Box<SortNames>>,
    #[serde(skip_serializing_if = "is_default")]
    pub musicbrainz: Option<Box<MusicBrainzIds>>,
    #[serde(skip_serializing_if = "is_default")]
    pub replay_gain: Option<Box<ReplayGain>>,
}

impl Tags {
    /// For values that come from somewhere other than a file, under names such as `title` or `album_artist`.
    pub fn from_named<'a>(values: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        Self::from_items(values.filter_map(|(name, value)| Some((keys::named(name)?, value))))
    }

    fn from_tag(tag: &Tag) -> Self {
        Self::from_items(tag.items().filter_map(|item| Some((item.key(), item.value().text()?))))
    }

    fn from_items<'a>(items: impl Iterator<Item = (ItemKey, &'a str)>) -> Self {
        let (mut tags, mut listed, mut other_year) = (Self::default(), Vec::new(), None);
        for (key, value) in items.flat_map(|(key, values)| values.split('\0').map(move |value| (key, value)))
        {
            match key {
                ItemKey::TrackArtists => values::add_artists(&mut listed, value),
                ItemKey::ReleaseDate | ItemKey::OriginalReleaseDate => fill(&mut other_year, year_in(value)),
                _ => tags.take(key, value),
            }
        }
        // Taggers list there the people behind a joint credit, such as "A & B".
        if listed.len() > tags.artists.len() {
            tags.artists = listed;
        }
        fill(&mut tags.year, other_year);
        tags
    }

    fn take(&mut self, key: ItemKey, value: &str) {
        use ItemKey::*;
        let text = |field: &mut Option<String>| fill(field, tidy(value));
        let level = |field: &mut Option<f64>| fill(field, values::level_in(value));
        let Self { sort, musicbrainz: ids, replay_gain: gain, .. } = self;
        match key {
            TrackTitle => text(&mut self.title),
            AlbumTitle => text(&mut self.album),
            TrackArtist => values::add_artists(&mut self.artists, value),
            AlbumArtist => values::add_artists(&mut self.album_artists, value),
            Genre => values::add_names(&mut self.genres, value.split(';')),
            DiscNumber => fill(&mut self.disc, values::number_in(value)),
            TrackNumber => fill(&mut self.track, values::number_in(value)),
            RecordingDate | Year => fill(&mut self.year, year_in(value)),
            FlagCompilation => self.compilation |= values::is_yes(value),
            TrackTitleSortOrder => text(&mut sort.get_or_insert_default().title),
            TrackArtistSortOrder => text(&mut sort.get_or_insert_default().artist),
            AlbumTitleSortOrder => text(&mut sort.get_or_insert_default().album),
            AlbumArtistSortOrder => text(&mut sort.get_or_insert_default().album_artist),
            MusicBrainzRecordingId => text(&mut ids.get_or_insert_default().recording),
            MusicBrainzTrackId => text(&mut ids.get_or_insert_default().track),
            MusicBrainzReleaseId => text(&mut ids.get_or_insert_default().release),
            MusicBrainzReleaseGroupId => text(&mut ids.get_or_insert_default().release_group),
            MusicBrainzArtistId => text(&mut ids.get_or_insert_default().artist),
            MusicBrainzReleaseArtistId => text(&mut ids.get_or_insert_default().album_artist),
            ReplayGainTrackGain => level(&mut gain.get_or_insert_default().track_gain),
            ReplayGainTrackPeak => level(&mut gain.get_or_insert_default().track_peak),
            ReplayGainAlbumGain => level(&mut gain.get_or_insert_default().album_gain),
            ReplayGainAlbumPeak => level(&mut gain.get_or_insert_default().album_peak),
            R128TrackGain => fill(&mut gain.get_or_insert_default().track_gain, values::r128_gain_in(value)),
            R128AlbumGain => fill(&mut gain.get_or_insert_default().album_gain, values::r128_gain_in(value)),
            _ => {}
        }
    }

    /// Fills what is missing from a less trusted tag.
    pub(super) fn or(self, other: Self) -> Self {
        let either = |ours: Vec<String>, theirs| if ours.is_empty() { theirs } else { ours };
        Self {
            title: self.title.or(other.title),
            artists: either(self.artists, other.artists),
            album: self.album.or(other.album),
            album_artists: either(self.album_artists, other.album_artists),
            disc: self.disc.or(other.disc),
            track: self.track.or(other.track),
            year: self.year.or(other.year),
            genres: either(self.genres, other.genres),
            millis: self.millis.or(other.millis),
            compilation: self.compilation || other.compilation,
            sort: self.sort.or(other.sort),
            musicbrainz: self.musicbrainz.or(other.musicbrainz),
            replay_gain: self.replay_gain.or(other.replay_gain),
        }
    }
}

fn fill<T>(field: &mut Option<T>, value: Option<T>) {
    if field.is_none() {
        *field = value;
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
