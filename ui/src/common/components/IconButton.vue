<script setup lang="ts">
import type { Component } from "vue";

defineProps<{ icon: Component; label: string }>();
</script>

<template>
  <button type="button" class="icon-button" :aria-label="label" :title="label">
    <component :is="icon" />
  </button>
</template>

<style scoped>
.icon-button {
  display: inline-grid;
  flex: none;
  place-items: center;
  width: 30px;
  height: 30px;
  border-radius: 9px;
  outline-offset: -2px;
  color: var(--text-faint);
}

.icon-button:hover:enabled,
.icon-button[aria-pressed="true"] {
  background: var(--selected);
  color: var(--text);
}

.icon-button:disabled {
  opacity: 0.4;
}
</style>
