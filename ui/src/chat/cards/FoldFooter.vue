<script setup lang="ts">
import { ChevronDown, ChevronUp } from "@lucide/vue";

defineProps<{ foldable: boolean; count: number; more: number }>();
const unfolded = defineModel<boolean>({ required: true });
</script>

<template>
  <footer v-if="foldable || more" class="row">
    <button v-if="foldable" class="button small quiet" :aria-expanded="unfolded" @click="unfolded = !unfolded">
      <component :is="unfolded ? ChevronUp : ChevronDown" />{{ unfolded ? "Show fewer" : `Show all ${count}` }}
    </button>
    <span v-if="more" class="caption more">{{ more.toLocaleString("en") }} more not listed</span>
  </footer>
</template>

<style scoped>
footer {
  min-height: 40px;
  padding: 0 16px 0 6px;
  border-top: 1px solid var(--line);
}

.more {
  margin-left: auto;
}
</style>
