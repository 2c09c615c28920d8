<script setup lang="ts">
import { LoaderCircle } from "@lucide/vue";
import { useSecondHand } from "../../common/clock";
import CalloutBox from "../../common/components/CalloutBox.vue";
import CoreText from "../../common/components/CoreText.vue";
import InvoiceCode from "../../common/components/InvoiceCode.vue";
import ReceivedBar from "../../common/components/ReceivedBar.vue";
import { formatClock } from "../../common/format";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { Purchase } from "../../protocol";
import OfferFacts from "./OfferFacts.vue";

const { purchase } = defineProps<{ purchase: Purchase }>();

const now = useSecondHand(() => purchase.stage.stage === "unpaid");
const cancelling = createTask();

const retry = () => cancelling.run(() => manage({ type: "retry_purchase", id: purchase.id }));
const cancel = (force: boolean) => cancelling.run(() => manage({ type: "cancel_purchase", id: purchase.id, force }));
</script>

<template>
  <section class="panel row purchase" :data-stage="purchase.stage.stage" :aria-label="purchase.file_name">
    <InvoiceCode
      v-if="purchase.stage.stage === 'unpaid'"
      :invoice="purchase.stage.invoice"
      :code="purchase.stage.code"
    />
    <div class="grow stack">
      <OfferFacts :offer="purchase" />
      <template v-if="purchase.stage.stage === 'unpaid'">
        <p class="soft">
          Pay this invoice from any Lightning wallet. Skerry has checked its amount against the price, and fetches the
          file as soon as the seller sees the payment.
        </p>
        <p class="row caption numeric">
          <LoaderCircle class="spin" />Waiting for payment. Expires&nbsp;in&nbsp;{{
            formatClock(purchase.stage.expires_at - now)
          }}
        </p>
      </template>
      <div v-else-if="purchase.stage.stage === 'fetching'">
        <p role="status">Paid. Fetching the file…</p>
        <ReceivedBar :progress="purchase.stage.progress" label="Fetching" />
      </div>
      <p v-else-if="purchase.stage.stage === 'lapsed'" class="soft" role="status">
        The invoice has lapsed, and the seller has seen no payment. Do not pay it now.
      </p>
      <p v-else class="row caption"><LoaderCircle class="spin" />Asking the seller…</p>

      <CalloutBox v-if="purchase.problem" tone="warning">
        <CoreText :text="purchase.problem.message" /> Skerry keeps trying. If you have paid, do not pay again.
      </CalloutBox>
      <CalloutBox v-if="cancelling.problem && cancelling.problem.code !== 'busy'" tone="bad">
        <CoreText :text="cancelling.problem.message" /> Giving up loses anything that was paid.
        <template #action><button class="button small" @click="cancel(true)">Give up anyway</button></template>
      </CalloutBox>
      <div v-if="purchase.problem || purchase.stage.stage !== 'fetching'" class="row form-buttons">
        <button v-if="purchase.problem || purchase.stage.stage === 'lapsed'" class="button" @click="retry">
          Check again
        </button>
        <button class="button" :disabled="cancelling.busy" @click="cancel(false)">
          {{ purchase.stage.stage === "lapsed" ? "Remove" : "Cancel" }}
        </button>
      </div>
    </div>
  </section>
</template>

<style scoped>
.purchase {
  flex-wrap: wrap;
  align-items: stretch;
  justify-content: center;
  gap: 20px;
  padding: 18px;
}

.purchase > .stack {
  flex-basis: 220px;
  align-content: start;
}
</style>
