<script setup lang="ts">
import { Check, LoaderCircle, ShoppingBag, Zap } from "@lucide/vue";
import { computed, watch } from "vue";
import BlankState from "../../common/components/BlankState.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import QueryView from "../../common/components/QueryView.vue";
import { createQuery, createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { Offer } from "../../protocol";
import ErasableRow from "../history/ErasableRow.vue";
import OfferFacts from "../purchases/OfferFacts.vue";
import PendingPurchase from "../purchases/PendingPurchase.vue";
import { onChange } from "../state";

const all = createQuery(() => manage({ type: "purchases" }));
const buying = createTask();

const offer = computed(() => all.data?.offer);
const pending = computed(() => all.data?.purchases.filter(({ stage }) => stage.stage !== "owned") ?? []);
const owned = computed(() => all.data?.purchases.filter(({ stage }) => stage.stage === "owned") ?? []);
const offerKey = computed(() => JSON.stringify(offer.value?.media));

const buy = ({ media, price_sats }: Offer) => buying.run(() => manage({ type: "buy", media, price_sats }));
const decline = () => buying.run(() => manage({ type: "decline_offer" }));

watch(offerKey, () => (buying.problem = undefined));
void all.reload();
onChange(all.reload);
</script>

<template>
  <QueryView v-slot="{ data }" :query="all" failed-title="The purchases did not load" :rows="{ count: 2 }">
    <div v-if="!offer && !data.purchases.length" class="panel">
      <BlankState
        :icon="ShoppingBag"
        title="Nothing bought yet"
        text="Choose Buy on a peer’s priced film, song or file."
      />
    </div>
    <template v-else>
      <section v-if="offer" :key="offerKey" class="panel stack offer" aria-label="Offer">
        <OfferFacts :offer />
        <ProblemNote :problem="buying.problem" />
        <div class="row">
          <p class="grow caption">An invoice costs nothing until you pay it.</p>
          <button class="button" :disabled="buying.busy" @click="decline">Not now</button>
          <button class="button primary" :disabled="buying.busy" @click="buy(offer)">
            <LoaderCircle v-if="buying.busy" class="spin" /><Zap v-else />Show invoice
          </button>
        </div>
      </section>
      <PendingPurchase v-for="purchase in pending" :key="purchase.id" :purchase />
      <template v-if="owned.length">
        <h2 class="subheading">Owned</h2>
        <ul class="panel list" aria-label="Owned">
          <ErasableRow
            v-for="purchase in owned"
            :key="purchase.id"
            :item="{ kind: 'purchase', id: purchase.id }"
            :name="purchase.file_name"
          >
            <span class="emblem" data-tone="good"><Check /></span>
            <OfferFacts class="grow" :offer="purchase" />
          </ErasableRow>
        </ul>
      </template>
    </template>
  </QueryView>
</template>

<style scoped>
.offer {
  padding: 18px;
  border-color: var(--accent);
}
</style>
