<script setup lang="ts">
// A sentence from the core, with its commands set as code. It stays text: nothing in it is markup.

import { codeSpans } from "../codeSpans";

defineProps<{ text: string }>();
</script>

<template>
  <template v-for="(span, index) in codeSpans(text)" :key="index">
    <code v-if="span.code">{{ span.text }}</code>
    <template v-else>{{ span.text }}</template>
  </template>
</template>

<style scoped>
code {
  /* So that a command which fits on a line is not split at a hyphen. */
  display: inline-block;
  max-width: 100%;
  padding: 0 5px;
  border-radius: 5px;
  background: var(--selected);
  color: var(--text);
  font-size: 0.88em;
}
</style>
