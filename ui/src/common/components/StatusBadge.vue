<script setup lang="ts">
import type { Badge } from "../../protocol";

defineProps<{ badge: Badge; bare?: boolean }>();
</script>

<template>
  <span class="badge" :class="{ bare }" :data-tone="badge.tone">
    <span class="dot" />
    <span class="truncate">{{ badge.text }}</span>
  </span>
</template>

<style scoped>
.badge {
  display: inline-flex;
  align-items: center;
  gap: 6px;
  min-width: 0;
  max-width: 100%;
  padding: 2px 9px;
  border-radius: 11px;
  background: var(--tone-wash);
  color: var(--tone-text);
  font-size: 12px;
  font-weight: 500;
}

.bare {
  padding: 0;
  background: none;
}
</style>
