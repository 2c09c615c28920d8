<script setup lang="ts">
import type { Component } from "vue";
import type { Tone } from "../../protocol";
import CoreText from "./CoreText.vue";

const { tone = "neutral" } = defineProps<{ icon: Component; title: string; text?: string; tone?: Tone | "accent" }>();
</script>

<template>
  <div class="blank" role="status">
    <span class="emblem" :data-tone="tone"><component :is="icon" /></span>
    <strong>{{ title }}</strong>
    <p v-if="text" class="caption"><CoreText :text /></p>
    <div v-if="$slots.default" class="row"><slot /></div>
  </div>
</template>

<style scoped>
.blank {
  display: flex;
  flex-direction: column;
  align-items: center;
  gap: 4px;
  max-width: 380px;
  margin: auto;
  padding: 28px 20px;
  text-align: center;
  text-wrap: balance;
}

.emblem {
  margin-bottom: 8px;
}

.row {
  margin-top: 12px;
}
</style>
