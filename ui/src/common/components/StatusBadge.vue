<script setup lang="ts">
import type { Badge } from "../../protocol";

defineProps<{ badge: Badge; bare?: boolean }>();
</script>

<template>
  <span class="pill" :class="{ bare }" :data-tone="badge.tone">
    <span class="dot" />
    <span class="truncate">{{ badge.text }}</span>
  </span>
</template>

<style scoped>
.pill {
  min-width: 0;
}

.bare {
  padding: 0;
  background: none;
}
</style>
