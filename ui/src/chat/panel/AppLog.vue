<script setup lang="ts">
import { RefreshCw } from "@lucide/vue";
import IconButton from "../../common/components/IconButton.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import { createQuery } from "../../common/requests";
import { everyday } from "../../common/shell";
import LogViewer from "../parts/LogViewer.vue";
import { onUpdate } from "../state/updates";
import PanelHeader from "./PanelHeader.vue";
import PanelProblem from "./PanelProblem.vue";

const { node, app } = defineProps<{ node: string; app: string; title: string }>();
defineEmits<{ back: [] }>();

const LINES = 2000;

const log = createQuery(async () => {
  const card = await everyday({ type: "peek", call: { tool: "app_logs", args: { node, app, lines: LINES } } });
  return card.kind === "log" ? card.lines : [];
});

void log.reload();
onUpdate(({ type }) => type === "refresh" && log.reload());
</script>

<template>
  <PanelHeader :title :detail="node" back="Back to apps" @back="$emit('back')">
    <IconButton :icon="RefreshCw" label="Refresh the log" :aria-busy="log.loading" @click="log.reload" />
  </PanelHeader>
  <PanelProblem
    v-if="log.problem"
    title="The log did not load"
    category="apps"
    :node
    :problem="log.problem"
    @retry="log.reload"
  />
  <LogViewer v-else-if="log.data" class="grow" :lines="log.data" :app :node autofocus />
  <LoadingRows v-else class="loading" :count="8" :height="14" />
</template>

<style scoped>
.loading {
  margin: 8px 16px;
}

[aria-busy="true"] {
  color: var(--accent-text);
}
</style>
