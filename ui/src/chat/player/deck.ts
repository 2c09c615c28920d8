// One media element and the item on it, for audio and film alike.

import { shallowReactive } from "vue";
import { asProblem, everyday } from "../../common/shell";
import type { Playable } from "../../protocol";
import { attempt } from "../state/toast";
import { addressFor, explain, type Failure } from "./source";

export type Deck = ReturnType<typeof createDeck>;

const NOTE_EVERY_SECS = 5;
const LENGTH_KNOWN_BY_SECS = 2;
/** How long play may stand still before each fresh start, and then before giving up. They grow, for slow links. */
const STALLS_SECS = [4, 10, 30, 60];
const STALLED: Failure = { code: "offline", message: "It has stopped arriving. Check the connection, then try again." };
/** Closing words and credits: an item that is left within this share of its end is finished. */
const FINISHED_FROM = 0.97;

export function createDeck(element: HTMLMediaElement, onEnded: () => void) {
  /** Rises whenever the element is emptied, which voids whatever was still being awaited for it. */
  let generation = 0;
  let stage: "cued" | "loading" | "ready" = "cued";
  let start: number | undefined;
  let noted = 0;
  let owesSeek = false;
  let stalls = 0;
  let stallTimer: number | undefined;

  const deck = shallowReactive({
    element,
    item: undefined as Playable | undefined,
    preview: false,
    /** The owner's wish, which holds while it loads. */
    playing: false,
    waiting: false,
    position: 0,
    duration: 0,
    failure: undefined as Failure | undefined,

    /** Fetches nothing. With no `atSeconds`, a podcast or film starts where it was left. */
    cue(item?: Playable, preview = false, atSeconds?: number) {
      if (deck.position !== noted) notePosition();
      empty();
      [start, stalls] = [atSeconds, 0];
      noted = atSeconds ?? 0;
      Object.assign(deck, { item, preview, playing: false, position: noted, duration: 0, failure: undefined });
    },

    async load() {
      const { item, preview } = deck;
      if (!item || stage !== "cued") return;
      const mine = generation;
      stage = "loading";
      Object.assign(deck, { waiting: true, failure: undefined });
      try {
        const [url, left] = await Promise.all([addressFor(item, preview), start ?? whereLeft(item)]);
        if (mine !== generation) return;
        deck.position = noted = start ?? left;
        element.src = url;
      } catch (error) {
        if (mine === generation) fail(asProblem(error));
      }
    },

    play() {
      deck.playing = true;
      // A refusal also arrives as an `error` or a `pause`.
      if (stage === "ready") element.play().catch(() => {});
      else void deck.load();
      watchForStall();
    },

    pause() {
      deck.playing = false;
      element.pause();
    },

    toggle: () => (deck.playing ? deck.pause() : deck.play()),

    seek(seconds: number) {
      deck.position = start = Math.max(0, Math.min(seconds, deck.duration || seconds));
      owesSeek = true;
      catchUp();
    },
  });

  const resumes = () => !deck.preview && deck.item?.kind !== "song";

  async function whereLeft({ media }: Playable) {
    const [point] = resumes() ? await everyday({ type: "resume_points", media: [media] }) : [];
    return point?.position_secs ?? 0;
  }

  function notePosition() {
    const { item, position, duration } = deck;
    if (!item || !resumes() || stage !== "ready" || !duration) return;
    noted = position;
    const point = position < duration * FINISHED_FROM ? { position_secs: position, duration_secs: duration } : null;
    void attempt(everyday({ type: "set_resume_point", media: item.media, point }));
  }

  /** WebKit learns the length of an MP3 without a length header late and with no event, and drops a seek until then. */
  function catchUp() {
    if (stage !== "ready") return;
    const { duration, currentTime } = element;
    if (duration > 0 && duration < Infinity) deck.duration = duration;
    if (owesSeek && (duration > 0 || currentTime > LENGTH_KNOWN_BY_SECS)) {
      owesSeek = false;
      element.currentTime = deck.position;
    }
  }

  function empty() {
    generation += 1;
    clearTimeout(stallTimer);
    stage = "cued";
    deck.waiting = false;
    if (!element.hasAttribute("src")) return;
    element.removeAttribute("src");
    element.load();
  }

  function reload() {
    start = deck.position;
    empty();
    return deck.load();
  }

  /** Now and then WebKitGTK waits for ever on bytes that it already has. */
  function watchForStall() {
    clearTimeout(stallTimer);
    if (stage !== "ready") return;
    const onStall = () => {
      if (!deck.playing) return;
      stalls += 1;
      if (stalls < STALLS_SECS.length) void reload();
      else fail(STALLED);
    };
    stallTimer = setTimeout(onStall, (STALLS_SECS[stalls] ?? 0) * 1000);
  }

  function fail(failure: Failure) {
    if (stage === "ready") start = deck.position;
    stalls = 0;
    empty();
    Object.assign(deck, { playing: false, failure });
  }

  async function onError() {
    if (!deck.item) return;
    // Its address may have lapsed in a long pause, or the connection dropped once.
    if (stage === "ready" && deck.position > (start ?? 0) + 1) return reload();
    const mine = generation;
    const failure = await explain(deck.item, deck.preview);
    if (mine === generation) fail(failure);
  }

  const listeners = {
    loadedmetadata() {
      stage = "ready";
      owesSeek = deck.position > 0;
      catchUp();
      if (deck.playing) deck.play();
    },
    durationchange: catchUp,
    timeupdate() {
      catchUp();
      if (stage !== "ready" || owesSeek || element.seeking) return;
      // After a seek it may play on with no `playing` event.
      if (element.currentTime > deck.position + 0.1) {
        [deck.waiting, stalls] = [false, 0];
        watchForStall();
      }
      deck.position = element.currentTime;
      if (Math.abs(deck.position - noted) >= NOTE_EVERY_SECS) notePosition();
    },
    pause() {
      if (stage !== "ready" || !element.paused || element.error) return;
      deck.playing = false;
      notePosition();
    },
    waiting: () => (deck.waiting = true),
    canplay: () => (deck.waiting = false),
    playing: () => (deck.waiting = false),
    ended: onEnded,
    error: onError,
  };
  // It still buffers the start. With "auto", WebKitGTK would download the whole file to disk.
  element.preload = "metadata";
  for (const [event, listener] of Object.entries(listeners)) element.addEventListener(event, listener);
  return deck;
}
