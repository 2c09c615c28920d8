<script setup lang="ts">
import { CircleCheck, CircleHelp, CircleX, LoaderCircle } from "@lucide/vue";
import { type Component, computed } from "vue";
import { useSecondHand } from "../../common/clock";
import { formatClock, formatTime } from "../../common/format";
import type { Tone, WriteState } from "../../protocol";
import type { CardOf } from "./kinds";
import SummaryRow from "./SummaryRow.vue";

const { card } = defineProps<{ card: CardOf<"receipt"> }>();

const LOOKS: Record<WriteState, { icon: Component; tone: Tone; label: string }> = {
  working: { icon: LoaderCircle, tone: "busy", label: "Working" },
  done: { icon: CircleCheck, tone: "good", label: "Done" },
  failed: { icon: CircleX, tone: "bad", label: "Failed" },
  unverified: { icon: CircleHelp, tone: "warning", label: "Could not verify" },
};

const look = computed(() => LOOKS[card.state]);
const working = computed(() => card.state === "working");
const now = useSecondHand(working);
</script>

<template>
  <SummaryRow class="receipt" :card :icon="look.icon" :tone="look.tone" :spin="working">
    {{ card.detail }}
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

.state {
  color: var(--tone-text);
  text-align: right;
}
</style>
