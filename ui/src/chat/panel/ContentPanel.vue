<script setup lang="ts">
import { computed, watch } from "vue";
import { chatNode } from "../state/conversation";
import { closePanel, type PanelView, showApps } from "../state/layout";
import { findNode } from "../state/overview";
import AppLog from "./AppLog.vue";
import AppsGrid from "./AppsGrid.vue";

const { view } = defineProps<{ view: PanelView }>();

const node = computed(() => (view.node ? findNode(view.node) : chatNode.value)?.name);

// Buttons here act in the open chat, so the panel follows it to another node.
watch(
  () => chatNode.value?.name,
  () => showApps(),
);
</script>

<template>
  <aside aria-label="Content panel" @keydown.esc.stop="view.kind === 'log' ? showApps(view.node) : closePanel()">
    <AppLog
      v-if="view.kind === 'log'"
      :key="`${view.node}/${view.app}`"
      :node="view.node"
      :app="view.app"
      :title="view.title"
    />
    <KeepAlive :max="1">
      <AppsGrid v-if="view.kind === 'apps'" :key="node" :node />
    </KeepAlive>
  </aside>
</template>

<style scoped>
aside {
  display: flex;
  flex: none;
  flex-direction: column;
  width: clamp(380px, 37%, 760px);
  margin: 8px 8px 8px 0;
  overflow: hidden;
  border: 1px solid var(--line);
  border-radius: var(--radius-large);
  background: var(--side);
}
</style>
