<script setup lang="ts">
import { computed, nextTick, watch } from "vue";
import { chatNode } from "../state/conversation";
import { closePanel, type PanelView, showApps } from "../state/layout";
import AppLog from "./AppLog.vue";
import AppsGrid from "./AppsGrid.vue";

const { view } = defineProps<{ view: PanelView }>();

const node = computed(() => view.node ?? chatNode.value?.name);
let logOpener: Element | null = null;

async function back() {
  if (view.kind !== "log") return closePanel();
  showApps(view.node);
  await nextTick();
  if (logOpener instanceof HTMLElement) logOpener.focus();
}

watch(
  () => view.kind,
  (kind) => kind === "log" && (logOpener = document.activeElement),
  { immediate: true },
);

// Buttons here act in the open chat, so the panel follows it to another node.
watch(
  () => chatNode.value?.name,
  () => showApps(),
);
</script>

<template>
  <aside aria-label="Content panel" @keydown.esc.stop="back">
    <AppLog
      v-if="view.kind === 'log'"
      :key="`${view.node}/${view.app}`"
      :node="view.node"
      :app="view.app"
      :title="view.title"
      @back="back"
    />
    <!-- Kept under a log, so that the filter and the scroll position are there on the way back. -->
    <div v-show="view.kind === 'apps'" class="kept"><AppsGrid :key="node" :node /></div>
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

.kept {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}
</style>
