<script setup lang="ts">
import { AudioLines, ChevronDown, ChevronUp, X } from "@lucide/vue";
import { nextTick, onMounted, useTemplateRef } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import { plural } from "../../common/format";
import type { Queued } from "../../protocol";
import ModalLayer from "../parts/ModalLayer.vue";
import VirtualList from "../parts/VirtualList.vue";
import { toast } from "../state/toast";
import { addToPlaylist, enqueue } from "./api";
import { current, move, play, queue, remove, settings } from "./bar";

const ROW_HEIGHT = 46;

const list = useTemplateRef("list");
onMounted(() => nextTick(() => current.value && list.value?.reveal(queue.value.indexOf(current.value), "center")));

const items = () => queue.value.filter(({ preview }) => !preview).map(({ item }) => item);

/** It closes first, or it would cover the toast that offers Undo. */
function save(close: () => void) {
  close();
  addToPlaylist(items());
}

function clear() {
  const cleared = items();
  remove(() => true);
  toast.value = { text: "The queue is cleared.", undo: () => enqueue(cleared) };
}

/** Rows stay where they are and swap their items, so the focus has to follow the item. */
function moveRow({ currentTarget }: Event, entry: Queued, step: 1 | -1) {
  const button = currentTarget as HTMLElement;
  const row = button.closest("[data-index]");
  const other = step === 1 ? row?.nextElementSibling : row?.previousElementSibling;
  move(entry, step);
  other?.querySelector<HTMLElement>(`[aria-label="${button.ariaLabel}"]`)?.focus();
}
</script>

<template>
  <ModalLayer v-slot="{ close }" class="queue" aria-label="Queue">
    <header class="row">
      <h2>Queue</h2>
      <span class="grow caption">{{ plural(queue.length, "item") }}</span>
      <button class="button small quiet" @click="save(close)">Save as playlist</button>
      <button class="button small quiet" @click="clear">Clear</button>
      <IconButton :icon="X" label="Close" autofocus @click="close" />
    </header>
    <VirtualList
      ref="list"
      v-slot="{ item: entry, index }"
      class="entries"
      :style="{ height: `${queue.length * ROW_HEIGHT}px` }"
      :items="queue"
      :row-height="ROW_HEIGHT"
      :key-of="({ place }) => place"
    >
      <div class="row entry" :aria-current="entry === current">
        <button class="row grow" @click="play(entry)">
          <span class="number caption numeric"
            ><AudioLines v-if="entry === current" /><template v-else>{{ index + 1 }}</template></span
          >
          <span class="names">
            <span class="truncate title">{{ entry.item.title }}</span>
            <span class="truncate caption">{{ entry.preview ? "Preview" : entry.item.artist }}</span>
          </span>
        </button>
        <IconButton :icon="ChevronUp" label="Move up" @click="moveRow($event, entry, -1)" />
        <IconButton :icon="ChevronDown" label="Move down" @click="moveRow($event, entry, 1)" />
        <IconButton :icon="X" label="Remove" @click="remove((other) => other === entry)" />
      </div>
    </VirtualList>
    <label class="row soft"
      ><input v-model="settings.replay_gain" type="checkbox" />Even out loudness with ReplayGain tags</label
    >
  </ModalLayer>
</template>

<style scoped>
.queue {
  inset: auto 12px 78px auto;
  width: 420px;
  border-radius: var(--radius-panel);
}

.queue::backdrop {
  background: none;
}

header {
  gap: 2px;
  padding: 10px 10px 6px 18px;
}

h2 {
  margin-right: 8px;
}

.entries {
  max-height: min(414px, 100vh - 220px);
  padding: 0 6px;
}

.entry {
  gap: 0;
  height: 46px;
  padding-right: 4px;
  border-radius: var(--radius-control);
}

.entry:is(:hover, :focus-within) {
  background: var(--hover);
}

.entry:not(:hover, :focus-within) .icon-button {
  opacity: 0;
}

.entry > .grow {
  height: 100%;
  border-radius: var(--radius-control);
  outline-offset: -2px;
}

.number {
  display: grid;
  flex: none;
  place-items: center;
  min-width: 36px;
}

.names {
  display: grid;
  font-size: 13.5px;
  line-height: 1.3;
}

[aria-current="true"] :is(.title, .number) {
  color: var(--accent-text);
}

label {
  margin-top: 6px;
  padding: 11px 18px;
  border-top: 1px solid var(--line);
  font-size: 13px;
}

input {
  accent-color: var(--accent);
}
</style>
