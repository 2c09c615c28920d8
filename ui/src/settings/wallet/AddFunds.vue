<script setup lang="ts">
import { computed, ref, shallowRef } from "vue";
import InvoiceCode from "../../common/components/InvoiceCode.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { createTask } from "../../common/requests";
import { formatSats } from "../../common/sats";
import { manage } from "../../common/shell";
import type { FundingInvoice, LedgerEntry } from "../../protocol";
import SatsForm from "./SatsForm.vue";

const { entries } = defineProps<{ entries: LedgerEntry[] }>();
const emit = defineEmits<{ changed: [] }>();

const USUAL_SATS = 1000;

const funding = shallowRef<FundingInvoice>();
const token = ref("");
const latest = ref<number>();
const adding = createTask();

const arrived = computed(() => entries.find(({ id, state }) => id === latest.value && state === "closed"));

async function add(work: () => Promise<number>) {
  await adding.run(async () => (latest.value = await work()));
  emit("changed");
}

const makeInvoice = (sats: number) =>
  add(async () => (funding.value = await manage({ type: "fund_by_invoice", sats })).entry);

const redeem = () =>
  add(async () => {
    const { id } = await manage({ type: "fund_by_token", token: token.value });
    token.value = "";
    return id;
  });
</script>

<template>
  <div v-if="funding && funding.entry === latest && !arrived" class="row wrap invoice">
    <InvoiceCode :invoice="funding.invoice" :code="funding.code" />
    <div class="stack grow">
      <strong>Pay {{ formatSats(funding.sats) }} from any Lightning wallet</strong>
      <p class="caption">You can close this. The sats arrive by themselves once the invoice is paid.</p>
      <StatusBadge :badge="{ text: 'Waiting for the payment', tone: 'busy' }" />
      <button class="text-button" @click="funding = undefined">Back</button>
    </div>
  </div>
  <template v-else>
    <SatsForm
      label="By Lightning"
      verb="Make an invoice"
      :sats="USUAL_SATS"
      :busy="adding.busy"
      @submit="makeInvoice"
    />
    <form class="field" @submit.prevent="redeem">
      <label for="cashu-token">By Cashu token</label>
      <div class="row">
        <input
          id="cashu-token"
          v-model="token"
          class="input grow"
          type="password"
          placeholder="cashuB…"
          autocomplete="off"
        />
        <button class="button" :disabled="adding.busy || !token">Redeem</button>
      </div>
    </form>
    <ProblemNote :problem="adding.problem" />
    <p v-if="arrived && !adding.problem" role="status">
      <StatusBadge
        :badge="
          arrived.sats
            ? { text: `${formatSats(arrived.sats)} added`, tone: 'good' }
            : { text: arrived.title, tone: 'warning' }
        "
      />
    </p>
  </template>
</template>

<style scoped>
.invoice {
  gap: 20px;
}

.invoice .stack.grow {
  flex-basis: 160px;
  align-items: flex-start;
  justify-items: start;
}
</style>
