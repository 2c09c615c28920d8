<script setup lang="ts">
import "./validLanguage";
import "uplot/dist/uPlot.min.css";
import { useResizeObserver } from "@vueuse/core";
import uPlot from "uplot";
import { computed, ref, useTemplateRef, watch } from "vue";
import { formatTime, formatValue } from "../../common/format";
import CardHeader from "./CardHeader.vue";
import { CHART_HEIGHT, chartOptions, seriesColour } from "./chart";
import type { CardOf } from "./kinds";

const { card } = defineProps<{ card: CardOf<"chart"> }>();

const frame = useTemplateRef("frame");
const pointedAt = ref<number>();
const index = computed(() => pointedAt.value ?? card.times.length - 1);
const time = computed(() => card.times[index.value]);
let plot: uPlot | undefined;

watch([frame, () => card], ([element], _, onCleanup) => {
  if (!element) return;
  const options = chartOptions(card, element.clientWidth, (at) => (pointedAt.value = at));
  const drawn = (plot = new uPlot(options, [card.times, ...card.series.map(({ values }) => values)], element));
  onCleanup(() => drawn.destroy());
});

useResizeObserver(frame, ([entry]) => entry && plot?.setSize({ width: entry.contentRect.width, height: CHART_HEIGHT }));
</script>

<template>
  <CardHeader :card />
  <p v-if="time === undefined" class="caption legend">Nothing has been recorded yet.</p>
  <template v-else>
    <div class="row wrap caption numeric legend">
      <span v-for="(series, at) in card.series" :key="at" class="row">
        <span class="dot" :style="{ background: seriesColour(at) }" />{{ series.label }}
        <strong>{{ formatValue(series.values[index] ?? null, card.unit) }}</strong>
      </span>
      <time>{{ formatTime(time) }}</time>
    </div>
    <div
      ref="frame"
      class="frame"
      role="img"
      :aria-label="`Chart: ${card.title}`"
      :style="{ height: `${CHART_HEIGHT}px` }"
    />
  </template>
</template>

<style scoped>
.legend {
  column-gap: 18px;
  padding: 0 16px 8px;
}

strong {
  color: var(--text);
}

time {
  margin-left: auto;
}

.frame {
  margin: 0 8px 6px 4px;
}

.frame :deep(.u-cursor-x) {
  border-right: 1px solid var(--line-strong);
}
</style>
