<script setup lang="ts">
import { Unplug } from "@lucide/vue";
import type { ContentSource } from "../../../protocol";
import { iconOfSource, ORIGINS } from "./sources";

defineProps<{ source: ContentSource | undefined }>();
</script>

<template>
  <span v-if="source" class="row source" :data-origin="source.origin">
    <Unplug v-if="source.state === 'unreachable'" data-tone="warning" role="img" aria-label="Unreachable" />
    <component :is="iconOfSource(source)" v-else />
    <bdi class="truncate">{{ source.origin === "local" ? ORIGINS.local.label : source.name }}</bdi>
  </span>
</template>

<style scoped>
.source {
  gap: 4px;
  min-width: 0;
}

.lucide {
  width: 12px;
  height: 12px;
}

[data-tone] {
  color: var(--tone-text);
}
</style>
