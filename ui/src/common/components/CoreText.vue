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
  padding: 1px 5px;
  border-radius: 5px;
  background: var(--selected);
  font-size: 0.88em;
}
</style>
