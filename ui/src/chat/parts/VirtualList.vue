<script setup lang="ts" generic="Item">
import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/vue-virtual";
import { useElementSize, useEventListener } from "@vueuse/core";
import { computed, useTemplateRef, watch } from "vue";

const {
  items,
  rowHeight,
  keyOf,
  pinned = -1,
  keepsEnd,
} = defineProps<{
  items: Item[];
  /** A first guess; each row is measured once drawn. */
  rowHeight: number;
  keyOf: (item: Item) => string | number;
  /** A row that stays in the document while scrolled away, because it may hold the focus. */
  pinned?: number;
  /** At its end, it stays there when its rows turn out taller than guessed, or wrap anew. */
  keepsEnd?: boolean;
}>();
const emit = defineEmits<{ nearEnd: [] }>();

const scroller = useTemplateRef("scroller");
const list = useVirtualizer(
  computed(() => {
    const [all, kept] = [items, pinned in items ? [pinned] : []];
    return {
      count: all.length,
      overscan: 10,
      getScrollElement: () => scroller.value,
      estimateSize: () => rowHeight,
      getItemKey: (index: number) => (index in all ? keyOf(all[index] as Item) : index),
      rangeExtractor: (range: Range) => [...new Set([...defaultRangeExtractor(range), ...kept])].sort((a, b) => a - b),
    };
  }),
);
const rows = computed(() => list.value.getVirtualItems().filter(({ index }) => index in items));

function measure(row: unknown) {
  // Vue hands over the element before it is in the document, where it would have no height.
  if (row instanceof Element) queueMicrotask(() => row.isConnected && list.value.measureElement(row));
}

watch(rows, () => {
  if ((list.value.range?.endIndex ?? 0) >= items.length - 20) emit("nearEnd");
});

const { height } = useElementSize(scroller);
// Rows that wrap anew move the list by themselves, so only the owner can be said to leave its end.
let isAtEnd = false;
const leaveEnd = () => (isAtEnd = false);

function noteEnd() {
  const box = scroller.value;
  if (box && box.scrollTop + box.clientHeight >= box.scrollHeight - 2) isAtEnd = true;
}

function reveal(index: number, align: "auto" | "center" | "end" = "auto") {
  leaveEnd();
  list.value.scrollToIndex(index, { align });
}

useEventListener(scroller, "scroll", noteEnd, { passive: true });
useEventListener(scroller, ["wheel", "pointerdown", "keydown"], leaveEnd, { passive: true });

// The library's own `anchorTo` scrolls before Vue has drawn the taller list, and so falls short.
watch(
  [() => keepsEnd && list.value.getTotalSize(), height],
  (_, [totalBefore]) => {
    const box = scroller.value;
    if (!box || !totalBefore) return;
    if (isAtEnd || box.scrollTop + box.clientHeight >= totalBefore - 2) box.scrollTop = box.scrollHeight;
  },
  { flush: "post" },
);

defineExpose({ reveal });
</script>

<template>
  <div ref="scroller" class="scroller">
    <div class="rows" :style="{ height: `${list.getTotalSize()}px` }">
      <div
        v-for="row in rows"
        :key="String(row.key)"
        :ref="measure"
        :data-index="row.index"
        :style="{ top: `${row.start}px` }"
      >
        <slot :item="items[row.index] as Item" :index="row.index" />
      </div>
    </div>
  </div>
</template>

<style scoped>
.scroller {
  min-height: 0;
  overflow-y: auto;
  outline-offset: -2px;
}

.rows {
  position: relative;
}

.rows > div {
  position: absolute;
  width: 100%;
}
</style>
