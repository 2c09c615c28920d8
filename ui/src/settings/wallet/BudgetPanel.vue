<script setup lang="ts">
import { computed } from "vue";
import LevelBar from "../../common/components/LevelBar.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { formatSats } from "../../common/sats";
import { manage } from "../../common/shell";
import type { WalletSummary } from "../../protocol";
import SatsForm from "./SatsForm.vue";

const { summary } = defineProps<{ summary: WalletSummary }>();
const emit = defineEmits<{ changed: [] }>();

const NEARLY_USED_PERCENT = 90;

const saving = createTask();
const percent = computed(() => Math.min(100, (100 * summary.used_sats) / summary.budget_sats));

async function save(type: "set_budget" | "set_deposit_limit", sats: number) {
  await saving.run(() => manage({ type, sats }));
  emit("changed");
}
</script>

<template>
  <section class="panel stack padded" aria-label="Spending">
    <template v-if="summary.budget_sats">
      <div class="row wrap">
        <strong class="grow numeric"
          >{{ summary.used_sats.toLocaleString("en") }} of {{ formatSats(summary.budget_sats) }} used</strong
        >
        <span v-if="summary.deposited_sats" class="caption">
          {{ summary.deposited_sats.toLocaleString("en") }} of that in deposits, refunded when idle
        </span>
      </div>
      <LevelBar :percent label="Budget used" :data-tone="percent < NEARLY_USED_PERCENT ? 'accent' : 'warning'" />
    </template>
    <strong v-else>The budget is zero, so Routstr is never chosen</strong>
    <div class="limits">
      <SatsForm
        label="Budget"
        verb="Set"
        :sats="summary.budget_sats"
        :least="0"
        :busy="saving.busy"
        @submit="save('set_budget', $event)"
      />
      <SatsForm
        label="Largest deposit"
        verb="Set"
        :sats="summary.deposit_limit_sats"
        :busy="saving.busy"
        @submit="save('set_deposit_limit', $event)"
      />
    </div>
    <p class="caption">
      Within the budget Skerry spends without asking, and at its end it stops. Fees and deposits that were never given
      back count too.
    </p>
    <ProblemNote :problem="saving.problem" />
  </section>
</template>

<style scoped>
.limits {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 24px;
  margin-top: 4px;
}

.limits :deep(input) {
  width: 0;
}
</style>
