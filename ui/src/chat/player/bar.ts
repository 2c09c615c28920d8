// What the bar plays. Two decks take turns, so that the next item is loaded before this one ends.

import { computed, reactive, shallowReactive, shallowRef, watch, watchEffect } from "vue";
import { everyday } from "../../common/shell";
import type { Playback, Queued, ReplayGain } from "../../protocol";
import { isPlaying, nowPlaying } from "./api";
import { createDeck, type Deck } from "./deck";
import { arranged, loudness, neighbour, swapped } from "./queue";

/** Later than this into an item, "previous" goes to its start. */
const RESTARTS_AFTER_SECS = 3;

export const queue = shallowRef<Queued[]>([]);
export const settings = reactive<Omit<Playback, "position_secs" | "duration_secs">>({
  current: null,
  volume: 1,
  shuffle: false,
  repeat: "off",
  replay_gain: true,
});
export const current = computed(() => queue.value.find(({ place }) => place === settings.current));
export const upNext = computed(() => neighbour(queue.value, settings.current, 1, settings.repeat));
export const deck = shallowRef(audioDeck());
let spare = audioDeck();

export function play(entry: Queued, atSeconds?: number) {
  select(entry, atSeconds);
  deck.value.play();
}

export function select(entry: Queued | undefined, atSeconds?: number) {
  settings.current = entry?.place ?? null;
  if (entry && spare.item === entry.item && atSeconds === undefined) {
    [deck.value, spare] = [spare, deck.value];
  } else {
    deck.value.cue(entry?.item, entry?.preview, atSeconds);
  }
  spare.cue();
}

export function next() {
  if (upNext.value) play(upNext.value);
}

export function previous() {
  const before = neighbour(queue.value, settings.current, -1, settings.repeat);
  if (before && deck.value.position <= RESTARTS_AFTER_SECS) play(before);
  else deck.value.seek(0);
}

export function toggleShuffle() {
  settings.shuffle = !settings.shuffle;
  queue.value = arranged(queue.value, settings.shuffle, settings.current);
}

export function move(entry: Queued, step: 1 | -1) {
  const other = neighbour(queue.value, entry.place, step, "off");
  if (!other) return;
  if (entry === current.value) settings.current = other.place;
  else if (other === current.value) settings.current = entry.place;
  queue.value = swapped(queue.value, entry, other);
}

/** If the item in the bar goes, the one after it takes its place, paused. */
export function remove(isGone: (entry: Queued) => boolean) {
  const [all, playing] = [queue.value, current.value];
  if (!all.some(isGone)) return;
  queue.value = all.filter((entry) => !isGone(entry));
  if (playing && isGone(playing)) {
    select(all.slice(all.indexOf(playing)).find((entry) => !isGone(entry)) ?? queue.value[0]);
  }
}

function onEnded() {
  if (settings.repeat === "one") {
    deck.value.seek(0);
    deck.value.play();
  } else if (upNext.value) next();
  else select(queue.value[0]);
}

function audioDeck(): Deck {
  const audio = createDeck(document.body.appendChild(new Audio()), onEnded);
  const tags = shallowReactive({ gain: undefined as ReplayGain | undefined });
  watch(
    () => audio.item,
    async (item) => {
      tags.gain = undefined;
      if (item?.media.from !== "track") return;
      // Whatever keeps this from being read also keeps it from playing, and is reported there.
      const gain = await everyday({ type: "replay_gain", track: item.media.id }).catch(() => undefined);
      if (audio.item === item) tags.gain = gain;
    },
  );
  watchEffect(() => {
    audio.element.volume = loudness(settings.volume, settings.replay_gain ? tags.gain : undefined, settings.shuffle);
  });
  return audio;
}

watchEffect(() => {
  nowPlaying.value = current.value?.item;
  isPlaying.value = deck.value.playing;
});

// Only once this item flows, so that the two do not share a slow link at the start.
watch([upNext, () => deck.value.playing && !deck.value.waiting && deck.value.item], ([coming, flowing]) => {
  const wanted = coming?.item === flowing ? undefined : coming;
  if (spare.item === wanted?.item) return;
  spare.cue(flowing ? wanted?.item : undefined, wanted?.preview);
  void spare.load();
});
