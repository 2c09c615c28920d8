<script setup lang="ts">
const { count = 3, height = 56 } = defineProps<{ count?: number; height?: number }>();
</script>

<template>
  <div class="stack" role="status" aria-label="Loading">
    <div v-for="row in count" :key="row" :style="{ height: `${height}px`, opacity: 1 - (row - 1) / count }" />
  </div>
</template>

<style scoped>
/* Most loads end before the delay does, and so never flash. */
.stack {
  animation: wait 0.2s;
}

.stack > div {
  border-radius: 14px;
  background: var(--hover);
}

@keyframes wait {
  from,
  to {
    visibility: hidden;
  }
}
</style>
