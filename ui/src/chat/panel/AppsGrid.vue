<script setup lang="ts">
import { LayoutGrid, SearchX } from "@lucide/vue";
import { useInfiniteScroll, useThrottleFn } from "@vueuse/core";
import { computed, ref, useTemplateRef, watch } from "vue";
import BlankState from "../../common/components/BlankState.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import SearchField from "../../common/components/SearchField.vue";
import { createQuery } from "../../common/requests";
import { everyday } from "../../common/shell";
import LastKnown from "../parts/LastKnown.vue";
import { matcher } from "../parts/search";
import { findNode } from "../state/overview";
import { onUpdate } from "../state/updates";
import AppTileView from "./AppTileView.vue";
import PanelHeader from "./PanelHeader.vue";
import PanelProblem from "./PanelProblem.vue";

/** `node` is undefined for a chat whose node has been removed. */
const { node } = defineProps<{ node: string | undefined }>();

/** Tiles are drawn a few screens at a time. */
const BATCH = 24;

const filter = ref("");
const drawn = ref(BATCH);
const apps = createQuery(async () => {
  const card = node ? await everyday({ type: "peek", call: { tool: "apps_list", args: { node } } }) : undefined;
  return card?.kind === "apps" ? card : { apps: [], as_of: null };
});

const shown = computed(() => {
  const pattern = matcher([filter.value.trim()]);
  return (apps.data?.apps ?? []).filter(
    (app) => !pattern || [app.title, app.id, app.description, app.status.text].some((text) => pattern.test(text)),
  );
});
const summary = computed(() => {
  const running = apps.data?.apps.filter((app) => app.state === "running");
  const verb = apps.data?.as_of ? "were running" : "running";
  return apps.data?.apps.length ? `${running?.length} of ${apps.data.apps.length} ${verb} on ${node}` : node;
});

watch(filter, () => (drawn.value = BATCH));
useInfiniteScroll(useTemplateRef("grid"), () => void (drawn.value += BATCH), {
  distance: 600,
  canLoadMore: () => drawn.value < shown.value.length,
});

const reloadSoon = useThrottleFn(apps.reload, 200, true);
watch(() => findNode(node ?? null)?.link, apps.reload, { immediate: true });
onUpdate((update) => {
  if (update.type === "refresh" || (update.type === "apps" && update.node === node)) void reloadSoon();
});
</script>

<template>
  <PanelHeader title="Apps" :detail="summary" />
  <LastKnown v-if="apps.data?.as_of" class="inset" :at="apps.data.as_of" />
  <BlankState
    v-if="!node"
    :icon="LayoutGrid"
    title="This chat has no node"
    text="Start a new chat to see a node’s apps."
  />
  <PanelProblem
    v-else-if="apps.problem"
    title="The apps did not load"
    category="apps"
    :node
    :problem="apps.problem"
    @retry="apps.reload"
  />
  <LoadingRows v-else-if="!apps.data" class="inset" :count="4" :height="96" />
  <BlankState
    v-else-if="!apps.data.apps.length"
    :icon="LayoutGrid"
    title="No apps yet"
    :text="`Whatever you install on ${node} will appear here.`"
  />
  <template v-else>
    <SearchField v-model="filter" class="inset" label="Filter apps" />
    <ul
      v-if="shown.length"
      ref="grid"
      class="scrolling"
      :class="{ stale: apps.data.as_of }"
      aria-label="Apps"
      :tabindex="apps.data.as_of ? 0 : undefined"
    >
      <AppTileView v-for="app in shown.slice(0, drawn)" :key="app.id" v-memo="[JSON.stringify(app)]" :app :node />
    </ul>
    <BlankState v-else :icon="SearchX" title="No app matches" text="Try a name, or a state such as “stopped”." />
  </template>
</template>

<style scoped>
.last-known {
  border-radius: var(--radius-control);
}

.stale > li {
  filter: grayscale(1);
}

ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(168px, 1fr));
  gap: 10px;
}
</style>
