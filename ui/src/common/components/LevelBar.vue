<script setup lang="ts">
const { role = "meter" } = defineProps<{ percent: number; label: string; role?: "meter" | "progressbar" }>();
</script>

<template>
  <span class="level" :role :aria-label="label" :aria-valuenow="percent">
    <span :style="{ width: `${percent}%` }" />
  </span>
</template>

<style scoped>
.level,
.level > span {
  display: block;
  height: 5px;
  border-radius: 3px;
}

.level {
  overflow: hidden;
  background: var(--selected);
}

.level > span {
  min-width: 2px;
  background: var(--tone, var(--accent));
}
</style>
