// The order of play and its loudness. No I/O.

import { MAX_LIST_ITEMS, type Playable, type Queued, type Repeat, type ReplayGain } from "../../protocol";

export function appended(queue: Queued[], items: Playable[], preview = false): Queued[] {
  const first = queue.reduce((last, { place }) => Math.max(last, place), -1) + 1;
  return [...queue, ...items.map((item, index) => ({ place: first + index, item, preview }))];
}

/** As much of a long list as fits the queue, with the item at `index` in it. */
export function around<Item>(items: Item[], index: number): Item[] {
  const start = Math.max(0, Math.min(index, items.length - MAX_LIST_ITEMS));
  return items.slice(start, start + MAX_LIST_ITEMS);
}

/** A shuffle puts `current` first, so that every other item is still to come. */
export function arranged(queue: Queued[], shuffle: boolean, current: number | null, random = Math.random): Queued[] {
  const rank = ({ place }: Queued) => (!shuffle ? place : place === current ? -1 : random());
  return queue
    .map((entry) => ({ entry, rank: rank(entry) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}

export function neighbour(queue: Queued[], current: number | null, step: 1 | -1, repeat: Repeat): Queued | undefined {
  const index = queue.findIndex(({ place }) => place === current) + step;
  return repeat === "off" ? queue[index] : queue.at(index % queue.length);
}

/** Their places stay, so that sorting by place keeps the move. */
export function swapped(queue: Queued[], a: Queued, b: Queued): Queued[] {
  return queue.map((entry) =>
    entry === a ? { ...b, place: a.place } : entry === b ? { ...a, place: b.place } : entry,
  );
}

/**
 * An element's volume. The slider is squared, since hearing is not linear. An album keeps its quiet
 * and loud tracks unless it is shuffled. An element cannot go above 1, so nothing clips.
 */
export function loudness(slider: number, gain?: ReplayGain, shuffle = false): number {
  const [track, album] = [gain?.track_gain, gain?.album_gain];
  const decibels = (shuffle ? (track ?? album) : (album ?? track)) ?? 0;
  return Math.min(1, slider ** 2 * 10 ** (decibels / 20));
}
