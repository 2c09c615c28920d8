<script setup lang="ts">
import StatusBadge from "../../../common/components/StatusBadge.vue";

/** With no `when`, it is an edit that is not saved yet. */
defineProps<{ title: string; text: string; when?: string }>();

const PREVIEW_LENGTH = 160;
</script>

<template>
  <button class="panel note">
    <span class="row">
      <strong class="grow truncate" dir="auto">{{ title }}</strong>
      <time v-if="when" class="caption">{{ when }}</time>
      <StatusBadge v-else :badge="{ text: 'Not saved', tone: 'warning' }" />
    </span>
    <span class="truncate caption" dir="auto">{{ text.slice(0, PREVIEW_LENGTH) || "No text" }}</span>
  </button>
</template>

<style scoped>
.note {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 2px;
  width: 100%;
  margin-bottom: 8px;
  padding: 10px 14px;
  outline-offset: -2px;
  font-size: 13.5px;
}

.note:hover {
  background: var(--hover);
}
</style>
