<script setup lang="ts">
import { ChevronsUpDown, LayoutGrid, Plus, Server } from "@lucide/vue";
import { computed, ref, useTemplateRef } from "vue";
import { LINK_BADGES, NODE_ICONS } from "../../common/nodes";
import { type MenuItem, PopupMenu } from "../parts/menu";
import { showSettings, switchNode } from "../state/actions";
import { chatNode } from "../state/conversation";
import { showTab } from "../state/layout";
import { currentNode, nodes } from "../state/overview";

const open = ref(false);
const button = useTemplateRef("button");

const link = computed(() => LINK_BADGES[currentNode.value?.link ?? "unknown"]);
const items = computed((): MenuItem[] => [
  ...nodes.value.map((node) => ({
    label: node.name,
    icon: NODE_ICONS[node.kind],
    badge: LINK_BADGES[node.link],
    checked: node.current,
    run: () => (node.current && node === chatNode.value) || switchNode(node.name),
  })),
  { label: "All nodes at a glance", icon: LayoutGrid, apart: true, run: () => showTab("nodes") },
  { label: "Add a node", icon: Plus, run: () => showSettings("nodes") },
]);
</script>

<template>
  <button ref="button" class="nav-item switcher" aria-haspopup="menu" :aria-expanded="open" @click="open = true">
    <span class="emblem" data-tone="accent"
      ><component :is="currentNode ? NODE_ICONS[currentNode.kind] : Server"
    /></span>
    <span class="grow">
      <strong class="truncate">{{ currentNode?.name ?? "Skerry" }}</strong>
      <span class="row caption"><span class="dot" :data-tone="link.tone" />{{ link.text }}</span>
    </span>
    <ChevronsUpDown role="img" aria-label="Switch node" />
  </button>
  <PopupMenu v-if="open && button" label="Nodes" :anchor="button" :items :width="300" @close="open = false" />
</template>

<style scoped>
.switcher {
  padding: 6px 8px 6px 6px;
  border-radius: 14px;
  line-height: 1.35;
}

strong {
  display: block;
  color: var(--text);
}

.caption {
  gap: 6px;
  font-size: 12px;
}
</style>
