<script setup lang="ts">
import CalloutBox from "../../common/components/CalloutBox.vue";
import FailedState from "../../common/components/FailedState.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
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
  <FailedState v-if="wallet.problem" title="The wallet did not open" :problem="wallet.problem" @retry="wallet.reload" />
  <LoadingRows v-else-if="!wallet.data" :count="2" :height="96" />
  <template v-else>
    <CalloutBox v-if="wallet.data.summary.loss" tone="warning">
      <strong>
        {{ wallet.data.summary.loss.provider }} has not given back {{ formatSats(wallet.data.summary.loss.sats) }}.
      </strong>
      It gets no other deposit, and nor does anyone else until you carry on.
      <template #action>
        <button class="button small" @click="send({ type: 'accept_loss', entry: wallet.data.summary.loss.entry })">
          Carry on
        </button>
      </template>
    </CalloutBox>
    <FundsPanel :summary="wallet.data.summary" :entries="wallet.data.entries" @changed="wallet.reload" />
    <BudgetPanel :summary="wallet.data.summary" @changed="wallet.reload" />
    <template v-if="wallet.data.entries.length">
      <div class="row subheading">
        <h2 class="grow">Ledger</h2>
        <button
          v-if="wallet.data.summary.is_pending || wallet.data.entries.some(({ state }) => state === 'stranded')"
          class="text-button"
          :disabled="task.busy"
          @click="send({ type: 'settle_wallet' })"
        >
          {{ task.busy ? "Settling…" : "Settle now" }}
        </button>
      </div>
      <ProblemNote :problem="task.problem" />
      <ul class="panel list" aria-label="Ledger">
        <LedgerRow v-for="entry in wallet.data.entries" :key="entry.id" :entry />
        <li v-if="wallet.data.more"><button class="text-button" @click="rows += 100">Show earlier ones</button></li>
      </ul>
    </template>
  </template>
</template>
