<script setup lang="ts">
import ModelText from "../conversation/ModelText.vue";
import { act } from "../state/actions";
import CardHeader from "./CardHeader.vue";
import type { CardOf } from "./kinds";

const { card } = defineProps<{ card: CardOf<"manual"> }>();

function openPage(address: string) {
  const page = address.startsWith("#") ? card.page + address : address.replace(".md", "");
  return act({ kind: "call", call: { tool: "help_read", args: { page } } });
}
</script>

<template>
  <CardHeader :card />
  <div class="page" tabindex="0" role="region" :aria-label="card.title">
    <ModelText :text="card.markdown" :open-page />
  </div>
</template>

<style scoped>
.page {
  max-height: 52vh;
  padding: 14px 16px;
  overflow-y: auto;
  border-top: 1px solid var(--line);
  outline-offset: -2px;
}

.page :deep(td) {
  vertical-align: top;
}
</style>
