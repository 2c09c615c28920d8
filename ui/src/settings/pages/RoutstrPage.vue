<script setup lang="ts">
import { Coins } from "@lucide/vue";
import { computed, watch } from "vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createQuery, createTask } from "../../common/requests";
import { formatRoughMsat } from "../../common/sats";
import { manage } from "../../common/shell";
import type { RoutstrChange } from "../../protocol";
import OnOff from "../parts/OnOff.vue";
import ProviderTable from "../routstr/ProviderTable.vue";
import RoutstrSources from "../routstr/RoutstrSources.vue";
import { onChange } from "../state";
import WalletSection from "../wallet/WalletSection.vue";

const status = createQuery(() => manage({ type: "routstr" }));
const search = createQuery(async () => {
  await manage({ type: "find_providers" });
  await status.reload();
});
const switching = createTask();

const summary = computed(() => {
  if (!status.data?.on)
    return { title: "Routstr is off", text: "Once on, it asks relays for providers. Only a budget lets it spend." };
  const first = status.data.providers.find(({ obstacle }) => !obstacle);
  if (!first?.choice) return { title: "Routstr is on", text: "It answers once it has a provider, ecash and a budget." };
  return {
    title: `About ${formatRoughMsat(first.choice.question_msat)} a question`,
    text: `${first.choice.id} at ${first.name}, for a question that takes one look-up.`,
  };
});

async function change(change: RoutstrChange) {
  await manage({ type: "change_routstr", change });
  await status.reload();
}

// New relays, reviewers or pins leave the core with no search that fits them.
watch(
  () => status.data?.on && status.data.searched_at === null && JSON.stringify(status.data.settings),
  (unsearched) => unsearched && search.reload(),
);
void status.reload();
onChange(status.reload);
</script>

<template>
  <ProblemNote :problem="status.problem" />
  <template v-if="status.data">
    <div class="panel row padded">
      <span class="emblem" :data-tone="status.data.on ? 'accent' : 'neutral'"><Coins /></span>
      <div class="grow" role="status">
        <h2>{{ summary.title }}</h2>
        <p class="caption">{{ summary.text }}</p>
      </div>
      <OnOff
        label="Routstr"
        :on="status.data.on"
        @change="(on) => switching.run(() => change({ change: 'switch', on }))"
      />
    </div>
    <ProblemNote :problem="switching.problem ?? search.problem" />
    <ProviderTable
      v-if="status.data.on"
      :status="status.data"
      :searching="search.loading"
      :change
      @search="search.reload"
    />
    <WalletSection />
    <RoutstrSources :settings="status.data.settings" :change />
  </template>
  <LoadingRows v-else-if="!status.problem" :count="1" :height="68" />
</template>
