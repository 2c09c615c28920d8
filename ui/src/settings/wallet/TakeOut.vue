<script setup lang="ts">
import { ref, shallowRef } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { LedgerEntry, Withdrawal } from "../../protocol";
import TokenShown from "./TokenShown.vue";

const emit = defineEmits<{ changed: [] }>();

const invoice = ref("");
const withdrawal = shallowRef<Withdrawal>();
const payment = shallowRef<LedgerEntry>();
const taking = createTask();

async function take(work: () => Promise<unknown>) {
  payment.value = undefined;
  if (await taking.run(work)) invoice.value = "";
  emit("changed");
}

const asToken = () => take(async () => (withdrawal.value = await manage({ type: "withdraw_as_token" })));
const pay = () =>
  take(async () => (payment.value = await manage({ type: "withdraw_to_invoice", invoice: invoice.value })));
</script>

<template>
  <TokenShown v-if="withdrawal" :withdrawal />
  <template v-else>
    <form class="field" @submit.prevent="pay">
      <label for="payout">To a Lightning invoice</label>
      <div class="row">
        <input id="payout" v-model.trim="invoice" class="input grow" placeholder="lnbc…" spellcheck="false" />
        <button class="button" :disabled="taking.busy || !invoice">Pay…</button>
      </div>
    </form>
    <div class="row">
      <p class="caption grow">Or take everything as one Cashu token, for any ecash wallet.</p>
      <button class="button" :disabled="taking.busy" @click="asToken">Make a token…</button>
    </div>
    <ProblemNote :problem="taking.problem" />
    <CalloutBox v-if="payment" tone="neutral">{{ payment.title }}. {{ payment.detail }}</CalloutBox>
  </template>
</template>
