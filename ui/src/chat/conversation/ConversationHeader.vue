<script setup lang="ts">
import { LayoutGrid, PanelLeft } from "@lucide/vue";
import { defineAsyncComponent } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import { LINK_BADGES } from "../../common/nodes";
import { chatNode, conversation } from "../state/conversation";
import { panel, sidebarOpen, togglePanel, toggleSidebar } from "../state/layout";
import { modelStatus } from "../state/overview";
import TemporaryToggle from "./TemporaryToggle.vue";

const ModelPicker = defineAsyncComponent(() => import("./ModelPicker.vue"));
</script>

<template>
  <header class="row">
    <IconButton
      :icon="PanelLeft"
      :label="sidebarOpen ? 'Hide the sidebar' : 'Show the sidebar'"
      @click="toggleSidebar"
    />
    <h2 class="truncate">{{ conversation.chat?.title ?? "New chat" }}</h2>
    <span v-if="chatNode" class="row caption node" :title="LINK_BADGES[chatNode.link].text">
      <span class="dot" :data-tone="LINK_BADGES[chatNode.link].tone" />
      <span class="truncate">{{ chatNode.name }}</span>
    </span>
    <ModelPicker v-if="(modelStatus.data?.chain.length ?? 0) > 1 && conversation.chat?.kind !== 'terminal'" />
    <span class="gap" />
    <TemporaryToggle />
    <button class="button small quiet" :aria-expanded="!!panel" @click="togglePanel">
      <LayoutGrid />{{ panel ? "Hide" : "Apps" }}
    </button>
  </header>
</template>

<style scoped>
header {
  flex: none;
  height: var(--bar-height);
  padding: 0 14px 0 12px;
}

.node {
  flex: none;
  gap: 6px;
  max-width: 30%;
  padding: 1px 9px;
  border: 1px solid var(--line);
  border-radius: 12px;
  font-size: 12px;
}

.gap {
  margin-left: auto;
}

.button[aria-expanded="true"] {
  background: var(--selected);
  color: var(--text);
}
</style>
