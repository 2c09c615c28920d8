<script setup lang="ts">
import { Plus, RefreshCw } from "@lucide/vue";
import { useDocumentVisibility, useIntervalFn } from "@vueuse/core";
import { computed, ref } from "vue";
import IconButton from "../../../common/components/IconButton.vue";
import QueryView from "../../../common/components/QueryView.vue";
import { plural } from "../../../common/format";
import { showSettings } from "../../state/actions";
import { nodes, overview } from "../../state/overview";
import PanelHeader from "../PanelHeader.vue";
import NodeTile from "./NodeTile.vue";

const REFRESH_EVERY = 30_000;

const round = ref(0);
const visibility = useDocumentVisibility();
useIntervalFn(() => visibility.value === "visible" && (round.value += 1), REFRESH_EVERY);

const ordered = computed(() =>
  nodes.value.toSorted((a, b) => Number(a.kind === "this_computer") - Number(b.kind === "this_computer")),
);
</script>

<template>
  <PanelHeader title="Nodes" :detail="overview.data && plural(nodes.length, 'node')">
    <IconButton :icon="RefreshCw" label="Refresh all nodes" @click="round += 1" />
    <button class="button small" @click="showSettings('nodes')"><Plus />Add a node</button>
  </PanelHeader>
  <QueryView :query="overview" failed-title="The nodes did not load" :rows="{ class: 'inset', height: 130 }">
    <ul class="scrolling" aria-label="Nodes">
      <NodeTile v-for="node in ordered" :key="node.name" :node :round />
    </ul>
  </QueryView>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(290px, 1fr));
  grid-auto-rows: max-content;
  gap: 10px;
}
</style>
