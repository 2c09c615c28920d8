<script setup lang="ts">
import { X } from "@lucide/vue";
import IconButton from "../../common/components/IconButton.vue";
import { capitalize } from "../../common/format";
import { closePanel, PANEL_TABS, type PanelTab, showTab } from "../state/layout";

const { chosen } = defineProps<{ chosen: PanelTab }>();

function step(by: number) {
  const tab = PANEL_TABS.at((PANEL_TABS.indexOf(chosen) + by) % PANEL_TABS.length) ?? chosen;
  showTab(tab);
  document.getElementById(`tab-${tab}`)?.focus();
}
</script>

<template>
  <div class="row bar">
    <div class="row grow tabs" role="tablist" aria-label="Views" @keydown.left="step(-1)" @keydown.right="step(1)">
      <button
        v-for="tab in PANEL_TABS"
        :id="`tab-${tab}`"
        :key="tab"
        class="button small quiet"
        role="tab"
        aria-controls="panel-view"
        :aria-selected="tab === chosen"
        :tabindex="tab === chosen ? 0 : -1"
        @click="showTab(tab)"
      >
        {{ capitalize(tab) }}
      </button>
    </div>
    <IconButton :icon="X" label="Close the panel" @click="closePanel" />
  </div>
</template>

<style scoped>
.bar {
  flex: none;
  padding: 9px 10px;
  border-bottom: 1px solid var(--line);
}

.tabs {
  gap: 2px;
}

.button[aria-selected="true"] {
  background: var(--selected);
  color: var(--text);
}
</style>
