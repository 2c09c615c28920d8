<script setup lang="ts">
// The layout of a card that says one thing.

import type { Component } from "vue";
import type { Card, Tone } from "../../protocol";

defineProps<{ card: Card; icon: Component; tone: Tone | "accent"; spin?: boolean }>();
</script>

<template>
  <div class="summary" :data-tone="tone">
    <span class="emblem"><component :is="icon" :class="{ spin }" /></span>
    <div class="words">
      <h3>
        {{ card.title }} <span class="caption">{{ card.node }}</span>
      </h3>
      <p class="soft"><slot /></p>
    </div>
    <div class="row end"><slot name="end" /></div>
  </div>
</template>

<style scoped>
.summary {
  display: flex;
  flex-wrap: wrap;
  gap: 10px 14px;
  padding: 14px 16px;
}

.emblem {
  margin-top: 2px;
}

.words {
  flex: 1 1 160px;
}

h3 {
  font-size: 14px;
}

.caption {
  margin-left: 4px;
  font-weight: 400;
}

.end {
  align-self: center;
  margin-left: auto;
}
</style>
