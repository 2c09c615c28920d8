<script setup lang="ts">
import StatusBadge from "../../common/components/StatusBadge.vue";
import type { Badge } from "../../protocol";

defineProps<{ name: string; detail: string; chosen: boolean; badge?: Badge }>();
defineEmits<{ choose: [] }>();
</script>

<template>
  <li>
    <button type="button" class="row" :aria-pressed="chosen" @click="$emit('choose')">
      <span class="ring" />
      <span class="grow">
        <strong>{{ name }}</strong>
        <span class="caption">{{ detail }}</span>
      </span>
      <StatusBadge v-if="badge" :badge />
    </button>
  </li>
</template>

<style scoped>
button {
  gap: 14px;
}

.ring {
  width: 18px;
  height: 18px;
  border: 1.5px solid var(--text-faint);
  border-radius: 50%;
}

[aria-pressed="true"] .ring {
  border: 5px solid var(--accent);
}
</style>
