<script setup lang="ts">
import { shallowRef } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { formatMoment } from "../../common/format";
import { createTask } from "../../common/requests";
import { formatSats } from "../../common/sats";
import { manage } from "../../common/shell";
import type { LedgerEntry, Withdrawal } from "../../protocol";
import TokenShown from "./TokenShown.vue";

const { entry } = defineProps<{ entry: LedgerEntry }>();

const withdrawal = shallowRef<Withdrawal>();
const showing = createTask();

const show = () =>
  showing.run(async () => (withdrawal.value = await manage({ type: "ledger_token", entry: entry.id })));
</script>

<template>
  <li class="stack">
    <div class="row">
      <div class="grow">
        <strong class="truncate">{{ entry.title }}</strong>
        <p class="caption">
          {{ formatMoment(entry.at) }}
          <template v-if="entry.detail">· {{ entry.detail }}</template>
        </p>
      </div>
      <button v-if="withdrawal" class="text-button" @click="withdrawal = undefined">Hide</button>
      <button v-else-if="entry.has_token" class="text-button" @click="show">Show the token…</button>
      <StatusBadge v-if="entry.lost_sats" :badge="{ text: 'Kept', tone: 'bad' }" />
      <StatusBadge v-else-if="entry.state !== 'closed'" :badge="{ text: 'Pending', tone: 'busy' }" />
      <span class="numeric sats" :data-tone="entry.sats > 0 ? 'good' : undefined">
        {{ entry.sats > 0 ? "+" : entry.sats < 0 ? "-" : "" }}{{ formatSats(Math.abs(entry.sats)) }}
      </span>
    </div>
    <TokenShown v-if="withdrawal" :withdrawal />
    <ProblemNote :problem="showing.problem" />
  </li>
</template>

<style scoped>
strong {
  display: block;
  font-weight: 500;
}

.row > :not(.grow) {
  flex: none;
}

.sats {
  min-width: 52px;
  font-weight: 500;
  text-align: right;

  &[data-tone] {
    color: var(--tone-text);
  }
}
</style>
