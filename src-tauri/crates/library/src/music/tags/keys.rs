//! The free-form keys of Vorbis comments and APE tags. Taggers spell them in more ways than lofty maps.

use lofty::tag::ItemKey::{self, *};

pub(super) fn named(name: &str) -> Option<ItemKey> {
    let (mut plain, mut length) = ([0; 32], 0);
    for byte in name.bytes().filter(u8::is_ascii_alphanumeric) {
        *plain.get_mut(length)? = byte.to_ascii_lowercase();
        length += 1;
    }
    Some(match &plain[..length] {
        b"title" => TrackTitle,
        b"artist" => TrackArtist,
        b"artists" => TrackArtists,
        b"album" => AlbumTitle,
        b"albumartist" => AlbumArtist,
        b"track" | b"tracknumber" => TrackNumber,
        b"disc" | b"discnumber" => DiscNumber,
        b"date" | b"year" => RecordingDate,
        b"releasedate" | b"originaldate" | b"originalyear" => ReleaseDate,
        b"genre" => Genre,
        b"compilation" => FlagCompilation,
        b"titlesort" => TrackTitleSortOrder,
        b"artistsort" => TrackArtistSortOrder,
        b"albumsort" => AlbumTitleSortOrder,
        b"albumartistsort" => AlbumArtistSortOrder,
        b"musicbrainztrackid" => MusicBrainzRecordingId,
        b"musicbrainzreleasetrackid" => MusicBrainzTrackId,
        b"musicbrainzalbumid" => MusicBrainzReleaseId,
        b"musicbrainzreleasegroupid" => MusicBrainzReleaseGroupId,
        b"musicbrainzartistid" => MusicBrainzArtistId,
        b"musicbrainzalbumartistid" => MusicBrainzReleaseArtistId,
        b"replaygaintrackgain" => ReplayGainTrackGain,
        b"replaygaintrackpeak" => ReplayGainTrackPeak,
        b"replaygainalbumgain" => ReplayGainAlbumGain,
        b"replaygainalbumpeak" => ReplayGainAlbumPeak,
        b"r128trackgain" => R128TrackGain,
        b"r128albumgain" => R128AlbumGain,
        _ => return None,
    })
}
