<script setup lang="ts">
import { ShieldCheck } from "@lucide/vue";
import { useWindowFocus } from "@vueuse/core";
import { ref, watch } from "vue";
import BlankState from "../../common/components/BlankState.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import QueryView from "../../common/components/QueryView.vue";
import { createQuery, createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import SecondThought from "../parts/SecondThought.vue";
import DepartureEntry from "../privacy/DepartureEntry.vue";
import ProxyForm from "../privacy/ProxyForm.vue";

const limit = ref(10);
const asksToClear = ref(false);
const record = createQuery(() => manage({ type: "departures", limit: limit.value }));
const clearing = createTask();

async function clear() {
  asksToClear.value = false;
  await clearing.run(() => manage({ type: "clear_departures" }));
  await record.reload();
}

// Requests are made in other windows, which this one does not hear of.
watch([useWindowFocus(), limit], record.reload, { immediate: true });
</script>

<template>
  <ProxyForm />

  <div class="row subheading">
    <h2 class="grow">What left this computer</h2>
    <button v-if="record.data?.departures.length" class="text-button" @click="asksToClear = true">Clear…</button>
  </div>
  <SecondThought v-if="asksToClear" verb="Clear it" @agree="clear" @cancel="asksToClear = false">
    <strong>Clear the record?</strong> It cannot be brought back, and the recipients keep what they were sent.
  </SecondThought>
  <ProblemNote :problem="clearing.problem" />
  <QueryView v-slot="{ data }" :query="record" failed-title="The record did not load" :rows="{ count: 2 }">
    <ul v-if="data.departures.length" class="panel list" aria-label="Requests">
      <DepartureEntry v-for="departure in data.departures" :key="departure.id" :departure />
      <li v-if="data.more"><button class="text-button" @click="limit += 100">Show earlier ones</button></li>
    </ul>
    <div v-else class="panel">
      <BlankState
        :icon="ShieldCheck"
        tone="good"
        title="The record is empty"
        text="Each request to a cloud model, a download or a web search appears here, with all that it held."
      />
    </div>
    <section class="caption" aria-label="Not listed">
      <h3 class="soft">Not listed</h3>
      <ul>
        <li v-for="what in data.unlisted" :key="what">{{ what }}</li>
      </ul>
    </section>
  </QueryView>
</template>

<style scoped>
section ul {
  padding-left: 16px;
}
</style>
