// Control from outside the player: typed requests, media keys and the system's now-playing display.

import { computed, shallowRef, watch, watchEffect } from "vue";
import { everyday } from "../../common/shell";
import type { PlayerOrder } from "../../protocol";
import { attempt } from "../state/toast";
import * as bar from "./bar";
import type { Deck } from "./deck";

const SKIP_SECS = 10;

/** While a film is open, it is what "pause" means. */
export const filmDeck = shallowRef<Deck>();
const deck = computed(() => filmDeck.value ?? bar.deck.value);

const possible = computed(() => {
  const { item, playing } = deck.value;
  const orders: PlayerOrder[] = item ? [playing ? "pause" : "resume", "previous"] : [];
  return !filmDeck.value && bar.upNext.value ? [...orders, "next" as const] : orders;
});

export function obey(order: PlayerOrder) {
  if (!possible.value.includes(order)) return;
  switch (order) {
    case "pause":
      return deck.value.pause();
    case "resume":
      return deck.value.play();
    case "next":
      return bar.next();
    case "previous":
      return filmDeck.value ? filmDeck.value.seek(0) : bar.previous();
  }
}

export function skip(direction: 1 | -1) {
  deck.value.seek(deck.value.position + direction * SKIP_SECS);
}

watch(possible, (now, before) => {
  if (`${now}` !== `${before}`) void attempt(everyday({ type: "report_player", possible: now }));
});

// A desktop that does not take the media keys for itself leaves them to the focused window.
const KEYS: Record<string, () => void> = {
  MediaPlayPause: () => deck.value.toggle(),
  MediaPlay: () => deck.value.toggle(),
  MediaPause: () => obey("pause"),
  MediaStop: () => obey("pause"),
  MediaTrackNext: () => obey("next"),
  MediaTrackPrevious: () => obey("previous"),
};
addEventListener("keydown", ({ key, repeat }) => repeat || KEYS[key]?.(), { capture: true });

const session = navigator.mediaSession;
session.setActionHandler("play", () => obey("resume"));
session.setActionHandler("pause", () => obey("pause"));
session.setActionHandler("stop", () => obey("pause"));
session.setActionHandler("nexttrack", () => obey("next"));
session.setActionHandler("previoustrack", () => obey("previous"));
session.setActionHandler("seekto", ({ seekTime }) => deck.value.seek(seekTime ?? 0));
session.setActionHandler("seekforward", () => skip(1));
session.setActionHandler("seekbackward", () => skip(-1));

// No artwork: the system would get its address, which opens it to every program that listens.
watchEffect(() => {
  const { item } = deck.value;
  session.metadata = item ? new MediaMetadata({ title: item.title, artist: item.artist ?? "" }) : null;
});
