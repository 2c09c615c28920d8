<script setup lang="ts">
import { ArrowLeft, ArrowRight, History } from "@lucide/vue";
import { computed, ref, watch } from "vue";
import BlankState from "../../../common/components/BlankState.vue";
import IconButton from "../../../common/components/IconButton.vue";
import QueryView from "../../../common/components/QueryView.vue";
import { formatDay } from "../../../common/format";
import { createQuery } from "../../../common/requests";
import { everyday } from "../../../common/shell";
import { onUpdate } from "../../state/updates";
import PanelHeader from "../PanelHeader.vue";
import ActivityEntry from "./ActivityEntry.vue";

const PAGE = 50;

/** The last entry of each page before this one. One page is held, and so one is read again when grants change. */
const passed = ref<number[]>([]);
const page = createQuery(async () => {
  const before = passed.value.at(-1) ?? null;
  const entries = await everyday({ type: "activity", before, limit: PAGE + 1 });
  return { before, entries: entries.slice(0, PAGE), next: entries.length > PAGE ? entries[PAGE - 1]?.id : undefined };
});

const rows = computed(() => {
  const entries = page.data?.entries ?? [];
  const days = entries.map(({ at }) => formatDay(at, Date.now()));
  return entries.map((entry, index) => ({ entry, day: days[index] === days[index - 1] ? undefined : days[index] }));
});

function older() {
  const next = page.data?.next;
  if (next !== undefined && !passed.value.includes(next)) passed.value.push(next);
}

watch(() => passed.value.length, page.reload, { immediate: true });
onUpdate(({ type }) => (type === "activity" || type === "refresh") && page.reload());
</script>

<template>
  <PanelHeader title="Activity" detail="Every change asked for, on all nodes">
    <template v-if="passed.length || page.data?.next !== undefined">
      <IconButton :icon="ArrowLeft" label="Newer entries" :disabled="!passed.length" @click="passed.pop()" />
      <span class="caption numeric">Page {{ passed.length + 1 }}</span>
      <IconButton :icon="ArrowRight" label="Older entries" :disabled="page.data?.next === undefined" @click="older" />
    </template>
  </PanelHeader>
  <QueryView
    v-slot="{ data }"
    :query="page"
    failed-title="The activity did not load"
    :rows="{ class: 'inset', count: 4, height: 72 }"
  >
    <BlankState
      v-if="!rows.length"
      :icon="History"
      title="Nothing has been changed"
      text="Each restart, install or setting will be listed here, with who asked and how it went."
    />
    <div v-else :key="data.before ?? 0" class="stack scrolling" role="region" aria-label="Activity" tabindex="0">
      <template v-for="{ entry, day } in rows" :key="entry.id">
        <h2 v-if="day" class="caption">{{ day }}</h2>
        <ActivityEntry :entry />
      </template>
    </div>
  </QueryView>
</template>

<style scoped>
.scrolling {
  gap: 8px;
}

h2 {
  padding: 2px 4px 0;
  font-weight: 500;
}
</style>
