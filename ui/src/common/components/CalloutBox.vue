<script setup lang="ts">
import { CircleAlert, Info, TriangleAlert } from "@lucide/vue";
import type { Component } from "vue";

defineProps<{ tone: keyof typeof ICONS; icon?: Component }>();

const ICONS = { neutral: Info, warning: TriangleAlert, bad: CircleAlert };
</script>

<template>
  <div class="callout" :data-tone="tone" :role="tone === 'neutral' ? 'note' : 'alert'">
    <component :is="icon ?? ICONS[tone]" class="sign" />
    <div class="words"><slot /></div>
    <div v-if="$slots.action" class="row action"><slot name="action" /></div>
  </div>
</template>

<style scoped>
.callout {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 10px;
  padding: 10px 14px;
  border: 1px solid var(--tone-line);
  border-radius: 14px;
  background: var(--tone-wash);
  font-size: 13.5px;
}

.sign {
  margin-top: 7px;
  color: var(--tone-text);
}

.words {
  flex: 1 1 200px;
  padding: 5px 0;
}

.action {
  align-self: center;
  margin-left: auto;
}
</style>
