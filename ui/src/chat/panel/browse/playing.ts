// What can be done with anything that plays, whichever grid it is in.

import { Download, ListEnd, ListPlus } from "@lucide/vue";
import type { MediaRef, Playable } from "../../../protocol";
import type { MenuItem } from "../../parts/menu";
import { addToPlaylist, enqueue, isAudio, nowPlaying, playNow, saveMedia } from "../../player/api";
import { attempt } from "../../state/toast";

/** How much of a long listing goes to the player with the item that was chosen. */
const NEIGHBOURS = { before: 100, inAll: 500 };

function sameMedia(one: MediaRef | null | undefined, other: MediaRef | null | undefined): boolean {
  return !!one && JSON.stringify(one) === JSON.stringify(other);
}

export function isInPlayer(media: MediaRef | null): boolean {
  return sameMedia(media, nowPlaying.value?.media);
}

/** Plays `chosen`, with what surrounds it in its listing as the previous and the next. */
export function playAmong(
  chosen: Playable,
  index: number,
  read: (offset: number, limit: number) => Promise<(Playable | undefined)[]>,
) {
  const played = read(Math.max(0, index - NEIGHBOURS.before), NEIGHBOURS.inAll).then((items) => {
    const alike = items.filter((item): item is Playable => item?.kind === chosen.kind);
    const at = alike.findIndex(({ media }) => sameMedia(media, chosen.media));
    return at < 0 ? playNow([chosen]) : playNow(alike, at);
  });
  return attempt(played);
}

export function queueMenu(items: Playable[]): MenuItem[] {
  return [
    { label: "Add to the queue", icon: ListEnd, run: () => enqueue(items) },
    { label: "Add to a playlist…", icon: ListPlus, run: () => addToPlaylist(items) },
  ];
}

export function playableMenu(item: Playable): MenuItem[] {
  const saving = { label: "Save a copy…", icon: Download, run: () => saveMedia(item.media) };
  return isAudio(item) ? [...queueMenu([item]), saving] : [saving];
}
