<script setup lang="ts">
import { computed } from "vue";
import { useSecondHand } from "../../common/clock";
import CoreText from "../../common/components/CoreText.vue";
import { formatClock, formatTime, formatWholePercent } from "../../common/format";
import LevelBar from "../../common/components/LevelBar.vue";
import { WRITE_LOOKS } from "../parts/writeStates";
import type { CardOf } from "./kinds";
import SummaryRow from "./SummaryRow.vue";

const { card } = defineProps<{ card: CardOf<"receipt"> }>();

const look = computed(() => WRITE_LOOKS[card.state]);
const working = computed(() => card.state === "working");
const now = useSecondHand(working);
</script>

<template>
  <SummaryRow class="receipt" :card :icon="look.icon" :tone="look.tone" :spin="working">
    <CoreText :text="card.detail" />
    <span v-if="working && card.percent !== null" class="row progress">
      <LevelBar class="grow" role="progressbar" :percent="card.percent" :label="card.title" />
      <span class="caption numeric">{{ formatWholePercent(card.percent) }}</span>
    </span>
    <template #end>
      <div class="state">
        <strong>{{ look.label }}</strong>
        <p v-if="working" class="caption numeric" role="timer">{{ formatClock(now - card.started_at) }}</p>
        <p v-else-if="card.ended_at" class="caption">{{ formatTime(card.ended_at) }}</p>
      </div>
    </template>
  </SummaryRow>
</template>

<style scoped>
.receipt {
  background: linear-gradient(to right, var(--tone-wash), var(--base-clear) 70%);
}

/* The state is also in words, and the sentence needs the width. */
@container (width < 340px) {
  .receipt :deep(.emblem) {
    display: none;
  }
}

.progress {
  margin-top: 4px;
}

.state {
  color: var(--tone-text);
  text-align: right;
}
</style>
