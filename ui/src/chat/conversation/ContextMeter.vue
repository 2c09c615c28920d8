<script setup lang="ts">
import { computed } from "vue";
import LevelBar from "../../common/components/LevelBar.vue";
import { showSettings } from "../state/actions";

const { used, limit, trimmed } = defineProps<{ used: number; limit: number; trimmed: boolean }>();

const percent = computed(() => Math.min(100, Math.ceil((100 * used) / limit)));
const explanation = computed(
  () =>
    `The last answer took ${used.toLocaleString("en")} of the model's ${limit.toLocaleString("en")} tokens. ` +
    (trimmed
      ? "The oldest messages are no longer sent to it."
      : "Before they run out, the oldest messages are left out."),
);
</script>

<template>
  <button class="button small quiet" :title="explanation" @click="showSettings('model')">
    <LevelBar class="level" :percent label="Context used" :data-tone="percent < 70 ? 'neutral' : 'warning'" />
    <span class="caption numeric">{{ percent }}% of context{{ trimmed ? " · trimmed" : "" }}</span>
  </button>
</template>

<style scoped>
.level {
  width: 44px;
}

.caption {
  font-size: 12px;
  font-weight: 400;
}
</style>
