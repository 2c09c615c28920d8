<script setup lang="ts">
import { Maximize2 } from "@lucide/vue";
import LogViewer from "../parts/LogViewer.vue";
import { panel } from "../state/layout";
import CardHeader from "./CardHeader.vue";
import type { CardOf } from "./kinds";

defineProps<{ card: CardOf<"log"> }>();
</script>

<template>
  <CardHeader :card>
    <button
      v-if="card.node"
      class="button small quiet expand"
      @click="panel = { kind: 'log', node: card.node, app: card.app, title: card.title }"
    >
      <Maximize2 />Expand
    </button>
  </CardHeader>
  <LogViewer class="log" :lines="card.lines" :app="card.app" :node="card.node" />
</template>

<style scoped>
.expand {
  margin-right: -6px;
}

.log {
  max-height: 290px;
}
</style>
