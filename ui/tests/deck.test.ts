import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createDeck } from "../src/chat/player/deck";
import type { Playable } from "../src/protocol";

vi.mock(import("../src/chat/player/source"), () => ({ addressFor: () => Promise.resolve("song") }));

const SONG: Playable = {
  media: { from: "track", id: 1 },
  kind: "song",
  title: "Ebb",
  artist: null,
  album: null,
  file_name: "ebb.mp3",
};

/** Opens whatever it is given at once, and then moves only when the test says so. */
class StandInElement extends EventTarget {
  currentTime = 0;
  duration = 300;
  /** The second, by the fake clock, of each time that it was given a source. */
  openedAt: number[] = [];

  set src(_: string) {
    this.openedAt.push(Date.now() / 1000);
    this.currentTime = 0;
    this.dispatchEvent(new Event("loadedmetadata"));
  }

  play = () => Promise.resolve();
  pause = () => undefined;
  hasAttribute = () => false;

  async playFor(seconds: number) {
    for (let second = 0; second < seconds; second++) {
      await pass(1);
      this.currentTime += 1;
      this.dispatchEvent(new Event("timeupdate"));
    }
  }
}

const pass = (seconds: number) => vi.advanceTimersByTimeAsync(seconds * 1000);

function playing() {
  const element = new StandInElement();
  const deck = createDeck(element as unknown as HTMLMediaElement, () => undefined);
  deck.cue(SONG);
  deck.play();
  return { element, deck };
}

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

test("play that stands still starts afresh at its place, with growing waits, and then says so", async () => {
  const { element, deck } = playing();
  await element.playFor(20);

  await pass(4 + 10 + 30 + 59);
  expect([element.openedAt, element.currentTime, deck.playing]).toEqual([[0, 24, 34, 64], 20, true]);

  await pass(1);
  expect(deck).toMatchObject({ playing: false, position: 20, failure: { code: "offline" } });
  expect(vi.getTimerCount()).toBe(0);
});

test("once it moves again, the next stall gets the shortest wait", async () => {
  const { element } = playing();
  await pass(4 + 10);
  await element.playFor(6);

  await pass(4);

  expect(element.openedAt).toEqual([0, 4, 14, 24]);
});

test("a pause is not a stall", async () => {
  const { element, deck } = playing();
  await element.playFor(2);

  deck.pause();
  await pass(600);

  expect([element.openedAt, deck.failure, vi.getTimerCount()]).toEqual([[0], undefined, 0]);
});
