<script setup lang="ts">
import { History } from "@lucide/vue";
import { useTimestamp } from "@vueuse/core";
import { formatMoment } from "../../common/format";
import { formatAge } from "./age";

defineProps<{ at: number }>();

const now = useTimestamp({ interval: 30_000 });
</script>

<template>
  <p class="row last-known" data-tone="warning" :title="formatMoment(at)">
    <History />Last known, {{ formatAge(at, now) }}
  </p>
</template>

<style scoped>
.last-known {
  flex: none;
  padding: 7px 16px;
  background: var(--tone-wash);
  color: var(--tone-text);
  font-size: 12.5px;
  font-weight: 500;
}

.lucide {
  width: 14px;
}
</style>
