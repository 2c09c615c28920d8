// Starts the player, sends items to the bar or the lightbox, and keeps the core's copy of the queue.

import { watch } from "vue";
import { plural } from "../../common/format";
import { everyday } from "../../common/shell";
import { MAX_LIST_ITEMS, type Playable } from "../../protocol";
import { attempt, toast } from "../state/toast";
import { onUpdate } from "../state/updates";
import { gallery, type Gallery, isAudio } from "./api";
import { current, deck, play, queue, remove, select, settings } from "./bar";
import { appended, around, arranged } from "./queue";
import { filmDeck } from "./remote";

export { obey } from "./remote";

const SAVE_EVERY_SECS = 5;

let started: Promise<void> | undefined;

export function start() {
  return (started ??= restore().catch((problem: unknown) => {
    started = undefined;
    throw problem;
  }));
}

export function open({ items, index, atSeconds, preview }: Gallery) {
  const chosen = items[index];
  if (!chosen) return;
  const sort = items.filter((item) => (isAudio(chosen) ? isAudio(item) : item.kind === chosen.kind));
  const kept = around(sort, sort.indexOf(chosen));
  const place = kept.indexOf(chosen);
  if (!isAudio(chosen)) {
    gallery.value = { items: kept, index: place, atSeconds, preview };
    return;
  }
  filmDeck.value?.pause();
  // A preview is a taste, for which nobody wants to lose the queue.
  const entries = appended(preview ? queue.value.filter((entry) => !entry.preview) : [], kept, preview);
  const entry = entries[preview ? entries.length - 1 : place];
  if (!entry) return;
  queue.value = preview ? entries : arranged(entries, settings.shuffle, place);
  play(entry, atSeconds);
}

export function enqueue(items: Playable[]) {
  if (queue.value.length + items.length > MAX_LIST_ITEMS) {
    toast.value = { text: `The queue holds ${plural(MAX_LIST_ITEMS, "item")} at most. Add fewer.`, failed: true };
    return;
  }
  queue.value = appended(queue.value, items);
  if (!current.value) select(queue.value[0]);
  toast.value = { text: `Added ${plural(items.length, "item")} to the queue.` };
}

async function restore() {
  const saved = await everyday({ type: "player_state" });
  const { position_secs, duration_secs, ...chosen } = saved.playback;
  Object.assign(settings, chosen);
  queue.value = saved.queue;
  if (current.value) {
    select(current.value, position_secs || undefined);
    deck.value.duration = duration_secs;
  } else select(queue.value[0]);

  watch(queue, () => save(() => everyday({ type: "save_queue", queue: queue.value })));
  const progress = () => (deck.value.playing ? Math.floor(deck.value.position / SAVE_EVERY_SECS) : deck.value.position);
  watch([settings, () => `${progress()} ${deck.value.duration}`], () => save(savePlayback));
  onUpdate(({ type }) => type === "refresh" && attempt(dropWhatClosed()));
}

let saving: Promise<unknown> = Promise.resolve();

/** One at a time, or an older state could land last. */
function save(write: () => Promise<unknown>) {
  saving = saving.then(() => attempt(write()));
}

function savePlayback() {
  const { position, duration } = deck.value;
  return everyday({
    type: "save_playback",
    playback: { ...settings, position_secs: position, duration_secs: duration },
  });
}

async function dropWhatClosed() {
  const [queued, viewed] = await Promise.all(
    [queue.value.map(({ item }) => item), gallery.value?.items ?? []].map(async (items) => {
      const shown = await everyday({ type: "may_show", media: items.map(({ media }) => media) });
      return new Set(items.filter((_, index) => !shown[index]));
    }),
  );
  remove(({ item }) => queued?.has(item) === true);
  if (viewed?.size) gallery.value = undefined;
}
