<script setup lang="ts">
import CopyButton from "../../common/components/CopyButton.vue";
import CardHeader from "./CardHeader.vue";
import type { CardOf } from "./kinds";

defineProps<{ card: CardOf<"text" | "document"> }>();
</script>

<template>
  <CardHeader :card><CopyButton v-if="card.text" class="copy" :text="card.text" label="Copy the text" /></CardHeader>
  <pre v-if="card.text.trim()" class="plain-text" dir="auto" tabindex="0" role="region" :aria-label="card.title">{{
    card.text
  }}</pre>
  <p v-else class="caption">It is empty.</p>
</template>

<style scoped>
.copy {
  margin-right: -6px;
}

pre {
  max-height: 300px;
  padding: 12px 16px;
  overflow-y: auto;
  border-top: 1px solid var(--line);
  outline-offset: -2px;
  background: var(--sunken);
  line-height: 1.6;
  tab-size: 4;
}

p {
  padding: 0 16px 14px;
}
</style>
