// The way into the player. It is in the first bundle, so it loads the rest only when that is needed.

import { ref, shallowRef } from "vue";
import { everyday } from "../../common/shell";
import type { MediaRef, Playable, PlayerOrder } from "../../protocol";
import { attempt } from "../state/toast";

export interface Gallery {
  items: Playable[];
  index: number;
  atSeconds?: number;
  preview: boolean;
}

/** What is in the bar, paused or not. */
export const nowPlaying = shallowRef<Playable>();
export const isPlaying = ref(false);
/** What is in the lightbox. */
export const gallery = shallowRef<Gallery>();
/** What waits for the owner to pick a playlist. */
export const forPlaylist = shallowRef<Playable[]>();

export const isAudio = ({ kind }: Playable) => kind === "song" || kind === "podcast";

/** Plays `items[index]`, with the others of its sort around it: audio in the bar, the rest in the lightbox. */
export const playNow = (items: Playable[], index = 0, atSeconds?: number) =>
  withPlayer((player) => player.open({ items, index, atSeconds, preview: false }));

export const playPreview = (item: Playable) =>
  withPlayer((player) => player.open({ items: [item], index: 0, preview: true }));

export const enqueue = (items: Playable[]) => withPlayer((player) => player.enqueue(items.filter(isAudio)));
export const orderPlayer = (order: PlayerOrder) => withPlayer((player) => player.obey(order));

export const saveMedia = (media: MediaRef) => attempt(everyday({ type: "save_media", media }));

export function addToPlaylist(items: Playable[]) {
  forPlaylist.value = items;
}

/** Brings back the last run's queue, paused. */
export function restorePlayer() {
  return attempt(everyday({ type: "player_state" }).then(({ queue }) => queue.length > 0 && withPlayer(() => {})));
}

function withPlayer(use: (player: typeof import("./player")) => unknown) {
  return attempt(import("./player").then((player) => player.start().then(() => use(player))));
}
