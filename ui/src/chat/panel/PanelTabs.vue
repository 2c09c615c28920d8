<script setup lang="ts">
import {
  Clapperboard,
  FolderOpen,
  History,
  Images,
  LayoutGrid,
  Maximize2,
  Minimize2,
  Music,
  Newspaper,
  NotebookPen,
  Podcast,
  Server,
  X,
} from "@lucide/vue";
import { useMediaQuery } from "@vueuse/core";
import type { Component } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import { capitalize } from "../../common/format";
import { closePanel, PANEL_TABS, type PanelTab, panelWide, showTab } from "../state/layout";

const { chosen } = defineProps<{ chosen: PanelTab }>();

const ICONS: Record<PanelTab, Component> = {
  apps: LayoutGrid,
  nodes: Server,
  notes: NotebookPen,
  activity: History,
  films: Clapperboard,
  music: Music,
  podcasts: Podcast,
  images: Images,
  files: FolderOpen,
  news: Newspaper,
};

const iconsOnly = useMediaQuery("(width < 1080px) or (height < 660px)");

function step(by: number) {
  const tab = PANEL_TABS.at((PANEL_TABS.indexOf(chosen) + by) % PANEL_TABS.length) ?? chosen;
  showTab(tab);
  document.getElementById(`tab-${tab}`)?.focus();
}
</script>

<template>
  <div class="rail">
    <IconButton :icon="X" label="Close the panel" @click="closePanel" />
    <div
      class="tabs"
      role="tablist"
      aria-label="Views"
      aria-orientation="vertical"
      @keydown.up.prevent="step(-1)"
      @keydown.down.prevent="step(1)"
    >
      <template v-for="tab in PANEL_TABS" :key="tab">
        <hr v-if="tab === 'films'" aria-hidden="true" />
        <button
          :id="`tab-${tab}`"
          role="tab"
          aria-controls="panel-view"
          :aria-label="capitalize(tab)"
          :aria-selected="tab === chosen"
          :tabindex="tab === chosen ? 0 : -1"
          :title="iconsOnly ? capitalize(tab) : undefined"
          @click="showTab(tab)"
        >
          <component :is="ICONS[tab]" /><span v-if="!iconsOnly">{{ capitalize(tab) }}</span>
        </button>
      </template>
    </div>
    <IconButton
      :icon="panelWide ? Minimize2 : Maximize2"
      :label="panelWide ? 'Show the conversation again' : 'Widen the panel'"
      @click="panelWide = !panelWide"
    />
  </div>
</template>

<style scoped>
.rail,
.tabs,
[role="tab"] {
  display: flex;
  flex-direction: column;
  align-items: center;
}

.rail {
  flex: none;
  gap: 6px;
  padding: 8px 5px;
  border-left: 1px solid var(--line);
}

.tabs {
  flex: 1;
  gap: 2px;
  min-height: 0;
}

[role="tab"] {
  flex: 0 1 50px;
  justify-content: center;
  gap: 4px;
  width: 54px;
  min-height: 0;
  border-radius: 12px;
  outline-offset: -2px;
  color: var(--text-faint);
  font-size: 10.5px;
  font-weight: 500;
  line-height: 1.1;
}

[role="tab"] .lucide {
  width: 18px;
  height: 18px;
}

[role="tab"]:hover {
  background: var(--hover);
  color: var(--text);
}

[role="tab"][aria-selected="true"] {
  background: var(--selected);
  color: var(--text);
}

[aria-selected="true"] .lucide {
  color: var(--accent-text);
}

hr {
  width: 24px;
  margin: 5px 0;
  border: 0;
  border-top: 1px solid var(--line-strong);
}

[role="tab"]:not(:has(span)) {
  flex-basis: 36px;
  width: 36px;
  border-radius: 10px;
}
</style>
