<script setup lang="ts">
import { RotateCw, SearchX, WifiOff } from "@lucide/vue";
import { computed, ref } from "vue";
import BlankState from "../../common/components/BlankState.vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { formatTime } from "../../common/format";
import { createTask } from "../../common/requests";
import type { RoutstrChange, RoutstrStatus } from "../../protocol";
import AddLine from "../parts/AddLine.vue";
import ProviderRow from "./ProviderRow.vue";

const { status, change } = defineProps<{
  status: RoutstrStatus;
  searching: boolean;
  change: (change: RoutstrChange) => Promise<void>;
}>();
defineEmits<{ search: [] }>();

const AT_FIRST = 5;

const changing = createTask();
const showsAll = ref(false);
const typed = ref("");
const shown = computed(() => (showsAll.value ? status.providers : status.providers.slice(0, AT_FIRST)));
const isOffline = computed(() => status.relay_problems.length === status.settings.relays.length);
const models = computed(() => {
  const usable = status.providers.filter(({ review, pinned }) => pinned || review === "good");
  const ids = usable.flatMap(({ models }) => models.map(({ id }) => id));
  return [...new Set([...ids, status.settings.model ?? []].flat())].sort();
});

const apply = (wanted: RoutstrChange) => changing.run(() => change(wanted));

function chooseModel({ target }: Event) {
  if (target instanceof HTMLSelectElement) void apply({ change: "model", model: target.value || null });
}

async function pinTyped() {
  if (await apply({ change: "pin", address: typed.value, typed: true })) typed.value = "";
}
</script>

<template>
  <div class="row subheading">
    <h2 class="grow">Providers</h2>
    <span v-if="searching" class="caption" role="status">Asking the relays…</span>
    <span v-else-if="status.searched_at && shown.length" class="caption"
      >Prices as of {{ formatTime(status.searched_at) }}</span
    >
    <button class="button small" :disabled="searching" @click="$emit('search')"><RotateCw />Refresh</button>
  </div>
  <CalloutBox v-if="status.relay_problems.length && (shown.length || !isOffline)" tone="warning">
    {{ status.relay_problems.join(" ") }}
  </CalloutBox>

  <div v-if="shown.length" class="panel">
    <table aria-label="Providers">
      <thead>
        <tr class="caption">
          <th scope="col">Provider</th>
          <th scope="col" class="model">
            <select
              class="caption chooser"
              aria-label="Model"
              :value="status.settings.model ?? ''"
              @change="chooseModel"
            >
              <option value="">Cheapest with tools</option>
              <option v-for="id in models" :key="id" :value="id">{{ id }}</option>
            </select>
          </th>
          <th scope="col" class="price">A question</th>
          <td class="pin" />
        </tr>
      </thead>
      <ProviderRow
        v-for="(provider, index) in shown"
        :key="provider.address"
        :provider
        :first="!index && !provider.obstacle"
        @change="apply"
      />
    </table>
    <button v-if="shown.length < status.providers.length" class="text-button more" @click="showsAll = true">
      Show all {{ status.providers.length }}
    </button>
  </div>
  <LoadingRows v-else-if="searching" :count="3" :height="56" />
  <div v-else-if="status.searched_at" class="panel">
    <BlankState
      v-if="isOffline"
      :icon="WifiOff"
      tone="warning"
      title="No relay answered"
      :text="status.relay_problems.join(' ')"
    />
    <BlankState v-else :icon="SearchX" title="No providers" text="Try other relays, or pin one that you know." />
  </div>

  <AddLine
    v-model="typed"
    label="Provider address"
    placeholder="Pin a provider by its address: https://…"
    verb="Pin"
    @add="pinTyped"
  />
  <ProblemNote :problem="changing.problem" />
  <p class="caption">Only a reviewed or pinned provider is ever paid: the pinned first, then the cheapest.</p>
</template>

<style scoped>
table {
  width: 100%;
  border-collapse: collapse;
  table-layout: fixed;
}

th {
  padding: 8px 0 8px 16px;
  font-weight: 500;
  text-align: left;
}

.model {
  width: 36%;
  padding-left: 8px;
}

select {
  width: 100%;
  height: 28px;
  padding-left: 7px;
  border: 1px solid var(--line-strong);
  border-radius: 8px;
  background-color: transparent;
}

.price {
  width: 86px;
  padding-left: 0;
  text-align: right;
}

.pin {
  width: 50px;
}

.more {
  margin: 4px 16px 12px;
  font-size: 13px;
}
</style>
