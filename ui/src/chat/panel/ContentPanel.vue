<script setup lang="ts">
import { computed, defineAsyncComponent, nextTick, watch } from "vue";
import { chatNode } from "../state/conversation";
import { closePanel, type PanelView, panelWide, showApps } from "../state/layout";
import AppLog from "./AppLog.vue";
import AppsGrid from "./AppsGrid.vue";
import PanelTabs from "./PanelTabs.vue";

const { view } = defineProps<{ view: PanelView }>();

const NodesOverview = defineAsyncComponent(() => import("./nodes/NodesOverview.vue"));
const NotesView = defineAsyncComponent(() => import("./notes/NotesView.vue"));
const ActivityLog = defineAsyncComponent(() => import("./activity/ActivityLog.vue"));
const ContentGrid = defineAsyncComponent(() => import("./content/ContentGrid.vue"));
const MusicView = defineAsyncComponent(() => import("./music/MusicView.vue"));
const FilesView = defineAsyncComponent(() => import("./files/FilesView.vue"));
const NewsView = defineAsyncComponent(() => import("./news/NewsView.vue"));

const search = computed(() => (view.kind === "log" ? undefined : view.search));
const node = computed(() => view.node ?? chatNode.value?.name);
const tab = computed(() => (view.kind === "log" ? "apps" : view.kind));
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
  () => tab.value === "apps" && showApps(),
);
</script>

<template>
  <aside aria-label="Content panel" :class="{ wide: panelWide }" @keydown.esc.stop="back">
    <PanelTabs :chosen="tab" />
    <div id="panel-view" class="view" role="tabpanel" :aria-labelledby="`tab-${tab}`">
      <AppLog
        v-if="view.kind === 'log'"
        :key="`${view.node}/${view.app}`"
        :node="view.node"
        :app="view.app"
        :title="view.title"
        @back="back"
      />
      <!-- Kept under a log, so that the filter and the scroll position are there on the way back. -->
      <div v-if="tab === 'apps'" v-show="view.kind === 'apps'" class="view"><AppsGrid :key="node" :node /></div>
      <NodesOverview v-else-if="tab === 'nodes'" />
      <NotesView v-else-if="tab === 'notes'" :key="node" :node />
      <ActivityLog v-else-if="tab === 'activity'" />
      <MusicView v-else-if="tab === 'music'" :search />
      <FilesView v-else-if="tab === 'files'" :node :search />
      <NewsView v-else-if="tab === 'news'" :key="node" :node />
      <ContentGrid v-else :key="tab" :grid="tab" :search />
    </div>
  </aside>
</template>

<style scoped>
aside {
  display: flex;
  flex: none;
  flex-direction: row-reverse;
  width: clamp(424px, 42.5%, 900px);
  margin: 8px 8px 8px 0;
  overflow: hidden;
  border: 1px solid var(--line);
  border-radius: var(--radius-large);
  background: var(--side);
}

.wide {
  flex: 1;
  margin-left: 8px;
}

.view {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
  min-height: 0;
}

/* What every view's scrolling list shares. The scroll bar takes the right margin's last 10 pixels. */
.view :deep(.scrolling) {
  min-height: 0;
  padding: 0 4px 14px 14px;
  overflow-y: scroll;
  outline-offset: -2px;
  list-style: none;
}

/* Hidden rather than removed, so that the scroll position is there on the way back. */
.view:has(> .detail-page) > :deep(:not(:last-child)) {
  visibility: hidden;
}

.view :deep(.inset) {
  flex: none;
  margin: 0 14px 12px;
}
</style>
