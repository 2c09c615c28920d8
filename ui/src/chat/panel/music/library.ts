// Reads of the music index, and what the player makes of them.

import { useThrottleFn } from "@vueuse/core";
import { everyday } from "../../../common/shell";
import type { Album, AlbumId, MusicQuery, Playable, Track } from "../../../protocol";
import { playNow } from "../../player/api";
import { attempt } from "../../state/toast";
import { onUpdate } from "../../state/updates";

export const EVERYTHING: MusicQuery = { node: null, text: "", offset: 0, limit: 10_000 };

export function playableOf({ id, title, artists, album_id, path, podcast }: Track): Playable {
  const [artist, file_name] = [artists.join(", ") || null, path.split(/[\\/]/).pop() ?? path];
  return {
    media: { from: "track", id },
    kind: podcast ? "podcast" : "song",
    title,
    artist,
    album: album_id,
    file_name,
  };
}

export async function tracksOf(album: AlbumId): Promise<Track[]> {
  return (await everyday({ type: "music_tracks", query: EVERYTHING, album })).items;
}

export function playAlbum({ id }: Album) {
  return attempt(tracksOf(id).then((tracks) => playNow(tracks.map(playableOf))));
}

/** For as long as the calling component lives. */
export function onLibraryChange(reload: () => unknown) {
  const reloadSoon = useThrottleFn(reload, 200, true);
  onUpdate(({ type }) => (type === "refresh" || type === "music") && void reloadSoon());
}
