<script setup lang="ts">
// Where a song or an album is, in the room of one letter.

import { Unplug } from "@lucide/vue";
import { NODE_ICONS } from "../../../common/nodes";
import { findNode } from "../../state/overview";

defineProps<{ node: string; available: boolean }>();
</script>

<template>
  <span class="row" role="img" :title="available ? `On ${node}` : `Out of reach on ${node}`">
    <component :is="available ? NODE_ICONS[findNode(node)?.kind ?? 'archipelago'] : Unplug" />
  </span>
</template>

<style scoped>
.lucide {
  width: 12px;
  height: 12px;
}
</style>
