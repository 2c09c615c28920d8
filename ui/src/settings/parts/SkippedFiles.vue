<script setup lang="ts">
import CoreText from "../../common/components/CoreText.vue";
import { plural } from "../../common/format";
import type { SkippedFile } from "../../protocol";

defineProps<{ files: SkippedFile[]; more: number; how: string }>();
</script>

<template>
  <details v-if="files.length" class="caption">
    <summary>{{ plural(files.length + more, "file") }} {{ how }}</summary>
    <ul tabindex="0" :aria-label="`Files ${how}`">
      <li v-for="({ path, reason }, index) in files" :key="index">
        <bdi class="name">{{ path }}</bdi> · <CoreText :text="reason" />
      </li>
      <li v-if="more">and {{ more }} more</li>
    </ul>
  </details>
</template>

<style scoped>
summary {
  width: fit-content;
  cursor: pointer;
}

ul {
  max-height: 160px;
  margin-top: 4px;
  padding: 0 0 0 14px;
  overflow-y: auto;
  overflow-wrap: anywhere;
  list-style: none;
}

.name {
  color: var(--text);
}
</style>
