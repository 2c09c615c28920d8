import { expect, test } from "vitest";
import { appended, around, arranged, loudness, neighbour, swapped } from "../src/chat/player/queue";
import { MAX_LIST_ITEMS, type Playable, type Queued } from "../src/protocol";

const song = (title: string): Playable => ({
  media: { from: "shared", node: "attic", id: title },
  kind: "song",
  title,
  artist: null,
  album: null,
  file_name: `${title}.mp3`,
});
const queueOf = (titles: string) => appended([], [...titles].map(song));
const titles = (queue: Queued[]) => queue.map(({ item }) => item.title).join("");

test("a shuffle starts at the current item, loses nothing and can be undone", () => {
  let seed = 7;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const orders = new Set<string>();
  for (let round = 0; round < 60; round++) {
    const shuffled = arranged(queueOf("abcdef"), true, round % 6, random);
    expect(shuffled[0]?.place).toBe(round % 6);
    expect(titles(arranged(shuffled, false, null))).toBe("abcdef");
    orders.add(titles(shuffled));
  }
  expect(orders.size).toBeGreaterThan(50);
});

test("the ends of the queue meet only when it repeats", () => {
  const queue = queueOf("abc");
  const steps = (repeat: "off" | "all") =>
    [neighbour(queue, 0, -1, repeat), neighbour(queue, 1, 1, repeat), neighbour(queue, 2, 1, repeat)].map(
      (entry) => entry?.item.title,
    );
  expect(steps("off")).toEqual([undefined, "c", undefined]);
  expect(steps("all")).toEqual(["c", "c", "a"]);
  expect(neighbour([], null, 1, "all")).toBeUndefined();
});

test("moves and additions outlast a shuffle", () => {
  const [a, b, c] = queueOf("abc") as [Queued, Queued, Queued];
  const queue = appended(swapped([b, c], b, c), [a.item]);
  expect(titles(arranged(arranged(queue, true, null), false, null))).toBe("cba");
});

test("a list that is too long is cut so that the chosen item stays", () => {
  const all = Array.from({ length: 3 * MAX_LIST_ITEMS }, (_, index) => index);
  for (const chosen of [0, 15_000, all.length - 1]) {
    expect(around(all, chosen)).toHaveLength(MAX_LIST_ITEMS);
    expect(around(all, chosen)).toContain(chosen);
  }
  expect(around([1, 2, 3], 2)).toEqual([1, 2, 3]);
});

test("ReplayGain is the album's, or in a shuffle the track's, and never passes full volume", () => {
  const gain = { track_gain: -20, album_gain: -40, track_peak: null, album_peak: null };
  expect(loudness(1, gain)).toBeCloseTo(0.01);
  expect(loudness(1, gain, true)).toBeCloseTo(0.1);
  expect(loudness(0.5, { ...gain, album_gain: null })).toBeCloseTo(0.025);
  expect(loudness(1, { ...gain, album_gain: 6 })).toBe(1);
  expect(loudness(0.5)).toBe(0.25);
});
