<script setup lang="ts">
import CalloutBox from "../../common/components/CalloutBox.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import QueryView from "../../common/components/QueryView.vue";
import { createTask } from "../../common/requests";
import { formatSats } from "../../common/sats";
import { manage } from "../../common/shell";
import type { ManageRequest } from "../../protocol";
import BudgetPanel from "./BudgetPanel.vue";
import FundsPanel from "./FundsPanel.vue";
import LedgerRow from "./LedgerRow.vue";
import { useWallet } from "./wallet";

const { wallet, rows } = useWallet();
const task = createTask();

async function send(request: ManageRequest) {
  await task.run(() => manage(request));
  await wallet.reload();
}
</script>

<template>
  <h2 class="subheading">Wallet</h2>
  <QueryView v-slot="{ data }" :query="wallet" failed-title="The wallet did not open" :rows="{ count: 2, height: 96 }">
    <CalloutBox v-if="data.summary.loss" tone="warning">
      <strong> {{ data.summary.loss.provider }} has not given back {{ formatSats(data.summary.loss.sats) }}. </strong>
      It gets no other deposit, and nor does anyone else until you carry on.
      <template #action>
        <button class="button small" @click="send({ type: 'accept_loss', entry: data.summary.loss.entry })">
          Carry on
        </button>
      </template>
    </CalloutBox>
    <FundsPanel :summary="data.summary" :entries="data.entries" @changed="wallet.reload" />
    <BudgetPanel :summary="data.summary" @changed="wallet.reload" />
    <template v-if="data.entries.length">
      <div class="row subheading">
        <h2 class="grow">Ledger</h2>
        <button
          v-if="data.summary.is_pending || data.entries.some(({ state }) => state === 'stranded')"
          class="text-button"
          :disabled="task.busy"
          @click="send({ type: 'settle_wallet' })"
        >
          {{ task.busy ? "Settling…" : "Settle now" }}
        </button>
      </div>
      <ProblemNote :problem="task.problem" />
      <ul class="panel list" aria-label="Ledger">
        <LedgerRow v-for="entry in data.entries" :key="entry.id" :entry />
        <li v-if="data.more"><button class="text-button" @click="rows += 100">Show earlier ones</button></li>
      </ul>
    </template>
  </QueryView>
</template>
