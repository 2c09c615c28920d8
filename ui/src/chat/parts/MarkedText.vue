<script setup lang="ts">
import { splitByMatches } from "./search";

defineProps<{ text: string; pattern: RegExp | undefined }>();
</script>

<template>
  <span>
    <template v-for="(piece, index) in splitByMatches(text, pattern)" :key="index">
      <mark v-if="piece.hit">{{ piece.text }}</mark>
      <template v-else>{{ piece.text }}</template>
    </template>
  </span>
</template>
