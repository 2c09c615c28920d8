<script setup lang="ts" generic="Item">
// Every cell is one size, so what is on the screen is a division. `VirtualList` measures each row,
// which takes time in step with the length of the list.

import { useElementSize } from "@vueuse/core";
import { computed, ref, useTemplateRef, watch } from "vue";
import type { CellShape } from "./cells";
import type { Listing } from "./pages";

const { listing, shape } = defineProps<{ listing: Listing<Item>; shape: CellShape; label: string }>();

const SPARE_PIXELS = 120;
const PLACEHOLDERS = 12;

const scroller = useTemplateRef("scroller");
const cells = useTemplateRef("cells");
const { width, height } = useElementSize(scroller);
const { height: headHeight } = useElementSize(useTemplateRef("head"));
const scrolled = ref(0);
const active = ref(0);
const wantsFocus = ref(false);

const count = computed(() => listing.total ?? PLACEHOLDERS);
const columns = computed(() => {
  // A wider grid gets larger cells as well as more of them.
  const narrowest = shape.minWidth + width.value / 30;
  return Math.max(1, Math.floor((width.value + shape.gap) / (narrowest + shape.gap)));
});
const rowHeight = computed(() => {
  const cellWidth = (width.value + shape.gap) / columns.value - shape.gap;
  return Math.round(cellWidth * shape.artRatio) + shape.textHeight + shape.gap;
});
const rowAt = (pixels: number) => Math.max(0, Math.floor((pixels - headHeight.value) / rowHeight.value));
const first = computed(() => rowAt(scrolled.value - SPARE_PIXELS) * columns.value);
const last = computed(
  () => Math.min(count.value, (rowAt(scrolled.value + height.value + SPARE_PIXELS) + 1) * columns.value) - 1,
);
const drawn = computed(() => {
  const length = width.value ? last.value - first.value + 1 : 0;
  return Array.from({ length }, (_, at) => ({ index: first.value + at, item: listing.at(first.value + at) }));
});
/** The one cell at which Tab stops. */
const stop = computed(() => (active.value >= first.value && active.value <= last.value ? active.value : first.value));

function move(event: KeyboardEvent) {
  const screenful = Math.max(1, Math.floor(height.value / rowHeight.value)) * columns.value;
  const step = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -columns.value,
    ArrowDown: columns.value,
    PageUp: -screenful,
    PageDown: screenful,
    Home: -Infinity,
    End: Infinity,
  }[event.key];
  if (step === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  active.value = Math.max(0, Math.min(count.value - 1, active.value + step));
  const top = headHeight.value + Math.floor(active.value / columns.value) * rowHeight.value;
  scrollTo(active.value ? Math.min(top, Math.max(scrolled.value, top + rowHeight.value - height.value)) : 0);
  holdFocus();
}

/** The cell that had the focus may be about to go, and the next may not have been read yet. */
function holdFocus() {
  cells.value?.focus({ preventScroll: true });
  wantsFocus.value = true;
}

function rewind() {
  if (cells.value?.contains(document.activeElement)) holdFocus();
  active.value = 0;
  scrollTo(0);
}

function scrollTo(top: number) {
  scroller.value?.scrollTo({ top });
  scrolled.value = top;
}

watch([first, last, () => listing.total], () => listing.show(first.value, Math.max(first.value, last.value)));
watch(
  [drawn, wantsFocus],
  () => {
    if (!wantsFocus.value) return;
    const button = cells.value?.querySelector<HTMLElement>(`[aria-posinset="${active.value + 1}"] button`);
    if (document.activeElement === cells.value) button?.focus({ preventScroll: true });
    wantsFocus.value = !button;
  },
  { flush: "post" },
);

defineExpose({ rewind });
</script>

<template>
  <div ref="scroller" class="scrolling grid" tabindex="-1" @scroll.passive="scrolled = scroller?.scrollTop ?? 0">
    <div ref="head"><slot name="head" /></div>
    <div :style="{ height: `${Math.ceil(count / columns) * rowHeight}px` }">
      <ul
        ref="cells"
        tabindex="-1"
        :aria-label="label"
        :aria-busy="listing.total === undefined"
        :style="{
          top: `${(first / columns) * rowHeight}px`,
          gap: `${shape.gap}px`,
          gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
          gridAutoRows: `${rowHeight - shape.gap}px`,
        }"
        @keydown="move"
      >
        <li
          v-for="{ index, item } in drawn"
          :key="index"
          :aria-posinset="index + 1"
          :aria-setsize="count"
          @focusin="active = index"
        >
          <slot v-if="item" :item :index :tabindex="index === stop ? 0 : -1" />
          <div v-else class="placeholder" :style="{ marginBottom: `${shape.artRatio ? shape.textHeight : 6}px` }" />
        </li>
      </ul>
    </div>
  </div>
</template>

<style scoped>
.grid {
  flex: 1;
  outline: none;
  overflow-anchor: none;
}

ul {
  position: relative;
  display: grid;
  padding: 4px 0 0;
  outline: none;
  list-style: none;
}

li {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
}

.placeholder {
  border-radius: 12px;
  background: var(--panel);
}
</style>
