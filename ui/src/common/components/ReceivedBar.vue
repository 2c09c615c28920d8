<script setup lang="ts">
import { computed } from "vue";
import type { Received } from "../../protocol";
import { formatBytes } from "../format";
import LevelBar from "./LevelBar.vue";

const { progress } = defineProps<{ progress: Received; label: string }>();

const percent = computed(() => Math.min(100, Math.floor((100 * progress.bytes) / (progress.total_bytes || 1))));
</script>

<template>
  <LevelBar class="bar" role="progressbar" :percent :label />
  <p class="caption numeric">
    {{ progress.total_bytes ? `${formatBytes(progress.bytes)} of ${formatBytes(progress.total_bytes)}` : "Starting…" }}
  </p>
</template>

<style scoped>
.bar {
  margin-block: 7px 5px;
}
</style>
